// One quantity for every joint, stored so that a SIMD lane holds a joint. Work that is the same
// for each joint then runs a block of joints at a time.
#pragma once

#include <linkwork/math/detail/simd/shuffle.hpp>
#include <linkwork/math/detail/spatial/pose.hpp>
#include <linkwork/math/detail/zip.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The joints that share one pack of T.
template <class T>
struct Block {
  int index;

  LINKWORK_INLINE static constexpr int count(int joints) {
    return (joints + width<T> - 1) / width<T>;
  }
  LINKWORK_INLINE int first() const { return index * width<T>; }
};

/// The number of blocks, as an Int where the tree's type fixes it to a few.
template <class T, class Tree>
LINKWORK_INLINE auto block_count(const Tree& tree) {
  if constexpr (Tree::known_joints > 0 && Block<T>::count(Tree::known_joints) <= 2) {
    return Int<Block<T>::count(Tree::known_joints)>{};
  } else {
    return Block<T>::count(tree.joints());
  }
}

template <class T>
LINKWORK_INLINE void blocks_outward(const auto& tree, const auto& visit) {
  count_up(block_count<T>(tree), [&](int index) LINKWORK_LAMBDA { visit(Block<T>{index}); });
}

template <class T>
LINKWORK_INLINE void blocks_inward(const auto& tree, const auto& visit) {
  count_down(block_count<T>(tree), [&](int index) LINKWORK_LAMBDA { visit(Block<T>{index}); });
}

template <class X>
using TwistOf = Twist<Vec3<X>>;
template <class X>
using WrenchOf = Wrench<Vec3<X>>;
template <class X>
using MomentsOf = Moments<X>;

/// Lane i of the result is the product of the poses in lanes 0 to i. As running_sum.
template <class T, int Half = 1>
LINKWORK_INLINE Pose<Pack<T>> running_product(const Pose<Pack<T>>& X) {
  if constexpr (Half == width<T>) {
    return X;
  } else {
    auto before = Pose<Pack<T>>::identity();
    zip(before, X,
        [](Pack<T>& to, const Pack<T>& x) LINKWORK_LAMBDA { to = carried<T, false, Half>(x, to); });
    return running_product<T, 2 * Half>(before * X);
  }
}

/// An Item<T> for each joint. Indexed by a Block it is an Item of packs, and by a joint, of T.
template <template <class> class Item, class T, int MaxJoints>
class Lanes {
 public:
  LINKWORK_INLINE Item<Pack<T>>& operator[](Block<T> block) { return blocks_[block.index]; }
  LINKWORK_INLINE const Item<Pack<T>>& operator[](Block<T> block) const {
    return blocks_[block.index];
  }

  LINKWORK_INLINE Item<T> operator[](int joint) const {
    return read<T>(block_of(joint), lane_of(joint));
  }

  /// The item of a block's joint i, in every lane.
  LINKWORK_INLINE Item<Pack<T>> spread(Block<T> block, int i) const {
    return read<Pack<T>>(block.index, i);
  }

  /// Stores and returns, for each joint of a block, the sum of `own` over it and its ancestors.
  /// Call it on the blocks in rising order.
  LINKWORK_INLINE Item<Pack<T>> sum_outward(const auto& tree, Block<T> block,
                                            const Item<Pack<T>>& own) {
    return sum<false>(tree, block, own, block.index > 0);
  }

  /// Likewise over it and its descendants, in falling order.
  LINKWORK_INLINE Item<Pack<T>> sum_inward(const auto& tree, Block<T> block,
                                           const Item<Pack<T>>& own) {
    return sum<true>(tree, block, own, block.first() + width<T> < tree.joints());
  }

  /// Call before reading single joints, so that they are loaded and not shuffled out of packs.
  LINKWORK_INLINE void spill() { keep_in_memory(blocks_); }

 private:
  static constexpr auto lanes = static_cast<unsigned>(width<T>);
  LINKWORK_INLINE static int block_of(int joint) {
    return static_cast<int>(static_cast<unsigned>(joint) / lanes);
  }
  LINKWORK_INLINE static int lane_of(int joint) {
    return static_cast<int>(static_cast<unsigned>(joint) % lanes);
  }

  template <class X>
  LINKWORK_INLINE Item<X> read(int block, int i) const {
    Item<X> item;
    zip(item, blocks_[block],
        [&](X& x, const Pack<T>& pack) LINKWORK_LAMBDA { x = as<X>(stored_lane<T>(pack, i)); });
    return item;
  }

  template <bool Inward>
  LINKWORK_INLINE Item<Pack<T>> sum(const auto& tree, Block<T> block, const Item<Pack<T>>& own,
                                    bool continues) {
    if (tree.branched()) [[unlikely]] {
      blocks_[block.index] = own;
      sum_over_tree<Inward>(tree.tables, block);
      return blocks_[block.index];
    }
    Item<Pack<T>> sums;
    zip(sums, own,
        [](Pack<T>& to, const Pack<T>& x) LINKWORK_LAMBDA { to = running_sum<T, Inward>(x); });
    if (continues) {
      zip(sums, blocks_[block.index + (Inward ? 1 : -1)],
          [](Pack<T>& to, const Pack<T>& before)
              LINKWORK_LAMBDA { to = to + stored_lane<T>(before, Inward ? 0 : width<T> - 1); });
    }
    zip(blocks_[block.index], sums, [](Pack<T>& to, const Pack<T>& x) LINKWORK_LAMBDA { to = x; });
    return sums;
  }

  template <bool Inward>
  [[gnu::noinline]] void sum_over_tree(const auto& tables, Block<T> block) {
    const int end = Inward ? tables.joints : std::min(tables.joints, block.first() + width<T>);
    for (int step = block.first(); step < end; ++step) {
      const int child = Inward ? end - 1 - (step - block.first()) : step;
      const int parent = tables.links[child].parent;
      const int to = Inward ? parent : child;
      const int from = Inward ? child : parent;
      if (parent < 0 || block_of(to) != block.index) continue;
      zip(blocks_[block_of(to)], blocks_[block_of(from)], [&](Pack<T>& x, const Pack<T>& y) {
        if constexpr (width<T> > 1) {
          x[lane_of(to)] += y[lane_of(from)];
        } else {
          x = x + y;
        }
      });
    }
  }

  Array<Item<Pack<T>>, Block<T>::count(MaxJoints)> blocks_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
