// Finds each group's nearest pair at one posture.
//
// Spheres and capsules are measured against simple obstacles in SIMD packs. Every other pair gets a
// lower bound from its enclosures in the same way. Those pairs are then measured in the order of
// their bounds, for as long as one can still be the nearest or cause a stop.
#pragma once

#include <linkwork/collision/detail/broad_phase.hpp>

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

/// `Result` is the data of a Clearance.
template <int MaxJoints, class Result>
class Contest {
 public:
  Contest(const Watch<MaxJoints>& watch, const double* q, const Allowance& allowance,
          Result& result)
      : list_(watch.list), snapshot_(watch, q), allowance_(allowance), result_(result) {
    std::fill_n(boards_.data(), result.group_count, Leaderboard{infinity, infinity, {}, false});
  }

  void run() {
    for_each_pack(list_, [&](int first) LINKWORK_LAMBDA { enter_pack(first); });
    if (count_ > 0) measure_shortlist();
    for (int group = 0; group < result_.group_count; ++group) announce(group);
  }

 private:
  using P = Pack<double>;

  /// A pack of moving shapes against one other shape.
  struct Candidates {
    P bounds;  // the distance of each pair's enclosures, less twice its allowance
    double least;
    int first, other, group;
  };

  LINKWORK_INLINE void enter_pack(int first) {
    const CapsulePack capsules = snapshot_.capsules(first);
    const P rounding = gather<double>([&](int i) LINKWORK_LAMBDA {
      return allowance_.of_moving(list_.shapes[list_.shape_in_slot[first + i]]);
    });
    for (int group = 0; group < std::ssize(list_.obstacles); ++group) {
      for_each_leaf_within(
          list_, group, capsules, [&](const Drift&) { return limit_of(group) + 2 * rounding; },
          [&](std::span<const int> obstacles)
              LINKWORK_LAMBDA { enter_obstacles(capsules, rounding, group, obstacles); });
    }
    for_each_moving_partner(list_, snapshot_, capsules, [&](int other, const P& distance) {
      const P bound = distance - 2 * (rounding + allowance_.of_moving(list_.shapes[other]));
      shortlist(first, other, result_.group_count - 1, bound);
    });
  }

  /// Each sphere and capsule enters with its least distance, and the first obstacle that is within
  /// rounding of that.
  LINKWORK_INLINE void enter_obstacles(const CapsulePack& capsules, const P& own_rounding,
                                       int group, std::span<const int> obstacles) {
    const bool is_loose = capsules.first >= list_.exact_slots.end;
    P least = as<P>(infinity), least_surely = least, to_beat = least, winner = as<P>(-1.0);
    const auto limit = [&]() LINKWORK_LAMBDA {
      return as<P>(
          greater(lesser(least_lane(least), boards_[group].least), list_.groups[group].threshold));
    };
    for (const int obstacle : obstacles) {
      const WatchedShape& shape = list_.shapes[obstacle];
      if (!shape.stands) [[unlikely]]
        continue;
      const P rounding = own_rounding + shape.rounding;
      const P distance = snapshot_.distances(
          capsules, obstacle, [&]() LINKWORK_LAMBDA { return limit() + 2 * rounding; });
      if (is_loose || shape.is_enclosed()) [[unlikely]] {
        shortlist(capsules.first, obstacle, group, distance - 2 * rounding);
        continue;
      }
      const P surely = distance - rounding;
      winner = distance < to_beat ? as<P>(obstacle) : winner;
      to_beat = distance < to_beat ? surely : to_beat;
      least = lesser(distance, least);
      least_surely = lesser(surely, least_surely);
    }
    for_each_lane_within(limit(), least_surely, [&](int i) LINKWORK_LAMBDA {
      const auto obstacle = static_cast<int>(lane<double>(winner, i));
      enter(group, {list_.shape_in_slot[capsules.first + i], obstacle}, lane<double>(least, i),
            lane<double>(least_surely, i));
    });
  }

  LINKWORK_INLINE void enter(int group, WatchedPair pair, double distance, double surely) {
    boards_[group].enter(pair, distance, surely);
    if (surely > list_.groups[group].threshold) [[likely]]
      return;
    boards_[group].stop = true;
    result_.flags[list_.place_of(pair.moving)] = true;
    if (list_.shapes[pair.other].moves) result_.flags[list_.place_of(pair.other)] = true;
  }

  /// No pair of the group matters if it is further apart than this.
  double limit_of(int group) const {
    return std::max(boards_[group].least, list_.groups[group].threshold);
  }

  /// A pair whose shapes are known to be too close matters only if it is the nearest.
  double limit_of(int group, WatchedPair pair) const {
    const auto is_flagged = [&](int shape) {
      return !list_.shapes[shape].moves || result_.flags[list_.place_of(shape)];
    };
    const bool is_known = boards_[group].stop && is_flagged(pair.moving) && is_flagged(pair.other);
    return is_known ? boards_[group].least : limit_of(group);
  }

  LINKWORK_INLINE void shortlist(int first, int other, int group, const P& bounds) {
    if (all(bounds > limit_of(group))) return;
    shortlist_[count_++] = {bounds, least_lane(bounds), first, other, group};
    if (count_ == capacity) [[unlikely]]
      measure_shortlist();
  }

  [[gnu::noinline]] void measure_shortlist() {
    for (int group = 0; group < result_.group_count; ++group) {
      while (Candidates* const next = lowest_of(group)) {
        int i = 0;
        while (lane<double>(next->bounds, i) != next->least) ++i;
        const WatchedPair pair{list_.shape_in_slot[next->first + i], next->other};
        if (next->least <= limit_of(group, pair)) measure(group, pair);
        next->bounds = lane_flags<double>(1U << i) > 0.0 ? as<P>(infinity) : next->bounds;
        next->least = least_lane(next->bounds);
      }
    }
    count_ = 0;
  }

  /// Null if none of the group matters any more.
  Candidates* lowest_of(int group) {
    double least = infinity;
    int lowest = 0;
    for (int i = 0; i < count_; ++i) {
      const double own = shortlist_[i].group == group ? shortlist_[i].least : infinity;
      lowest = own < least ? i : lowest;
      least = lesser(own, least);
    }
    return least < infinity && least <= limit_of(group) ? &shortlist_[lowest] : nullptr;
  }

  void measure(int group, WatchedPair pair) {
    const double allowance = allowance_.of(list_, pair);
    const Contact cores =
        snapshot_.contact_of(pair, allowance, limit_of(group, pair) + 2 * allowance);
    const Separation<> nearest = snapshot_.separation(pair, cores);
    enter(group, pair, nearest.distance, nearest.distance - allowance);
    if (boards_[group].pair == pair)
      result_.groups[group] = {nearest.distance, pair, nearest.on_first, nearest.on_second, false};
  }

  /// Of the pairs that were measured in packs, only a winner gets its nearest points.
  void announce(int group) {
    const auto& [least, to_beat, pair, stop] = boards_[group];
    Proximity& result = result_.groups[group];
    if (pair.moving < 0) {
      const Vector3<> nowhere = Vector3<>::Constant(not_a_number<double>());
      result = {least, pair, nowhere, nowhere, stop};
      return;
    }
    if (!list_.shapes[pair.other].moves && list_.is_exact(pair)) {
      const Separation<> nearest = snapshot_.separation(pair, snapshot_.contact_of(pair, 0));
      result = {nearest.distance, pair, nearest.on_first, nearest.on_second, stop};
    }
    result.distance = std::min(result.distance, least);
    result.stop = stop;
  }

  static constexpr int capacity = 48;

  const WatchList& list_;
  Snapshot<MaxJoints> snapshot_;
  Allowance allowance_;
  Result& result_;
  Array<Leaderboard, max_obstacle_groups> boards_;
  Array<Candidates, capacity> shortlist_;
  int count_ = 0;
};

/// `result` is the data of a Clearance.
template <int MaxJoints, class Result>
void check_kernel(const Watch<MaxJoints>& watch, const double* q, Result& result) {
  const std::optional<Allowance> allowance = allowance_at(watch, q, watch.model_epsilon);
  result.valid = allowance.has_value();
  result.moving_count = watch.list.moving_count;
  result.group_count = watch.list.groups.size();
  for (const int part : watch.list.attached()) result.parts[result.part_count++] = part;
  if (allowance) return Contest<MaxJoints, Result>(watch, q, *allowance, result).run();
  const Vector3<> nowhere = Vector3<>::Constant(not_a_number<double>());
  std::fill_n(result.groups.data(), result.group_count,
              Proximity{nowhere.x(), {}, nowhere, nowhere, true});
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
