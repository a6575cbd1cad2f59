// The velocity nearest to a wanted one that uses up no room faster than in the approach time.
//
// Each joint limit and each near pair is a half-space of velocities: the velocity damper of
// Faverjon and Tournassoud (1987). One pair can touch in several places, as a palm does on a wall,
// and to heed only the nearest would rock it from one to the next. So the pairs are measured again
// where the velocity would lead in one period, and each place that then closes too fast is added.
#pragma once

#include <linkwork/collision/detail/broad_phase.hpp>
#include <linkwork/collision/detail/gradient.hpp>
#include <linkwork/collision/detail/projection.hpp>
#include <linkwork/collision/detail/travel.hpp>
#include <linkwork/collision/steering_options.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <int MaxJoints>
class Steering {
 public:
  /// A straight step along a curved surface loses a little room. To win that back, a pair that is
  /// within the margin must part, at up to `push` of the speed that is wanted of it.
  Steering(const Watch<MaxJoints>& watch, const double* q, const double* wanted,
           const SteeringOptions& options, const Allowance& allowance, double push)
      : watch_(watch),
        list_(watch.list),
        dof_(watch.model.dof()),
        q_(q),
        wanted_(wanted),
        options_(options),
        allowance_(allowance),
        push_(push),
        now_(watch, q),
        velocity_(wanted, dof_) {
    for (int k = 0; k < dof_; ++k) scale_ = std::max(scale_, std::abs(wanted[k]));
  }

  /// Returns false if it has found no velocity.
  bool run(double* velocity) && {
    if (!solve()) return false;
    for (int round = 0; round < most_rounds; ++round) {
      const int before = added_;
      if (!add_dampers(round == 0)) return false;
      if (added_ > before && !solve()) return false;
      if (added_ == before && (round > 0 || !has_near_pair_)) break;
    }
    for (int k = 0; k < dof_; ++k) {
      const auto [least, most] = rates_within(watch_.model.limits(k), q_[k]);
      velocity[k] = std::clamp(velocity_.point()[k], least, most);
    }
    return true;
  }

 private:
  using Row = Array<double, MaxJoints>;
  static constexpr int most_rounds = 8, most_dampers = 128, most_steps = 256;

  /// Two points of a pair must not close along the normal by more than `room` in the approach time.
  struct Damper {
    WatchedPair pair;
    Vec3<double> on_moving, on_other, normal;
    double room;
  };

  /// A joint that is beyond a limit need not return, but may go no further.
  std::pair<double, double> rates_within(const Limits& limits, double position) const {
    const double time = options_.approach_time;
    return {std::clamp((limits.lower - position) / time, -limits.velocity, 0.0),
            std::clamp((limits.upper - position) / time, 0.0, limits.velocity)};
  }

  /// Writes the row of row . v <= bound, and returns the bound.
  double half_space_of(const Damper& damper, Row& row) const {
    gradient_along(watch_, now_, damper.pair, damper.on_moving, damper.on_other, -damper.normal,
                   row.data());
    double asked = 0;
    for (int k = 0; k < dof_; ++k) asked += std::abs(row[k] * wanted_[k]);
    return std::max(damper.room / options_.approach_time, -push_ * asked);
  }

  /// Enforces the most violated half-space, until none is left.
  bool solve() {
    const auto& tables = Access::tables(watch_.model);
    for (; steps_ < most_steps; ++steps_) {
      Row row, worst_row;
      double worst = 0, worst_bound = 0;
      const auto consider_limits = [&](const Limits& limits, double position, auto terms) {
        double rate = 0;
        for (const auto& [joint, k, ratio] : terms) {
          position += ratio * q_[k];
          rate += ratio * velocity_.point()[k];
        }
        const auto [least, most] = rates_within(limits, position);
        const double excess = std::max(rate - most, least - rate) - 1e-12 * scale_;
        if (!(excess > worst)) return;
        const double sign = rate > most ? 1 : -1;
        worst = excess;
        worst_bound = rate > most ? most : -least;
        std::fill_n(worst_row.data(), dof_, 0.0);
        for (const auto& [joint, k, ratio] : terms) worst_row[k] += sign * ratio;
      };
      for (int k = 0; k < dof_; ++k)
        consider_limits(tables.coordinate_rows[k].limits, 0, std::array{Term<double>{0, k, 1}});
      for (const int i : tables.followers)
        consider_limits(tables.joint_rows[i].limits, tables.links[i].offset, tables.terms_of(i));

      for (int i = 0; i < count_; ++i) {
        const double bound = half_space_of(dampers_[i], row);
        const double excess = velocity_.excess(row.data(), bound) - noise * scale_;
        if (!(excess > worst)) continue;
        worst = excess;
        worst_bound = bound;
        std::copy_n(row.data(), dof_, worst_row.data());
      }
      if (worst == 0) return true;
      if (!velocity_.enforce(worst_row.data(), worst_bound)) return false;
    }
    return false;
  }

  /// Measures the pairs that the velocity could close within the approach time, at q or else one
  /// period later. Returns false if cores meet at q, where no direction is known to part them.
  bool add_dampers(bool at_q) {
    Row ahead;
    for (int k = 0; k < dof_; ++k) ahead[k] = q_[k] + options_.approach_time * velocity_.point()[k];
    if (!posture_allowance(watch_, ahead.data(), 0)) return false;
    const Move<MaxJoints> move(watch_, q_, ahead.data());
    const Snapshot<MaxJoints> then = move.at(at_q ? 0 : options_.period / options_.approach_time);
    const auto floor_of = [&](int group) {
      return list_.groups[group].threshold + options_.margin;
    };
    const auto drift_of = [&](const Drift& drift) { return drift.after(options_.period); };

    bool cores_meet = false;
    const auto measure = [&](WatchedPair pair, double bound) {
      const WatchedShape &a = list_.shapes[pair.moving], &b = list_.shapes[pair.other];
      const double floor = floor_of(list_.group_of(pair)) + (b.moves ? 0 : drift_of(b.drift));
      const double travel = move.closing_speed(a, b), rounding = allowance_.of(list_, pair);
      if (bound >= floor + travel || travel == 0) return;
      const Contact cores = then.contact_of(pair, rounding, floor + travel + rounding);
      if (cores.distance - a.radius() - b.radius() >= floor + travel) return;
      has_near_pair_ = true;
      if (!then.is_apart(pair, cores, rounding)) {
        cores_meet |= at_q;
        return;
      }
      const auto back_at_q = [&](const WatchedShape& shape, const Vec3<double>& p) {
        return now_.links()[shape.link].pose() * (then.links()[shape.link].pose().inverse() * p);
      };
      Damper damper{pair, back_at_q(a, cores.point),
                    back_at_q(b, cores.point + cores.distance * cores.normal), cores.normal, 0};
      damper.room =
          dot(cores.normal, damper.on_other - damper.on_moving) - a.radius() - b.radius() - floor;
      if (at_q || closes_too_fast(damper, travel)) keep(damper);
    };
    for_each_pair_within(
        list_, then, floor_of, [&](const WatchedShape& shape) { return move.speed(shape, ground); },
        drift_of, measure);
    return !cores_meet;
  }

  /// A place that is heeded already turns up again with a slightly different normal.
  bool closes_too_fast(const Damper& damper, double travel) const {
    Row row;
    const double bound = half_space_of(damper, row);
    return velocity_.excess(row.data(), bound) >
           1e-3 * travel / options_.approach_time + noise * scale_;
  }

  /// When there is no room for it, it replaces the damper that has the most to spare.
  void keep(const Damper& damper) {
    ++added_;
    if (count_ < most_dampers) {
      dampers_[count_++] = damper;
      return;
    }
    Damper& loosest =
        *std::ranges::max_element(std::span(dampers_.data(), most_dampers), {}, &Damper::room);
    if (damper.room < loosest.room) loosest = damper;
  }

  /// An iterated normal is good to about this angle, so a smaller rate is no rate [m/rad].
  static constexpr double noise = 1e-7;

  const Watch<MaxJoints>& watch_;
  const WatchList& list_;
  int dof_;
  const double *q_, *wanted_;
  SteeringOptions options_;
  Allowance allowance_;
  double push_, scale_ = 0;
  Snapshot<MaxJoints> now_;
  Projection<MaxJoints> velocity_;
  Array<Damper, most_dampers> dampers_;
  int count_ = 0, added_ = 0, steps_ = 0;
  bool has_near_pair_ = false;
};

/// Writes NaN for invalid input, and zero if no velocity is found.
template <int MaxJoints>
void steer_kernel(const Watch<MaxJoints>& watch, const double* q, const double* wanted,
                  const SteeringOptions& options, double* velocity) {
  const int n = watch.model.dof();
  const auto [period, approach_time, margin] = options;
  const std::optional<Allowance> allowance = allowance_at(watch, q, watch.model_epsilon);
  double size = period + approach_time + margin;
  for (int k = 0; k < n; ++k) size += std::abs(wanted[k]);
  const bool valid = allowance && is_finite(size) && size < largest_size && period > 0 &&
                     approach_time >= period && margin >= 0;
  std::fill_n(velocity, n, valid ? 0 : not_a_number<double>());
  if (!valid) return;
  // Pairs on both sides may leave no room to part, but to stand still is always allowed.
  for (const double push : {0.1, 0.0}) {
    if (Steering(watch, q, wanted, options, *allowance, push).run(velocity)) return;
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
