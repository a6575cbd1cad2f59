// The best spring for a duty.
#pragma once

#include <linkwork/actuation/compensator.hpp>
#include <linkwork/actuation/detail/spring_search.hpp>
#include <linkwork/actuation/spring_effect.hpp>

namespace linkwork {

/// The spring whose rate and free position minimise the motor's torque and keep every sample within
/// the travel. Of springs with equal peaks it takes the one with the least RMS torque. The rate is
/// zero if no spring helps. Throws Error for an invalid goal, or if a two-way spring's travel
/// cannot cover the duty. It makes some thousands of passes over the samples, and more for a
/// one-way spring.
[[nodiscard]] inline SpringEffect design_spring(const Duty& duty, const SpringGoal& goal) {
  const detail::AxisDuty& axis = detail::axis_of(duty, goal.coordinate);
  const detail::Check check{"spring on", axis.name};
  detail::check_positive(check, "max_rate", goal.max_rate);
  detail::check_positive(check, "travel", goal.travel);

  double stiffest = std::numeric_limits<double>::infinity();
  if (goal.compensator) {
    Compensator thickest = *goal.compensator;
    detail::check_groove(thickest);
    Coil& coil = thickest.coil;
    coil.wire_diameter =
        (1 - 1e-9) *
        std::min(coil.mean_diameter, thickest.free_arc * thickest.radius / coil.total_turns);
    stiffest = compensator_rate(thickest);
  } else {
    check.finite("without a compensator, max_rate", goal.max_rate);
    check.finite("without a compensator, travel", goal.travel);
  }
  const auto travel_at = [&](double rate) {
    if (!goal.compensator) return goal.travel;
    const Compensator& c = *goal.compensator;
    return std::min(goal.travel, detail::travel_with(c, detail::wire_for(c, rate)));
  };

  // Trying without max_rate first keeps one that does not bind from having any effect at all.
  const auto search = [&](double max_rate) {
    return detail::SpringSearch(axis, goal.push, goal.objective, max_rate, travel_at).run();
  };
  Spring best = search(stiffest);
  if (best.rate > goal.max_rate) best = search(goal.max_rate);
  return spring_effect(
      duty, {goal.coordinate, best.rate, best.free_position, goal.push, travel_at(best.rate)});
}

}  // namespace linkwork
