// Writes a joint-by-joint matrix whose entries are dot products of terms that lie in SIMD lanes.
#pragma once

#include <linkwork/math/detail/simd/lanes.hpp>
#include <linkwork/model/detail/walk/joint_space.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// One triangle of a matrix whose entry (i, j) is dot(rows[i], columns[j]).
template <class Rows, class Cols>
struct Products {
  Rows& rows;
  Cols& columns;
};
template <class Rows, class Cols>
Products(Rows&, Cols&) -> Products<Rows, Cols>;

/// For a chain with no couplings, a block of rows at a time.
template <class S, class Step>
LINKWORK_INLINE void fill_chain(const auto& tree, const auto& upper, const auto& lower,
                                MatrixRef<S, Step> out) {
  using T = Real<S>;
  const int n = tree.joints();

  // In packed storage a column may spill into the top of the next, which is written later.
  const int spilling = out.row_step == 1 && out.col_step == n && n >= width<T> ? n - 1 : 0;

  blocks_inward<T>(tree, [&](Block<T> rows) LINKWORK_LAMBDA {
    upper.columns.spill();
    lower.columns.spill();
    auto write = [&](Block<T> columns, const auto& entries) LINKWORK_LAMBDA {
      unroll<width<T>>([&](auto k) LINKWORK_LAMBDA {
        const int j = columns.first() + k;
        if (j >= n) return;
        store<T>(&out(rows.first(), j), out.row_step, entries(k),
                 j < spilling ? width<T> : n - rows.first());
      });
    };
    const auto& upper_rows = upper.rows[rows];
    const auto& lower_rows = lower.rows[rows];
    auto above = [&](Block<T> b, int k)
                     LINKWORK_LAMBDA { return dot(upper_rows, upper.columns.spread(b, k)); };
    auto below = [&](Block<T> b, int k)
                     LINKWORK_LAMBDA { return dot(lower_rows, lower.columns.spread(b, k)); };

    for (Block<T> b{0}; b.index < rows.index; ++b.index) {
      write(b, [&](int k) LINKWORK_LAMBDA { return below(b, k); });
    }
    write(rows, [&](auto k)
                    LINKWORK_LAMBDA { return splice<T, k() + 1>(above(rows, k), below(rows, k)); });
    for (Block<T> b{rows.index + 1}; b.index < block_count<T>(tree); ++b.index) {
      write(b, [&](int k) LINKWORK_LAMBDA { return above(b, k); });
    }
  });
}

/// Writes the matrix that has `upper` where joint i is joint j or its ancestor, `lower` where it is
/// a descendant, and zero elsewhere, in the coordinates.
template <class S, class Step>
LINKWORK_INLINE void fill_matrix(const auto& tree, const auto& upper, const auto& lower,
                                 const MatrixRef<S, Step>& out) {
  if (!tree.branched() && !tree.coupled()) [[likely]] {
    return fill_chain(tree, upper, lower, out);
  }
  JointEntries entries(tree, out);
  for (int j = 0; j < tree.joints(); ++j) {
    entries.set(j, j, dot(upper.rows[j], upper.columns[j]));
    for (int i = tree.parent(j); i != ground; i = tree.parent(i)) {
      entries.set(i, j, dot(upper.rows[i], upper.columns[j]));
      entries.set(j, i, dot(lower.rows[j], lower.columns[i]));
    }
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
