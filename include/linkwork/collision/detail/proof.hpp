// Proves a straight move clear by conservative advancement.
//
// A pair that has `slack` to spare stays clear while its shapes travel less than that. One pass
// over all pairs settles most of them so. Each of the others is followed alone, in steps that are
// each proven, until the move ends or the pair has no slack left.
//
// Half of the rounding allowance covers the error of a computed distance. Steps aim at the other
// half, so a pair that is really blocked enters the allowance after finitely many of them.
#pragma once

#include <linkwork/collision/detail/corners.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <int MaxJoints>
class Proof {
 public:
  /// In a retreat, a pair that starts too close need only stay as far apart as it starts.
  Proof(const Watch<MaxJoints>& watch, const double* q0, const double* q1,
        const ProofOptions& options, bool retreat)
      : list_(watch.list), move_(watch, q0, q1), options_(options), retreat_(retreat) {
    const auto at_both_ends = [&](double model_epsilon) -> std::optional<Allowance> {
      const auto first = allowance_at(watch, q0, model_epsilon);
      const auto last = allowance_at(watch, q1, model_epsilon);
      return first && last ? std::optional(*first + *last) : std::nullopt;
    };
    allowance_ = at_both_ends(watch.model_epsilon);
    if (retreat) retreat_allowance_ = at_both_ends(double_epsilon);
  }

  Certificate run() && {
    if (!allowance_ || !is_finite(options_.retreat_tolerance) || options_.retreat_tolerance < 0)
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
    const Pack<double> travel = gather<double>([&](int i) {
      const WatchedShape& shape = list_.shapes[list_.shape_in_slot[first + i]];
      return move_.speed(shape, ground) * result_.proven + allowance_->of_moving(shape);
    });
    for (const WatchedGroup& group : list_.groups) {
      for (int obstacle = group.first; obstacle < group.end; ++obstacle) {
        const Pack<double> distance = start.distances(capsules, obstacle);
        const Pack<double> enough = travel + (group.threshold + list_.shapes[obstacle].rounding);
        if (all(distance > enough)) [[likely]]
          continue;
        for (int i = 0; i < width<double>; ++i) {
          if (lane<double>(distance, i) > lane<double>(enough, i)) continue;
          settle({list_.shape_in_slot[first + i], obstacle}, lane<double>(distance, i));
        }
      }
    }
  }

  /// Finds the level that a pair must stay above, and follows it if it could travel that far.
  [[gnu::noinline]] void settle(WatchedPair pair, double distance) {
    const WatchedShape &a = list_.shapes[pair.moving], &b = list_.shapes[pair.other];
    double level = list_.groups[list_.group_of(pair)].threshold;
    double rounding = allowance_->of(list_, pair);
    if (!(distance > level + rounding)) {
      // Once the cores meet, the distance falls no further however deep they go.
      const bool cores_meet =
          !is_half_space(b.solid.core) &&
          !(distance + a.radius() + b.radius() > options_.retreat_tolerance + 4 * rounding);
      if (!retreat_ || cores_meet) return give_up(Verdict::blocked, 0, pair);
      // Rounding comes out of the tolerance, since on top of it a retreat could go deeper.
      rounding = retreat_allowance_->of(list_, pair);
      if (!(options_.retreat_tolerance > 2 * rounding)) return give_up(Verdict::undecided, 0, pair);
      level = distance - options_.retreat_tolerance + rounding / 2;
    }
    const double floor = level + rounding / 2;
    const int common = move_.common_link(a.link, b.link);
    const double speed = move_.speed(a, common) + move_.speed(b, common);
    if (distance - floor < speed * result_.proven)
      follow(pair, (distance - floor) / speed, floor, rounding, speed);
  }

  /// Keeps a pair above `floor` from t on, as far as the move is still thought clear.
  void follow(WatchedPair pair, double t, double floor, double rounding, double speed) {
    const WatchedShape &first = list_.shapes[pair.moving], &second = list_.shapes[pair.other];
    const Route<MaxJoints> there = move_.route(first.link, second.link);
    const Route<MaxJoints> back = move_.route(second.link, first.link);
    const double apart = floor + first.radius() + second.radius();
    int view = there.to_common;  // The normal is held still in the link after this many joints.

    for (double horizon = 1; t < result_.proven;) {
      if (result_.evaluations >= options_.max_evaluations)
        return give_up(Verdict::undecided, t, pair);
      ++result_.evaluations;
      const Snapshot<MaxJoints> now = move_.at(t);
      const Solid<AnyCore> a = now.solid(pair.moving), b = now.solid(pair.other);
      const Contact nearest = contact(a, b);
      const double slack = nearest.distance - apart;
      if (!(slack > rounding / 2)) return give_up(Verdict::blocked, t, pair);
      if (slack >= speed * (result_.proven - t)) return;

      horizon = std::min(horizon, 1.001 * (result_.proven - t));
      const auto time_seen_from = [&](int joints) {
        const Vec3<double>& n = nearest.normal;
        return time_apart(
            corners_along(n, a.core, there.first(joints), now.links(), horizon),
            corners_along(-n, b.core, back.first(back.count - joints), now.links(), horizon), apart,
            horizon);
      };
      double time = time_seen_from(view);
      // In a slide around a post the normal turns with some link, so a retreat tries each in turn.
      if (retreat_ && time < horizon && !is_half_space(b.core)) {
        const int other_view = result_.evaluations % (there.count + 1);
        const double other_time = time_seen_from(other_view);
        if (other_time > time) view = other_view;
        time = std::max(time, other_time);
      }
      t += std::max(std::min(time, horizon), slack / speed);
      if (t >= result_.proven) return;

      // The time falls as the root of the horizon. The next horizon is a little past where they
      // meet.
      time = std::min(std::max(time, slack / speed), 1.0);
      horizon = 1.25 * std::cbrt(time * time * horizon);
    }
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
  std::optional<Allowance> allowance_;
  std::optional<Allowance> retreat_allowance_;  // It compares the model with itself, as if exact.
  Certificate result_{Verdict::clear, 1};
};

template <int MaxJoints>
Certificate certify_kernel(const Watch<MaxJoints>& watch, const double* q0, const double* q1,
                           const ProofOptions& options, bool retreat) {
  return Proof(watch, q0, q1, options, retreat).run();
}

/// Proves the path to a standstill: on at v for the reaction time, then along the same line while
/// all coordinates slow down in proportion, as fast as the most limited one allows.
template <int MaxJoints>
BrakingCertificate certify_braking_kernel(const Watch<MaxJoints>& watch, const double* q,
                                          const double* v, double reaction_time,
                                          const double* deceleration, const ProofOptions& options) {
  const int n = watch.model.dof();
  if (!is_finite(reaction_time) || reaction_time < 0) return {};
  double braking_time = 0;
  for (int k = 0; k < n; ++k) {
    if (!is_finite(v[k]) || !is_finite(deceleration[k]) || deceleration[k] <= 0) return {};
    braking_time = std::max(braking_time, std::abs(v[k]) / deceleration[k]);
  }
  const double duration = reaction_time + braking_time / 2;  // at full speed
  Array<double, MaxJoints> standstill;
  for (int k = 0; k < n; ++k) standstill[k] = q[k] + duration * v[k];

  const Certificate certificate = certify_kernel(watch, q, standstill.data(), options, false);
  if (certificate.clear()) return {certificate, 1};
  if (certificate.proven == 0) return {certificate, 0};

  // At s v the path is s reaction_time + s^2 braking_time / 2 long. It ends a hundredth short of
  // the proven part, whose end lies on the threshold.
  return {certificate,
          time_to_close(0.99 * certificate.proven * duration, -reaction_time, braking_time)};
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
