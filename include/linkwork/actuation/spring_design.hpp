// What a spring does for a duty, and the best spring for it.
#pragma once

#include <linkwork/actuation/detail/overcompensation.hpp>
#include <linkwork/actuation/detail/spring_search.hpp>
#include <linkwork/actuation/sizing.hpp>

namespace linkwork {

/// The sizing of a coordinate's motor for a duty, with and without a spring on it. Throws Error for
/// an invalid spring. O(samples log samples).
[[nodiscard]] inline SpringEffect spring_effect(const Duty& duty, const Spring& spring) {
  const detail::AxisDuty& axis = detail::axis_of(duty, spring.coordinate);
  detail::check_spring(axis.name, spring);
  SpringEffect effect{spring, detail::size_axis(axis, {}), detail::size_axis(axis, {spring})};
  const auto saving = [](double from, double to) { return from == to ? 0 : 1 - to / from; };
  effect.peak_saving = saving(effect.before.peak_torque, effect.after.peak_torque);
  effect.rms_saving = saving(effect.before.rms_torque, effect.after.rms_torque);
  detail::find_overcompensation(axis, effect);
  return effect;
}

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
