// Finds the pairs that may be near, for a SIMD pack of the moving shapes at a time.
#pragma once

#include <linkwork/collision/detail/snapshot.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Calls `visit(first)` with the first slot of each pack.
LINKWORK_INLINE void for_each_pack(const WatchList& list, const auto& visit) {
  for (int first = 0; first < list.loose_slots.end; first += width<double>) {
    if (first < list.exact_slots.end || first >= list.loose_slots.first) visit(first);
  }
}

/// Calls `visit(i)` for each lane of a watched pair whose distance is at most `limit`.
LINKWORK_INLINE void for_each_lane_within(const Pack<double>& limit, const Pack<double>& distance,
                                          const auto& visit) {
  if (all(distance > limit)) [[likely]]
    return;
  for (int i = 0; i < width<double>; ++i) {
    const auto own = lane<double>(distance, i);
    if (own <= lane<double>(limit, i) && own < infinity) visit(i);
  }
}

/// Calls `visit(obstacles)` for the leaves of a group's tree, the nearer ones first. It leaves out
/// those that are further from each capsule than `limit()`, which is not negative.
LINKWORK_INLINE void for_each_leaf_within(const WatchList& list, int group, const CapsulePack& pack,
                                          const auto& limit, const auto& visit) {
  using P = Pack<double>;
  const auto squared_gaps = [&](const Bounds& bounds) {
    const auto gap = [&](const P& start, const P& along, double low, double high) LINKWORK_LAMBDA {
      const P below = low - (start + greater(along, P{})),
              above = start + lesser(along, P{}) - high;
      return greater(greater(below, above), P{});
    };
    const auto &start = pack.cores.start, &along = pack.cores.along;
    const Vec3<P> gaps{gap(start.x, along.x, bounds.low.x, bounds.high.x),
                       gap(start.y, along.y, bounds.low.y, bounds.high.y),
                       gap(start.z, along.z, bounds.low.z, bounds.high.z)};
    return dot(gaps, gaps);
  };
  const auto least_gap = [&](const Bounds& bounds) { return least_lane(squared_gaps(bounds)); };
  const auto is_near = [&](const Bounds& bounds) {
    const P reach = (1 + 8 * double_epsilon) * (limit() + pack.radii);
    return !all(squared_gaps(bounds) > reach * reach);
  };
  list.obstacles[static_cast<std::size_t>(group)].for_each_near(least_gap, is_near, visit);
}

/// Calls `visit(other, distances)` for each moving shape that some of a pack are watched against.
template <int MaxJoints>
LINKWORK_INLINE void for_each_moving_partner(const WatchList& list,
                                             const Snapshot<MaxJoints>& snapshot,
                                             const CapsulePack& pack, const auto& visit) {
  if (!list.watches_self) return;
  for (int other = list.shape_in_slot[pack.first] + 1; other < list.moving_count; ++other) {
    if (!all(snapshot.skips(pack, other) > 0.0))
      visit(other, snapshot.distances_to_moving(pack, other));
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
