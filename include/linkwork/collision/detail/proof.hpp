// Proves a straight move clear by conservative advancement.
//
// A pair that has `slack` to spare stays clear while its shapes travel less than that. One pass
// over all pairs settles most of them so. Each of the others is followed alone, in steps that are
// each proven, until the move ends or the pair has no slack left.
//
// Half of the rounding allowance covers the error of a computed distance. Steps aim at the other
// half, so a pair that is really blocked enters the allowance after finitely many of them.
//
// An obstacle that has a speed adds all that it can drift to its threshold, so the proof holds
// however the robot times its move. A retreat has to outrun it instead, at a steady pace.
#pragma once

#include <linkwork/collision/detail/broad_phase.hpp>
#include <linkwork/collision/detail/pair_time.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <int MaxJoints>
class Proof {
 public:
  /// In a retreat, a pair that starts too close need only stay as far apart as it starts. The
  /// duration is infinite if it is not known.
  Proof(const Watch<MaxJoints>& watch, const double* q0, const double* q1, double duration,
        const ProofOptions& options, bool retreat)
      : list_(watch.list),
        move_(watch, q0, q1),
        duration_(duration),
        options_(options),
        retreat_(retreat) {
    const auto at_both_ends = [&](double model_epsilon) -> std::optional<Allowance> {
      const auto first = allowance_at(watch, q0, model_epsilon);
      const auto last = allowance_at(watch, q1, model_epsilon);
      return first && last ? std::optional(*first + *last) : std::nullopt;
    };
    allowance_ = at_both_ends(watch.model_epsilon);
    if (retreat) retreat_allowance_ = at_both_ends(double_epsilon);
  }

  Certificate run() && {
    const auto is_good = [](double option) { return is_finite(option) && option >= 0; };
    if (!allowance_ || !is_good(options_.retreat_tolerance) || !is_good(options_.duration))
      return {};
    const Snapshot<MaxJoints> start = move_.at(0);
    for_each_pair_within(
        list_, start, [&](int group) { return list_.groups[group].threshold; },
        [&](const WatchedShape& shape) {
          return move_.speed(shape, ground) * result_.proven + allowance_->of_moving(shape);
        },
        [&](const Drift& drift) { return drift.after(duration_); },
        [&](WatchedPair pair, double distance) { settle(start, pair, distance); });
    return result_;
  }

 private:
  /// So many points of a cloud are followed closely in each step.
  static constexpr int followed_points = 8;

  /// Finds the level that a pair must stay above, and follows it if it could travel that far.
  /// `distance` is that of the pair's enclosures.
  [[gnu::noinline]] void settle(const Snapshot<MaxJoints>& start, WatchedPair pair,
                                double distance) {
    const WatchedShape &a = list_.shapes[pair.moving], &b = list_.shapes[pair.other];
    const Drift drift = b.moves ? Drift{} : b.drift;
    if (!(drift.after(duration_) < infinity)) return give_up(Verdict::undecided, 0, pair);
    const double head_start = drift.after(retreat_ ? 0 : duration_);
    const double growth = drift.after(duration_) - head_start;
    const double speed = move_.closing_speed(a, b) + growth;
    double level = list_.groups[list_.group_of(pair)].threshold + head_start;
    double rounding = allowance_->of(list_, pair);
    double doubt = 0;
    if (!list_.is_exact(pair)) {
      const double enough = level + 2 * rounding + speed * result_.proven;
      if (distance >= enough) return;
      const Contact nearest = start.contact_of(pair, rounding, enough);
      distance = nearest.distance - a.radius() - b.radius();
      doubt = nearest.doubt;
    }

    if (!(distance > level + rounding)) {
      if (!is_settled(doubt, rounding)) return give_up(Verdict::undecided, 0, pair);
      // Once the cores meet, the distance falls no further however deep they go.
      const bool cores_meet =
          !is_half_space(b.solid.core) && !(distance + a.radius() + b.radius() - head_start >
                                            options_.retreat_tolerance + 4 * rounding);
      if (!retreat_ || cores_meet) return give_up(Verdict::blocked, 0, pair);
      // Rounding and doubt come out of the tolerance, since on top of it a retreat could go deeper.
      rounding = retreat_allowance_->of(list_, pair);
      if (!(options_.retreat_tolerance > 2 * (rounding + doubt)))
        return give_up(Verdict::undecided, 0, pair);
      level = distance + doubt - options_.retreat_tolerance + rounding / 2;
    }
    const double floor = level + rounding / 2;
    if (distance - floor < speed * result_.proven)
      follow(pair, (distance - floor) / speed, {floor, growth}, rounding, speed);
  }

  /// Keeps a pair above `floor` from t on, as far as the move is still thought clear.
  void follow(WatchedPair pair, double t, Spacing floor, double rounding, double speed) {
    const WatchedShape &first = list_.shapes[pair.moving], &second = list_.shapes[pair.other];
    PairTime<MaxJoints> pair_time(move_, first, second, speed, retreat_);

    for (double horizon = 1; t < result_.proven;) {
      if (result_.evaluations >= options_.max_evaluations)
        return give_up(Verdict::undecided, t, pair);
      ++result_.evaluations;
      const Snapshot<MaxJoints> now = move_.at(t);
      const Solid<AnyCore> a = now.solid(pair.moving), b = now.solid(pair.other);
      const double level = floor.now + floor.growth * t;
      const Spacing apart{level + a.radius + b.radius, floor.growth};
      const double enough = level + rounding + speed * (result_.proven - t);
      std::optional<NearestPoints<followed_points>> points;
      if (second.is_cloud())
        points = now.template nearest_points<followed_points>(pair, rounding, enough);
      const Contact nearest =
          points ? points->contacts[0] : contact(a, b, now.interest(pair, rounding, enough));
      const double slack = nearest.distance - apart.now;
      if (!(slack > rounding / 2)) {
        const bool is_sure = is_settled(nearest.doubt, rounding);
        return give_up(is_sure ? Verdict::blocked : Verdict::undecided, t, pair);
      }
      if (slack >= speed * (result_.proven - t)) return;

      horizon = std::min(horizon, 1.001 * (result_.proven - t));
      double time = points ? pair_time(a, b.radius, *points, now.links(), apart, horizon)
                           : pair_time(a, b, nearest, now.links(), apart, horizon);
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
  double duration_;
  ProofOptions options_;
  bool retreat_;
  std::optional<Allowance> allowance_;
  std::optional<Allowance> retreat_allowance_;  // It compares the model with itself, as if exact.
  Certificate result_{Verdict::clear, 1};
};

template <int MaxJoints>
Certificate certify_kernel(const Watch<MaxJoints>& watch, const double* q0, const double* q1,
                           const ProofOptions& options, bool retreat) {
  return Proof(watch, q0, q1, options.duration > 0 ? options.duration : infinity, options, retreat)
      .run();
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

  // At s v the stop takes reaction_time + s braking_time, and its path is `length(s)` times v.
  const auto length = [&](double s) { return s * (reaction_time + s * braking_time / 2); };
  ProofOptions left = options;
  const auto prove = [&](double s) {
    Array<double, MaxJoints> standstill;
    for (int k = 0; k < n; ++k) standstill[k] = q[k] + length(s) * v[k];
    const Certificate proof =
        Proof(watch, q, standstill.data(), reaction_time + s * braking_time, left, false).run();
    left.max_evaluations -= proof.evaluations;
    return proof;
  };
  BrakingCertificate result{prove(1), 1};
  if (result.clear()) return result;

  // The path ends a hundredth short of the proven part, whose end lies on the threshold.
  result.speed_scale =
      time_to_close(0.99 * result.proven * length(1), -reaction_time, braking_time);

  // A slower robot also stops sooner, which leaves an obstacle less time to come near.
  if (result.pair.other >= 0 && watch.list.shapes[result.pair.other].drift.speed > 0) {
    double too_fast = 1;
    for (int i = 0; i < 7; ++i) {
      const double s = (result.speed_scale + too_fast) / 2;
      (prove(s).clear() ? result.speed_scale : too_fast) = s;
    }
    result.evaluations = options.max_evaluations - left.max_evaluations;
  }
  return result;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
