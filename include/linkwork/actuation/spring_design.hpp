// The best spring for a duty.
#pragma once

#include <linkwork/actuation/compensator.hpp>
#include <linkwork/actuation/spring_effect.hpp>
#include <linkwork/actuation/spring_search.hpp>
#include <optional>

namespace linkwork {

/// Which of DriveSizing's torques to minimise.
enum class SpringObjective { peak, rms };

/// The springs to choose from. Give a compensator, or else a finite `max_rate` and `travel`:
/// without bounds the best spring can be infinitely soft or stiff.
struct SpringGoal {
  int coordinate = 0;
  SpringObjective objective = SpringObjective::peak;
  SpringPush push = SpringPush::both;
  double max_rate = std::numeric_limits<double>::infinity();  ///< [N m/rad]
  double travel = std::numeric_limits<double>::infinity();    ///< The largest deflection [rad].

  /// Also keeps each rate to the travel that its wire leaves. The wire diameter given is ignored.
  std::optional<Compensator> compensator = {};
};

/// The rate and free position that minimise the motor's torque and keep every sample within the
/// travel. The rate is zero if no spring helps. Throws Error for an invalid goal, or if a two-way
/// spring's travel cannot cover the duty. It makes some thousands of passes over the samples, and
/// more for a one-way spring.
[[nodiscard]] inline SpringEffect design_spring(const Duty& duty, const SpringGoal& goal) {
  const detail::AxisDuty& axis = detail::axis_of(duty, goal.coordinate);
  const detail::Check check{"spring on", axis.name};
  detail::check_positive(check, "max_rate", goal.max_rate);
  detail::check_positive(check, "travel", goal.travel);

  double max_rate = goal.max_rate;
  if (goal.compensator) {
    Compensator thickest = *goal.compensator;
    detail::check_groove(thickest);
    Coil& coil = thickest.coil;
    coil.wire_diameter =
        (1 - 1e-9) *
        std::min(coil.mean_diameter, thickest.free_arc * thickest.radius / coil.total_turns);
    max_rate = std::min(max_rate, compensator_rate(thickest));
  } else {
    check.finite("without a compensator, max_rate", goal.max_rate);
    check.finite("without a compensator, travel", goal.travel);
  }
  const auto travel_at = [&](double rate) {
    if (!goal.compensator) return goal.travel;
    const Compensator& c = *goal.compensator;
    return std::min(goal.travel, detail::travel_with(c, detail::wire_for(c, rate)));
  };

  // The search stays a little inside the travel, so that rounding never takes the result past it.
  const auto usable = [&](double rate) { return (1 - 1e-10) * travel_at(rate); };
  const bool peak = goal.objective == SpringObjective::peak;
  const Spring best = detail::SpringSearch(axis, goal.push, peak, max_rate, usable).run();
  return spring_effect(
      duty, {goal.coordinate, best.rate, best.free_position, goal.push, travel_at(best.rate)});
}

}  // namespace linkwork
