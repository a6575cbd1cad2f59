// Finds each group's nearest pair at one posture.
#pragma once

#include <linkwork/collision/detail/snapshot.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The least distance so far, and the lowest pair that is within rounding of it. A pair's `surely`
/// is its distance less its allowance.
struct Leaderboard {
  double least;
  double to_beat;  // the pair's `surely`
  WatchedPair pair;
  bool stop;

  void enter(WatchedPair entrant, double distance, double surely) {
    least = std::min(least, distance);
    if (distance < to_beat || (surely <= least && entrant < pair)) {
      to_beat = surely;
      pair = entrant;
    }
  }
};

/// Calls `enter(group, pair, distance, surely)` with each sphere's and capsule's nearest obstacle
/// in each group. Both numbers are the least, and the obstacle is the first within rounding.
template <int MaxJoints>
LINKWORK_INLINE void nearest_to_capsules(const WatchList& list, const Snapshot<MaxJoints>& snapshot,
                                         const Allowance& allowance, const auto& enter) {
  using P = Pack<double>;
  for (int first = 0; first < list.slot_count; first += width<double>) {
    CapsulePack capsules = snapshot.capsules(first);
    const P own_rounding = gather<double>([&](int i) LINKWORK_LAMBDA {
      return allowance.of_moving(list.shapes[list.shape_in_slot[first + i]]);
    });
    for (int group = 0; group < list.groups.size(); ++group) {
      P least = as<P>(infinity), least_surely = least, to_beat = least, winner = as<P>(-1.0);
      for (int obstacle = list.groups[group].first; obstacle < list.groups[group].end; ++obstacle) {
        const P distance = snapshot.distances(capsules, obstacle);
        const P surely = distance - (own_rounding + list.shapes[obstacle].rounding);
        winner = distance < to_beat ? as<P>(obstacle) : winner;
        to_beat = distance < to_beat ? surely : to_beat;
        least = lesser(distance, least);
        least_surely = lesser(surely, least_surely);
      }
      for (int i = 0; i < width<double>; ++i) {
        const auto obstacle = static_cast<int>(lane<double>(winner, i));
        if (obstacle < 0) continue;
        enter(group, WatchedPair{list.shape_in_slot[first + i], obstacle}, lane<double>(least, i),
              lane<double>(least_surely, i));
      }
    }
  }
}

/// `result` is the data of a Clearance.
template <int MaxJoints>
void check_kernel(const Watch<MaxJoints>& watch, const double* q, auto& result) {
  const WatchList& list = watch.list;
  const Vector3<> nowhere = Vector3<>::Constant(not_a_number<double>());
  const std::optional<Allowance> allowance = allowance_at(watch, q, watch.model_epsilon);
  result.valid = allowance.has_value();
  result.moving_count = list.moving_count;
  result.group_count = list.groups.size();
  if (!allowance) {
    std::fill_n(result.groups.data(), result.group_count,
                Proximity{nowhere.x(), {}, nowhere, nowhere, true});
    return;
  }

  Array<Leaderboard, max_obstacle_groups> boards;
  std::fill_n(boards.data(), result.group_count, Leaderboard{infinity, infinity, {}, false});
  auto enter = [&](int group, WatchedPair pair, double distance, double surely) LINKWORK_LAMBDA {
    boards[group].enter(pair, distance, surely);
    if (surely > list.groups[group].threshold) [[likely]]
      return;
    boards[group].stop = true;
    result.flags[static_cast<std::size_t>(pair.moving)] = true;
    if (list.is_moving(pair.other)) result.flags[static_cast<std::size_t>(pair.other)] = true;
  };

  Snapshot snapshot(watch, q);
  nearest_to_capsules(list, snapshot, *allowance, enter);
  for (const WatchedPair pair : list.single_pairs) {
    const double distance = snapshot.separation(pair).distance;
    enter(list.group_of(pair), pair, distance, distance - allowance->of(list, pair));
  }

  // Only the winners get their nearest points.
  for (int group = 0; group < result.group_count; ++group) {
    const auto& [least, to_beat, pair, stop] = boards[group];
    if (pair.moving < 0) {
      result.groups[group] = {least, pair, nowhere, nowhere, stop};
      continue;
    }
    const Separation<> nearest = snapshot.separation(pair);
    result.groups[group] = {std::min(least, nearest.distance), pair, nearest.on_first,
                            nearest.on_second, stop};
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
