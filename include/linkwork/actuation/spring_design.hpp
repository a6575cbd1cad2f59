// The best spring for a duty.
#pragma once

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
  return spring_effect(duty, detail::design_spring_kernel(axis, goal));
}

}  // namespace linkwork
