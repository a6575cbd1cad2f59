// What one spring does for a duty: the torque it saves, and where it does too much.
#pragma once

#include <linkwork/actuation/detail/overcompensation.hpp>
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

}  // namespace linkwork
