// A tree laid out in rows, so that a SIMD lane follows a limb: four legs of three joints make three
// rows of four links. A link's parent is always in an earlier row. lay_out.hpp fills these in.
#pragma once

#include <algorithm>
#include <linkwork/math/detail/spatial/pose.hpp>
#include <linkwork/model/detail/list.hpp>

namespace linkwork::detail {

/// Up to `Width` links side by side. An idle lane holds a massless link that never slides.
template <int Width>
struct LimbRow {
  using Numbers = Array<double, Width>;
  LinkPose<Vec3<Numbers>, Angle<Numbers>> rest;
  Moments<Numbers> inertia;
  Array<int, Width> joints;  // An idle lane repeats the joint before it.
  Array<int, Width> places;  // of those joints' values

  // A head is a link whose parent is not just before it in its lane.
  Array<int, Width> parents;        // of the heads, as slots; the ground is -1
  Array<unsigned, Width> siblings;  // for the first head on each parent, all the heads on it
  unsigned busy, sliding, heads;    // sets of lanes, with a bit for each

  Range hops, shares;
  int fork;    // numbers the rows in which some head has its parent, from 1; otherwise 0
  bool plain;  // has no head, and only plain links
};

/// A stop on the way from a row's links to the ground: an ancestor of the links in `lanes`. It is
/// one joint, or where that is -1, for each lane the link in the same lane of an earlier row.
struct Hop {
  int row, joint;
  unsigned lanes;  // All bits are set if no other lane has hops left, which saves a blend.
};

/// A lane of one of a row's hops pairs two joints. Their entry of a matrix such as M adds to the
/// coordinates' entry (k, l), times `ratio`.
struct Share {
  std::uint16_t source;  // the hop's number in the row, times the width, plus the lane
  std::uint16_t k, l;
  double ratio;
};

/// The rows of a robot. It has none unless they are fewer than its joints by a third, and fit.
template <int Width, int MaxJoints, bool OnHeap>
struct Limbs {
  static constexpr int max_rows = std::min(1 + MaxJoints * 2 / 3, 8 + MaxJoints / Width);
  static constexpr int max_forks = 2 + MaxJoints / 5;
  static constexpr int max_shares = MaxJoints * std::min(16, 1 + MaxJoints / 2);

  List<LimbRow<Width>, OnHeap ? Dynamic : max_rows> rows;
  List<Hop, OnHeap ? Dynamic : max_shares> hops;
  List<Share, OnHeap ? Dynamic : max_shares> shares;
  List<int, OnHeap ? Dynamic : MaxJoints> slot_of;  // of each joint, as row * Width + lane
};

}  // namespace linkwork::detail
