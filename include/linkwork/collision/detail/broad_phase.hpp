// Finds the pairs that may be near, for a SIMD pack of the moving shapes at a time.
#pragma once

#include <linkwork/collision/detail/snapshot.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Calls `visit(first)` with the first slot of each pack.
LINKWORK_INLINE void for_each_pack(const WatchList& list, const auto& visit) {
  const int end = list.attached().empty() ? list.loose_slots.end : list.part_slots.end;
  for (int first = 0; first < end; first += width<double>) {
    const bool is_padding = (first >= list.exact_slots.end && first < list.loose_slots.first) ||
                            (first >= list.loose_slots.end && first < list.part_slots.first);
    if (!is_padding) visit(first);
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
/// those that are further from each capsule than `limit(drift)`, which is not negative.
LINKWORK_INLINE void for_each_leaf_within(const WatchList& list, int group, const CapsulePack& pack,
                                          const auto& limit, const auto& visit) {
  const auto least_gap = [&](const Bounds& bounds) {
    return least_lane(squared_gap(pack.cores, bounds.low, bounds.high));
  };
  const auto is_near = [&](const ObstacleBounds& bounds) {
    return !is_beyond(squared_gap(pack.cores, bounds.low, bounds.high),
                      limit(bounds.drift) + pack.radii);
  };
  list.obstacles[static_cast<std::size_t>(group)].for_each_near(least_gap, is_near, visit);
}

/// Calls `visit(other, distances)` for each later moving shape that some of a pack are watched
/// against.
template <int MaxJoints>
LINKWORK_INLINE void for_each_moving_partner(const WatchList& list,
                                             const Snapshot<MaxJoints>& snapshot,
                                             const CapsulePack& pack, const auto& visit) {
  if (!list.watches_self) return;
  const auto visit_unless = [&](const Pack<double>& skips, int other) LINKWORK_LAMBDA {
    if (!all(skips > 0.0)) visit(other, snapshot.distances_to_moving(pack, other) + skips);
  };
  const int first = list.shape_in_slot[pack.first] + 1,
            own = std::max(list.moving_count - first, 0);
  for (int i = 0; i < own + std::ssize(list.attached()); ++i) {
    const int other = i < own ? first + i : list.shape_in_slot[list.part_slots.first + i - own];
    visit_unless(i < own ? snapshot.skips(pack, other) : snapshot.skips_with_parts(pack, other),
                 other);
  }
}

/// Calls `visit(pair, distance of its enclosures)` for each watched pair that may be within
/// `gap_of(group)`, once each shape that moves has gone `travel_of(shape)`, and an obstacle
/// `drift_of(drift)`.
template <int MaxJoints>
LINKWORK_INLINE void for_each_pair_within(const WatchList& list,
                                          const Snapshot<MaxJoints>& snapshot, const auto& gap_of,
                                          const auto& travel_of, const auto& drift_of,
                                          const auto& visit) {
  using P = Pack<double>;
  for_each_pack(list, [&](int first) LINKWORK_LAMBDA {
    const CapsulePack capsules = snapshot.capsules(first);
    const P travel = gather<double>(
        [&](int i) { return travel_of(list.shapes[list.shape_in_slot[first + i]]); });
    const auto visit_within = [&](const P& limit, const P& distance, int other) LINKWORK_LAMBDA {
      for_each_lane_within(limit, distance, [&](int i) {
        visit(WatchedPair{list.shape_in_slot[first + i], other}, lane<double>(distance, i));
      });
    };

    for (int group = 0; group < std::ssize(list.obstacles); ++group) {
      const P limit = travel + gap_of(group);
      for_each_leaf_within(
          list, group, capsules, [&](const Drift& drift) { return limit + drift_of(drift); },
          [&](std::span<const int> obstacles) LINKWORK_LAMBDA {
            for (const int k : obstacles) {
              const WatchedShape& shape = list.shapes[k];
              if (!shape.stands) continue;
              const P own = limit + (shape.rounding + drift_of(shape.drift));
              visit_within(own, snapshot.distances(capsules, k, [&] { return own; }), k);
            }
          });
    }
    for_each_moving_partner(list, snapshot, capsules, [&](int other, const P& distance) {
      visit_within(travel + (gap_of(list.groups.size() - 1) + travel_of(list.shapes[other])),
                   distance, other);
    });
  });
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
