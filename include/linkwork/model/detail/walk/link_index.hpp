// How a step reaches the data of its link's joint. The index is an int for a single link, and a
// LimbIndex for a row of links in SIMD lanes.
#pragma once

#include <linkwork/math/detail/simd/pack.hpp>
#include <linkwork/math/detail/zip.hpp>
#include <linkwork/model/detail/limbs.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Few robots have more than four limbs, so wider registers are not filled.
inline constexpr int limb_lanes = std::min(width<double>, 4);
using LimbPack = PackOf<double, limb_lanes* int{sizeof(double)}>::Type;

struct LimbIndex {
  int number;
  const LimbRow<limb_lanes>* row;
};

/// The link's row, below the tree's max_rows.
LINKWORK_INLINE int row_of(int joint) { return joint; }
LINKWORK_INLINE int row_of(LimbIndex index) { return index.number; }

/// Returns `of(joint)`, as an Item.
template <class Item>
LINKWORK_INLINE Item read_joints(int joint, const auto& of, const Item& /*idle*/) {
  return of(joint);
}

/// Calls `take(joint, item)`.
LINKWORK_INLINE void write_joints(std::convertible_to<int> auto joint, const auto& item,
                                  const auto& take) {
  take(joint, item);
}

/// The Item of packs whose lanes hold `of(joint)`, or are those of `idle` where there is no joint.
template <class Item>
LINKWORK_INLINE Item read_joints(LimbIndex index, const auto& of, const Item& idle) {
  Item item{};
  unroll<limb_lanes>([&](int i) LINKWORK_LAMBDA {
    const auto& one = of(index.row->joints[i]);
    zip(item, one, [&](auto& to, double x) LINKWORK_LAMBDA { to[i] = x; });
  });
  const auto busy = lane_flags<double, LimbPack>(index.row->busy) != 0;
  zip(item, idle, [&](LimbPack& to, const LimbPack& x) LINKWORK_LAMBDA { to = busy ? to : x; });
  return item;
}

/// Calls `take(joint, that joint's lane of the item)` for each joint.
template <class Item>
LINKWORK_INLINE void write_joints(LimbIndex index, const Item& item, const auto& take) {
  unroll<limb_lanes>([&](int i) LINKWORK_LAMBDA {
    if ((index.row->busy >> i & 1) == 0) return;
    Holding<Item, double> one;
    zip(one, item, [&](double& to, const LimbPack& x) LINKWORK_LAMBDA { to = lane<double>(x, i); });
    take(index.row->joints[i], one);
  });
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
