// Writes a joint-by-joint matrix whose entries are dot products of terms that lie in SIMD lanes.
#pragma once

#include <linkwork/math/detail/simd/lanes.hpp>
#include <linkwork/model/detail/walk/joint_entries.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// One triangle of a matrix whose entry (i, j) is dot(rows[i], columns[j]).
template <class Rows, class Cols>
struct Products {
  Rows& rows;
  Cols& columns;
};
template <class Rows, class Cols>
Products(Rows&, Cols&) -> Products<Rows, Cols>;

/// Writes the entries of the first n joints, which are uncoupled, a block of rows at a time.
template <class S, class Step>
LINKWORK_INLINE void fill_direct(const auto& tree, int n, const auto& upper, const auto& lower,
                                 MatrixRef<S, Step> out) {
  using T = Real<S>;

  // In packed storage a column may spill into the top of the next, which is written later.
  const int spilling = out.row_step == 1 && out.col_step == n && n >= width<T> ? n - 1 : 0;

  blocks_inward<T>(tree, [&](Block<T> rows) LINKWORK_LAMBDA {
    if (rows.first() >= n) return;
    upper.columns.spill();
    lower.columns.spill();
    auto write = [&](Block<T> columns, const auto& entries) LINKWORK_LAMBDA {
      unroll<width<T>>([&](auto k) LINKWORK_LAMBDA {
        const int j = columns.first() + k;
        if (j >= n) return;
        Pack<T> column = entries(k);
        if (tree.branched() && std::max(j, rows.first() + width<T> - 1) >= tree.trunk()) {
          const auto own = std::uint64_t{columns.index == rows.index} << k;
          const auto kin =
              tree.template kin<true>(j, rows.first()) | tree.template kin<false>(j, rows.first());
          column = column * lane_flags<T>(rows.lanes(kin | own));
        }
        store<T>(&out(rows.first(), j), out.row_step, column,
                 j < spilling ? width<T> : n - rows.first());
      });
    };
    const auto& upper_rows = upper.rows[rows];
    const auto& lower_rows = lower.rows[rows];
    auto above = [&](Block<T> b, int k) LINKWORK_LAMBDA {
      return dot(upper_rows, upper.columns.template read<Pack<T>>(b, k));
    };
    auto below = [&](Block<T> b, int k) LINKWORK_LAMBDA {
      return dot(lower_rows, lower.columns.template read<Pack<T>>(b, k));
    };

    for (Block<T> b{0}; b.index < rows.index; ++b.index) {
      write(b, [&](int k) LINKWORK_LAMBDA { return below(b, k); });
    }
    write(rows, [&](auto k)
                    LINKWORK_LAMBDA { return splice<T, k() + 1>(above(rows, k), below(rows, k)); });
    for (Block<T> b{rows.index + 1}; b.first() < n; ++b.index) {
      write(b, [&](int k) LINKWORK_LAMBDA { return above(b, k); });
    }
  });
}

/// The items of the ancestors that set_ancestors asks for, lane by lane.
template <class T, class Tree>
LINKWORK_INLINE auto items_of(const Tree& tree, const auto& items, int joint) {
  if constexpr (Tree::lanes > 1) {
    const auto slot = static_cast<unsigned>(tree.layout().slot_of[joint]);
    return items.template read<T, double>(Block<T>{static_cast<int>(slot / Tree::lanes)},
                                          slot % Tree::lanes);
  } else {
    return items.template read<Pack<T>>(Block<T>::of(joint), joint & (width<T> - 1));
  }
}

template <class T>
LINKWORK_INLINE auto items_of(const auto& /*tree*/, const auto& items, LimbIndex row) {
  return items[Block<T>{row.number}];
}

/// Writes the matrix that has `upper` where joint i is joint j or its ancestor, `lower` where it is
/// a descendant, and zero elsewhere, in the coordinates. `is_clear` says that `out` holds zeros.
template <bool IsSymmetric = false, class Tree, class S, class Step>
LINKWORK_INLINE void fill_matrix(const Tree& tree, const auto& upper, const auto& lower,
                                 const MatrixRef<S, Step>& out, bool is_clear = false) {
  using T = typename Tree::template Number<S>;
  const int direct = Tree::lanes > 1 ? 0 : tree.coupled() ? tree.tables.direct : tree.joints();
  JointEntries entries(tree, out, /*clear=*/!is_clear && direct < tree.dof());
  if constexpr (Tree::lanes == 1) fill_direct(tree, direct, upper, lower, out);
  if (direct == tree.joints()) return;

  upper.rows.spill();
  lower.columns.spill();
  for (auto b = Block<T>::of(direct); b.index < block_count<T>(tree); ++b.index) {
    const Pack<T> diagonal = dot(upper.rows[b], upper.columns[b]);
    if constexpr (Tree::lanes > 1) {
      entries.set_diagonal(tree.index(b.index), diagonal);
    } else {
      for (int j = std::max(direct, b.first()); j < std::min(tree.joints(), b.first() + width<T>);
           ++j) {
        entries.set_diagonal(j, lane<T>(diagonal, j - b.first()));
      }
    }
    entries.set_ancestors(b, direct, [&](auto i, unsigned /*lanes*/) LINKWORK_LAMBDA {
      const Pack<T> above = dot(items_of<T>(tree, upper.rows, i), upper.columns[b]);
      if constexpr (IsSymmetric) {
        return std::array{above};
      } else {
        return std::array{above, dot(lower.rows[b], items_of<T>(tree, lower.columns, i))};
      }
    });
  }
}

/// The symmetric matrix that has dot(rows[i], columns[j]) where i is j or its ancestor.
LINKWORK_INLINE void fill_symmetric(const auto& tree, auto& rows, auto& columns, const auto& out,
                                    bool is_clear = false) {
  fill_matrix<true>(tree, Products{rows, columns}, Products{columns, rows}, out, is_clear);
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
