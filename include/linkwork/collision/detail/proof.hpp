// Proves a straight move clear by conservative advancement.
//
// A pair that has `slack` to spare stays clear while its shapes travel less than that. One pass
// over all pairs settles most of them so. Each of the others is followed alone, in steps that are
// each proven, until the move ends or the pair has no slack left.
//
// Half of the rounding allowance covers the error of a computed distance. Steps aim at the other
// half, so a pair that is really blocked enters the allowance after finitely many of them.
#pragma once

#include <linkwork/collision/detail/broad_phase.hpp>
#include <linkwork/collision/detail/pair_time.hpp>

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
    for_each_pack(list_, [&](int first) { settle_pack(start, first); });
    return result_;
  }

 private:
  void settle_pack(const Snapshot<MaxJoints>& start, int first) {
    using P = Pack<double>;
    const auto travel_of = [&](int moving) {
      const WatchedShape& shape = list_.shapes[moving];
      return move_.speed(shape, ground) * result_.proven + allowance_->of_moving(shape);
    };
    const CapsulePack capsules = start.capsules(first);
    const P travel =
        gather<double>([&](int i) { return travel_of(list_.shape_in_slot[first + i]); });
    const auto settle_within = [&](const P& enough, const P& distance, int other) LINKWORK_LAMBDA {
      for_each_lane_within(enough, distance, [&](int i) {
        settle(start, {list_.shape_in_slot[first + i], other}, lane<double>(distance, i));
      });
    };

    for (int group = 0; group < std::ssize(list_.obstacles); ++group) {
      const P enough = travel + list_.groups[group].threshold;
      for_each_leaf_within(
          list_, group, capsules, [&] { return enough; },
          [&](std::span<const int> obstacles) LINKWORK_LAMBDA {
            for (const int k : obstacles)
              settle_within(enough + list_.shapes[k].rounding, start.distances(capsules, k), k);
          });
    }
    for_each_moving_partner(list_, start, capsules, [&](int other, const P& distance) {
      const double threshold = list_.groups[list_.groups.size() - 1].threshold;
      settle_within(travel + (threshold + travel_of(other)), distance, other);
    });
  }

  /// Finds the level that a pair must stay above, and follows it if it could travel that far.
  /// `distance` is that of the pair's enclosures.
  [[gnu::noinline]] void settle(const Snapshot<MaxJoints>& start, WatchedPair pair,
                                double distance) {
    const WatchedShape &a = list_.shapes[pair.moving], &b = list_.shapes[pair.other];
    const int common = move_.common_link(a.link, b.link);
    const double speed = move_.speed(a, common) + move_.speed(b, common);
    double level = list_.groups[list_.group_of(pair)].threshold;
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
          !is_half_space(b.solid.core) &&
          !(distance + a.radius() + b.radius() > options_.retreat_tolerance + 4 * rounding);
      if (!retreat_ || cores_meet) return give_up(Verdict::blocked, 0, pair);
      // Rounding and doubt come out of the tolerance, since on top of it a retreat could go deeper.
      rounding = retreat_allowance_->of(list_, pair);
      if (!(options_.retreat_tolerance > 2 * (rounding + doubt)))
        return give_up(Verdict::undecided, 0, pair);
      level = distance + doubt - options_.retreat_tolerance + rounding / 2;
    }
    const double floor = level + rounding / 2;
    if (distance - floor < speed * result_.proven)
      follow(pair, (distance - floor) / speed, floor, rounding, speed);
  }

  /// Keeps a pair above `floor` from t on, as far as the move is still thought clear.
  void follow(WatchedPair pair, double t, double floor, double rounding, double speed) {
    const WatchedShape &first = list_.shapes[pair.moving], &second = list_.shapes[pair.other];
    const double apart = floor + first.radius() + second.radius();
    PairTime<MaxJoints> pair_time(move_, first, second, apart, speed, retreat_);

    for (double horizon = 1; t < result_.proven;) {
      if (result_.evaluations >= options_.max_evaluations)
        return give_up(Verdict::undecided, t, pair);
      ++result_.evaluations;
      const Snapshot<MaxJoints> now = move_.at(t);
      const Solid<AnyCore> a = now.solid(pair.moving), b = now.solid(pair.other);
      const double enough = floor + rounding + speed * (result_.proven - t);
      const Contact nearest = contact(a, b, now.interest(pair, rounding, enough));
      const double slack = nearest.distance - apart;
      if (!(slack > rounding / 2)) {
        const bool is_sure = is_settled(nearest.doubt, rounding);
        return give_up(is_sure ? Verdict::blocked : Verdict::undecided, t, pair);
      }
      if (slack >= speed * (result_.proven - t)) return;

      horizon = std::min(horizon, 1.001 * (result_.proven - t));
      double time = pair_time(a, b, nearest, now.links(), horizon);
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
