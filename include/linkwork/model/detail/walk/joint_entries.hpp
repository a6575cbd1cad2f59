// The entries of a joint-by-joint matrix such as M or C. Only those that pair a joint with itself
// or with one of its ancestors can be nonzero.
#pragma once

#include <array>
#include <linkwork/model/detail/walk/joint_space.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Collects the entries of such a matrix A and leaves G^T A G in `out`. Set each entry once.
template <class Tree, class S, class Step>
class JointEntries {
 public:
  using T = Real<S>;

  /// `out` must be cleared unless the caller sets all its entries.
  LINKWORK_INLINE JointEntries(const Tree& tree, const MatrixRef<S, Step>& out, bool clear)
      : tree_(tree), out_(out), coupled_(tree.coupled()) {
    if (clear) out.set_zero(tree.dof(), tree.dof());
  }

  LINKWORK_INLINE void set_diagonal(auto index, const auto& entries) const {
    write_joints(index, entries, [&](auto j, const auto& A_jj) LINKWORK_LAMBDA {
      if (is_direct(j)) return void(out_(j, j) = as<S>(A_jj));
      for_each_share(j, j, [&](int k, int l, auto ratio) LINKWORK_LAMBDA {
        out_(k, l) += as<S>(ratio * A_jj);
      });
    });
  }

  /// Sets the two entries that pair joint j with its ancestor i.
  LINKWORK_INLINE void set(int i, auto j, const auto& A_ij, const auto& A_ji) const {
    if (is_direct(j)) return store_pair(i, j, A_ij, A_ji);
    for_each_share(i, j, [&](int k, int l, auto ratio) LINKWORK_LAMBDA {
      add_pair(k, l, ratio * A_ij, ratio * A_ji);
    });
  }

  /// Sets the entries of a symmetric `out` that pair coordinate k with those from `first` on.
  LINKWORK_INLINE void set_coordinates(int k, int first, const Pack<T>& entries) const {
    unroll<width<T>>([&](int l) LINKWORK_LAMBDA {
      if (first + l < tree_.dof())
        store_pair(k, first + l, lane<T>(entries, l), lane<T>(entries, l));
    });
  }

  /// Sets the entries that pair a block's joints j, from joint `from` on, with their ancestors i.
  /// `entries(i, lanes)` returns an array with the packs of A_ij and, unless A is symmetric, A_ji.
  /// It is called from the tips inwards, with a bit in `lanes` for each j that descends from i.
  LINKWORK_INLINE void set_ancestors(Block<T> block, int from, const auto& entries) const {
    const int first = block.first();
    auto visit = [&](int i, unsigned lanes) LINKWORK_LAMBDA {
      const auto packs = entries(i, lanes);
      unroll<width<T>>([&](int k) LINKWORK_LAMBDA {
        if ((lanes >> k & 1) != 0)
          set(i, first + k, lane<T>(packs.front(), k), lane<T>(packs.back(), k));
      });
    };
    if constexpr (width<T> == 1) {
      for (int i = tree_.parent(first); i != ground; i = tree_.parent(i)) visit(i, 1U);
    } else {
      const unsigned wanted = ~0U << std::max(0, from - first);
      for (int i = std::min(first + width<T>, tree_.joints()) - 2; i >= 0; --i) {
        const unsigned lanes = block.lanes(tree_.template kin<false>(i, first)) & wanted;
        if (lanes != 0) visit(i, lanes);
      }
    }
  }

  /// The same for a row of limbs, where i can also be a row. Set-up has listed where each lane
  /// goes, since a branch for each would often be mispredicted.
  LINKWORK_INLINE void set_ancestors(Block<LimbPack> row, int /*from*/, const auto& entries) const
    requires(Tree::lanes > 1)
  {
    constexpr bool is_symmetric = std::tuple_size_v<decltype(entries(0, 0U))> == 1;
    alignas(LimbPack) Array<T, Tree::max_joints * Tree::lanes> above, below;
    for (int first = 0; const Hop& hop : tree_.hops(row.index)) {
      const auto packs = hop.joint == ground ? entries(tree_.index(hop.row), hop.lanes)
                                             : entries(hop.joint, hop.lanes);
      store(&above[first], packs.front());
      if constexpr (!is_symmetric) store(&below[first], packs.back());
      first += Tree::lanes;
    }
    const T *const A_ij = above.data(), *const A_ji = is_symmetric ? A_ij : below.data();
    const JointEntries local = *this;  // No store can change a copy, so it stays in registers.
    if (coupled_) {
      LINKWORK_KEEP_LOOP
      for (const auto [source, k, l, ratio] : tree_.shares(row.index))
        local.add_pair(k, l, ratio * A_ij[source], ratio * A_ji[source]);
    } else {
      LINKWORK_KEEP_LOOP
      for (const auto [source, k, l, ratio] : tree_.shares(row.index))
        local.store_pair(k, l, T(A_ij[source]), T(A_ji[source]));
    }
  }

 private:
  /// Whether the entries of joint j and its ancestors are those of the coordinates as they are.
  template <class Index>
  LINKWORK_INLINE bool is_direct(Index /*j*/) const {
    return (Tree::has_hand && !std::is_integral_v<Index>) || !coupled_;
  }

  /// Calls `add(k, l, ratio)` for each entry (k, l) of `out` that has a share of entry (i, j).
  LINKWORK_INLINE void for_each_share(int i, int j, const auto& add) const {
    if (!tree_.tables.mixed) [[likely]] {
      const auto &k = tree_.tables.terms[i], &l = tree_.tables.terms[j];
      return add(k.coordinate, l.coordinate, k.ratio * l.ratio);
    }
    LINKWORK_KEEP_LOOP
    for (const auto& k : tree_.terms(i)) {
      LINKWORK_KEEP_LOOP
      for (const auto& l : tree_.terms(j)) add(k.coordinate, l.coordinate, k.ratio * l.ratio);
    }
  }

  LINKWORK_INLINE void store_pair(int k, int l, const auto& A_kl, const auto& A_lk) const {
    out_(k, l) = as<S>(A_kl);
    out_(l, k) = as<S>(A_lk);
  }

  LINKWORK_INLINE void add_pair(int k, int l, const auto& A_kl, const auto& A_lk) const {
    out_(k, l) += as<S>(A_kl);
    out_(l, k) += as<S>(A_lk);
  }

  const Tree& tree_;
  MatrixRef<S, Step> out_;
  bool coupled_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
