// One quantity for every joint, stored so that a SIMD lane holds a joint. Work that is the same
// for each joint then runs a block of joints at a time.
#pragma once

#include <linkwork/math/detail/simd/shuffle.hpp>
#include <linkwork/math/detail/spatial/pose.hpp>
#include <linkwork/math/detail/zip.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The joints that share one pack of T. In rows of limbs, T is itself a pack and a block is a row.
template <class T>
struct Block {
  int index;

  LINKWORK_INLINE static constexpr int count(int joints) {
    return (joints + width<T> - 1) / width<T>;
  }
  LINKWORK_INLINE static Block of(int joint) {
    return {joint >> std::countr_zero(unsigned{width<T>})};
  }
  LINKWORK_INLINE int first() const { return index * width<T>; }

  /// The bits that stand for its lanes, out of a set whose bit 0 is its first joint.
  LINKWORK_INLINE static unsigned lanes(std::uint64_t set) { return set & ((1U << width<T>)-1); }
};

/// Assigns to some lanes of an item whose numbers are packs of T. `lanes` is not empty.
template <class T, class Item>
LINKWORK_INLINE void assign_lanes(unsigned lanes, Item& to,
                                  const std::type_identity_t<Item>& from) {
  if (lanes == ~0U) return void(to = from);
  zip(to, from, [&]<class P>(P& x, const P& y) LINKWORK_LAMBDA {
    if constexpr (std::same_as<P, T>) {
      x = y;
    } else {
      x = lane_flags<T, P>(lanes) != 0 ? y : x;
    }
  });
}

/// The number of blocks, as an Int where the tree's type fixes it to a few.
template <class T, class Tree>
LINKWORK_INLINE auto block_count(const Tree& tree) {
  if constexpr (Tree::lanes > 1) {
    return tree.row_count();
  } else if constexpr (Tree::known_joints > 0 && Block<T>::count(Tree::known_joints) <= 2) {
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
  using Packs = Item<Pack<T>>;

  LINKWORK_INLINE Item<Pack<T>>& operator[](Block<T> block) { return blocks_[block.index]; }
  LINKWORK_INLINE const Item<Pack<T>>& operator[](Block<T> block) const {
    return blocks_[block.index];
  }

  /// The item of a block's joint i. With X a pack, it is in every lane.
  template <class X, class Element = T>
  LINKWORK_INLINE Item<X> read(Block<T> block, int i) const {
    Item<X> item;
    zip(item, blocks_[block.index], [&](X& x, const Pack<T>& pack) LINKWORK_LAMBDA {
      x = as<X>(stored_lane<Element>(pack, i));
    });
    return item;
  }

  LINKWORK_INLINE Item<T> operator[](int joint) const {
    return read<T>(Block<T>::of(joint), joint & (width<T> - 1));
  }

  /// Call before reading single joints, so that they are loaded and not shuffled out of packs.
  LINKWORK_INLINE void spill() { keep_in_memory(blocks_); }

 private:
  Array<Item<Pack<T>>, Block<T>::count(MaxJoints)> blocks_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
