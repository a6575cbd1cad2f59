// The first six rows and columns of a floating robot's matrices, which are those of its root. The
// root is the ancestor of every joint, and in the frame A its motions are unit twists.
#pragma once

#include <linkwork/model/detail/walk/root.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Writes a wrench for each joint to the columns of a 6 x n matrix, summed by coordinate.
/// `wrenches(block)` gives those of a block.
template <class Tree, class S, class Step>
LINKWORK_INLINE void fill_columns(const Tree& tree, const MatrixRef<S, Step>& out,
                                  const auto& wrenches) {
  using T = typename Tree::template Number<S>;
  auto take = [&](int joint, const WrenchOf<Real<S>>& wrench) LINKWORK_LAMBDA {
    if (!tree.coupled()) [[likely]]
      return out.set(joint, wrench);
    for (const auto& term : tree.terms(joint)) out.add(term.coordinate, term.ratio * wrench);
  };
  if (tree.coupled()) out.set_zero(6, tree.dof());
  blocks_outward<T>(tree, [&](Block<T> b) LINKWORK_LAMBDA {
    WrenchOf<Pack<T>> packs = wrenches(b);
    keep_in_memory(packs);
    LINKWORK_KEEP_LOOP
    for (int i = 0; i < Tree::lanes * width<T>; ++i) {
      WrenchOf<Real<S>> one;
      zip(one, packs,
          [&](Real<S>& to, const Pack<T>& x) LINKWORK_LAMBDA { to = stored_lane<Real<S>>(x, i); });
      if constexpr (Tree::lanes > 1) {
        const auto& row = *tree.index(b.index).row;
        if ((row.busy >> i & 1) != 0) take(row.joints[i], one);
      } else if (b.first() + i < tree.joints()) {
        take(b.first() + i, one);
      }
    }
  });
}

/// `top(block)` gives the root's entries in the columns of a block's joints, `left(block)` those in
/// their rows, and `corner(twist)` the root's entries in its own column of that unit twist.
template <class S, class Step>
LINKWORK_INLINE void fill_border(const auto& tree, const MatrixRef<S, Step>& out, const auto& top,
                                 const auto& left, const auto& corner) {
  for_each_root_twist([&](int k, const auto& twist) LINKWORK_LAMBDA { out.set(k, corner(twist)); });
  fill_columns(tree, out.from(0, 6), top);
  fill_columns(tree, out.from(6, 0).transposed(), left);
}

/// Adds the items of the joints that hang on the root to the root's own.
template <class X, class Tree, class Item, template <class> class Of, class T, int Size>
LINKWORK_INLINE Item with_children(const Tree& tree, Item sum, Lanes<Of, T, Size>& items) {
  constexpr int lanes = Tree::lanes * width<T>;
  items.spill();
  for (int i = 0; i < tree.joints(); ++i) {
    if (!tree.is_root(i)) continue;
    int slot = i;
    if constexpr (Tree::lanes > 1) slot = tree.layout().slot_of[i];
    const Item item = items.template read<X, X>(Block<T>{slot / lanes}, slot % lanes);
    zip(sum, item, [](X& to, const X& x) LINKWORK_LAMBDA { to = to + x; });
  }
  return sum;
}

/// The root's own regrouped inertia, in A.
template <class T>
LINKWORK_INLINE Moments<T> root_inertia(const auto& root, const auto& tree) {
  Pose<T> X_AG = root.X_AG();
  return X_AG * tree.masses[ground].regrouped;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
