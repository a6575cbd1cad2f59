// Proves a straight move clear by conservative advancement.
//
// A pair that has `slack` to spare stays clear while its shapes travel less than that. One pass
// over all pairs settles most of them so. Each of the others is followed alone, in steps that are
// each proven, until the move ends or the pair has no slack left.
//
// Half of the rounding allowance covers the error of a computed distance. Steps aim at the other
// half, so a pair that is really blocked enters the allowance after finitely many of them.
#pragma once

#include <linkwork/collision/detail/travel.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The largest h for which gap + rate h - acceleration h^2 / 2 has not been negative.
inline double time_to_close(double gap, double rate, double acceleration) {
  if (!(gap > 0)) return 0;
  const double root = std::sqrt(rate * rate + 2 * acceleration * gap);
  if (rate < 0) return 2 * gap / (root - rate);
  return acceleration > 0 ? (root + rate) / acceleration : infinity;
}

/// A core's corners along a direction: how far each is, and how fast it advances.
struct Corners {
  struct Corner {
    double height;
    double rate;
  };
  Array<Corner, 8> corners;
  int count = 0;

  const Corner* begin() const { return corners.data(); }
  const Corner* end() const { return corners.data() + count; }
};

template <int MaxJoints>
class Proof {
 public:
  /// In a retreat, a pair that starts too close need only stay as far apart as it starts.
  Proof(const Watch<MaxJoints>& watch, const double* q0, const double* q1,
        const ProofOptions& options, bool retreat)
      : list_(watch.list),
        move_(watch, q0, q1),
        options_(options),
        retreat_(retreat),
        rounding_(rounding_allowance(watch, q0) + rounding_allowance(watch, q1)),
        retreat_rounding_(retreat ? rounding_allowance(watch, q0, true) +
                                        rounding_allowance(watch, q1, true)
                                  : 0) {}

  Certificate run() && {
    if (std::isnan(rounding_) || !(options_.retreat_tolerance >= 0) ||
        !is_finite(options_.retreat_tolerance))
      return {};
    const Snapshot<MaxJoints> start = move_.at(0);
    for (int first = 0; first < list_.slot_count; first += width<double>)
      settle_capsules(start, first);
    for (const WatchedPair pair : list_.single_pairs) settle(pair, start.separation(pair).distance);
    return result_;
  }

 private:
  void settle_capsules(const Snapshot<MaxJoints>& start, int first) {
    CapsulePack capsules = start.capsules(first);
    const Pack<double> travel = gather<double>(
        [&](int i) { return move_.bounds(list_.shape_in_slot[first + i], ground).speed; });
    for (const WatchedGroup& group : list_.groups) {
      const Pack<double> enough = travel + (group.threshold + rounding_);
      for (int obstacle = group.first; obstacle < group.end; ++obstacle) {
        const Pack<double> distance = start.distances(capsules, obstacle);
        if (all(distance > enough)) [[likely]]
          continue;
        for (int i = 0; i < width<double>; ++i) {
          if (lane<double>(distance, i) > lane<double>(enough, i)) continue;
          settle({list_.shape_in_slot[first + i], obstacle}, lane<double>(distance, i));
        }
      }
    }
  }

  /// Follows a pair from its distance at the start, as far as the move is still thought clear.
  [[gnu::noinline]] void settle(WatchedPair pair, double distance) {
    double level = list_.groups[list_.group_of(pair)].threshold;
    double rounding = rounding_;
    if (!(distance > level + rounding)) {
      if (!retreat_ || cores_meet(pair, distance)) return give_up(Verdict::blocked, 0, pair);
      // Rounding comes out of the tolerance, since on top of it a retreat could go deeper.
      rounding = retreat_rounding_;
      if (!(options_.retreat_tolerance > 2 * rounding)) return give_up(Verdict::undecided, 0, pair);
      level = distance - options_.retreat_tolerance + rounding / 2;
    }
    const double floor = level + rounding / 2;
    const int common = move_.common_link(pair);
    const TravelBounds bounds =
        move_.bounds(pair.moving, common) + move_.bounds(pair.other, common);

    for (double t = (distance - floor) / bounds.speed; t < result_.proven;) {
      if (result_.evaluations >= options_.max_evaluations)
        return give_up(Verdict::undecided, t, pair);
      ++result_.evaluations;
      const Snapshot<MaxJoints> now = move_.at(t);
      const Solid<AnyCore> a = now.solid(pair.moving), b = now.solid(pair.other);
      const Contact nearest = contact(a, b);
      const double least_apart = floor + a.radius + b.radius;
      const double slack = nearest.distance - least_apart;
      if (!(slack > rounding / 2)) return give_up(Verdict::blocked, t, pair);

      // The cores are also at least as far apart as their corners are along any one direction. That
      // bound knows which way they move, so it takes long steps past a grazing obstacle.
      double step = infinity;
      const Corners behind = corners(now, pair.moving, a.core, nearest.normal, common);
      for (const auto& front : corners(now, pair.other, b.core, nearest.normal, common)) {
        for (const auto& back : behind) {
          step = std::min(step, time_to_close(front.height - back.height - least_apart,
                                              front.rate - back.rate, bounds.acceleration));
        }
      }
      t += std::max(step, slack / bounds.speed);
    }
  }

  Corners corners(const Snapshot<MaxJoints>& now, int number, const AnyCore& core,
                  const Vec3<double>& direction, int common) const {
    Corners result;
    for_each_corner(core, [&](const Vec3<double>& p) {
      const Vec3<double> velocity = move_.velocity(now, list_.shapes[number].link, p, common);
      result.corners[result.count++] = {dot(direction, p), dot(direction, velocity)};
    });
    return result;
  }

  /// Then the distance can fall no further however deep they go, so it cannot guard a retreat.
  bool cores_meet(WatchedPair pair, double distance) const {
    const WatchedShape &a = list_.shapes[pair.moving], &b = list_.shapes[pair.other];
    return !is_half_space(b.solid.core) &&
           !(distance + a.radius() + b.radius() > options_.retreat_tolerance + 4 * rounding_);
  }

  /// A block that has been found stands, even if another pair then cuts the proven part short.
  void give_up(Verdict verdict, double t, WatchedPair pair) {
    const bool earlier = t < result_.proven || pair < result_.pair;
    if (result_.clear() || (verdict == result_.verdict ? earlier : verdict == Verdict::blocked)) {
      result_.verdict = verdict;
      result_.pair = pair;
    }
    result_.proven = std::min(result_.proven, t);
  }

  const WatchList& list_;
  Move<MaxJoints> move_;
  ProofOptions options_;
  bool retreat_;
  double rounding_;
  double retreat_rounding_;  // A retreat compares the model with itself, so takes it as exact.
  Certificate result_{Verdict::clear, 1};
};

/// Proves the path to a standstill: on at v for the reaction time, then along the same line while
/// all coordinates slow down in proportion, as fast as the most limited one allows.
template <int MaxJoints>
BrakingCertificate prove_braking(const Watch<MaxJoints>& watch, const double* q, const double* v,
                                 double reaction_time, const double* deceleration,
                                 const ProofOptions& options) {
  const int n = watch.model.dof();
  if (!(reaction_time >= 0)) return {};
  double braking_time = 0;
  for (int k = 0; k < n; ++k) {
    if (!(deceleration[k] > 0) || !is_finite(deceleration[k])) return {};
    braking_time = std::max(braking_time, std::abs(v[k]) / deceleration[k]);
  }
  const double duration = reaction_time + braking_time / 2;  // at full speed
  Array<double, MaxJoints> standstill;
  for (int k = 0; k < n; ++k) standstill[k] = q[k] + duration * v[k];

  const Certificate certificate = Proof(watch, q, standstill.data(), options, false).run();
  if (certificate.clear()) return {certificate, 1};

  // At s v the path is s reaction_time + s^2 braking_time / 2 long. It ends a hundredth short of
  // the proven part, whose end lies on the threshold.
  return {certificate,
          time_to_close(0.99 * certificate.proven * duration, -reaction_time, braking_time)};
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
