// Finds each group's nearest pair at one posture.
#pragma once

#include <linkwork/collision/detail/snapshot.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The least distance so far, and the lowest pair that is within rounding of it.
struct Leaderboard {
  double least;
  double of_pair;
  WatchedPair pair;

  void enter(double distance, WatchedPair entrant, double rounding) {
    least = std::min(least, distance);
    if (distance < of_pair - rounding || (distance <= least + rounding && entrant < pair)) {
      of_pair = distance;
      pair = entrant;
    }
  }
};

/// Calls `enter(group, pair, distance)` with each sphere's and capsule's nearest obstacle in each
/// group. The distance is the least, and the obstacle the first within rounding of it.
template <int MaxJoints>
LINKWORK_INLINE void nearest_to_capsules(const WatchList& list, const Snapshot<MaxJoints>& snapshot,
                                         double rounding, const auto& enter) {
  using P = Pack<double>;
  for (int first = 0; first < list.slot_count; first += width<double>) {
    CapsulePack capsules = snapshot.capsules(first);
    for (int group = 0; group < list.groups.size(); ++group) {
      P least = as<P>(infinity), to_beat = least, winner = as<P>(-1.0);
      for (int obstacle = list.groups[group].first; obstacle < list.groups[group].end; ++obstacle) {
        const P distance = snapshot.distances(capsules, obstacle);
        winner = distance < to_beat ? as<P>(obstacle) : winner;
        to_beat = distance < to_beat ? distance - rounding : to_beat;
        least = lesser(distance, least);
      }
      for (int i = 0; i < width<double>; ++i) {
        const auto obstacle = static_cast<int>(lane<double>(winner, i));
        if (obstacle >= 0)
          enter(group, WatchedPair{list.shape_in_slot[first + i], obstacle},
                lane<double>(least, i));
      }
    }
  }
}

template <int MaxJoints>
void check(const Watch<MaxJoints>& watch, const double* q, ClearanceData& result) {
  const WatchList& list = watch.list;
  const Vector3<> nowhere = Vector3<>::Constant(not_a_number<double>());
  const double rounding = rounding_allowance(watch, q);
  result.valid = !std::isnan(rounding);
  result.group_count = list.groups.size();
  if (!result.valid) {
    std::fill_n(result.groups.data(), result.group_count,
                Proximity{rounding, {}, nowhere, nowhere, true});
    return;
  }

  Array<Leaderboard, max_obstacle_groups> boards;
  std::fill_n(boards.data(), result.group_count, Leaderboard{infinity, infinity, {}});
  auto stops = [&](int group, double distance) {
    return !(distance > list.groups[group].threshold + rounding);
  };
  auto enter = [&](int group, WatchedPair pair, double distance) LINKWORK_LAMBDA {
    boards[group].enter(distance, pair, rounding);
    if (!stops(group, distance)) [[likely]]
      return;
    result.flags[static_cast<std::size_t>(pair.moving)] = true;
    if (list.is_moving(pair.other)) result.flags[static_cast<std::size_t>(pair.other)] = true;
  };

  Snapshot snapshot(watch, q);
  nearest_to_capsules(list, snapshot, rounding, enter);
  for (const WatchedPair pair : list.single_pairs)
    enter(list.group_of(pair), pair, snapshot.separation(pair).distance);

  // Only the winners get their nearest points.
  for (int group = 0; group < result.group_count; ++group) {
    const auto& [least, of_pair, pair] = boards[group];
    result.groups[group] = {least, pair, nowhere, nowhere, stops(group, least)};
    if (pair.moving < 0) continue;
    const Separation<> nearest = snapshot.separation(pair);
    result.groups[group] = {std::min(least, nearest.distance), pair, nearest.on_first,
                            nearest.on_second, stops(group, least)};
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
