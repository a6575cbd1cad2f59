// What one spring does for a duty: the torque it saves, and where it does too much.
#pragma once

#include <algorithm>
#include <linkwork/actuation/sizing.hpp>

namespace linkwork {

/// Positions of a coordinate [rad].
struct PositionRange {
  double lower = 0;
  double upper = 0;
};

struct SpringEffect {
  Spring spring = {};
  DriveSizing before = {};  ///< Without the spring.
  DriveSizing after = {};
  double peak_saving = 0;  ///< The fraction of the peak torque saved. Negative if it costs.
  double rms_saving = 0;

  /// Where, with some payload, the spring outweighs gravity, so that a motor at rest works against
  /// it. The ranges rise, and their ends are positions of samples.
  std::vector<PositionRange> overcompensated = {};
  double overcompensation = 0;  ///< The most that the motor then holds [N m].
};

namespace detail {

/// Sorts the ranges, and joins those that no sample separates.
inline std::vector<PositionRange> merged_ranges(std::vector<PositionRange> ranges,
                                                const AxisDuty& axis) {
  std::sort(ranges.begin(), ranges.end(), [](auto a, auto b) { return a.lower < b.lower; });
  const auto any_between = [&](double lower, double upper) {
    return lower < upper &&
           std::any_of(axis.demands.begin(), axis.demands.end(),
                       [&](const Demand& d) { return lower < d.position && d.position < upper; });
  };
  std::vector<PositionRange> result;
  for (const PositionRange& range : ranges) {
    if (result.empty() || any_between(result.back().upper, range.lower)) result.push_back(range);
    result.back().upper = std::max(result.back().upper, range.upper);
  }
  return result;
}

}  // namespace detail

/// Compares the duty with and without the spring. Throws Error for an invalid spring.
/// O(samples) for each stretch that it overcompensates.
[[nodiscard]] inline SpringEffect spring_effect(const Duty& duty, const Spring& spring) {
  const detail::AxisDuty& axis = detail::axis_of(duty, spring.coordinate);
  detail::check_spring(axis.name, spring);
  SpringEffect effect{spring, detail::size_axis(axis, {}), detail::size_axis(axis, {spring})};
  const auto saving = [](double from, double to) { return from == to ? 0 : 1 - to / from; };
  effect.peak_saving = saving(effect.before.peak_torque, effect.after.peak_torque);
  effect.rms_saving = saving(effect.before.rms_torque, effect.after.rms_torque);

  std::vector<PositionRange> runs;
  bool in_run = false;
  for (const detail::Demand& demand : axis.demands) {
    const double u = demand.position, torque = spring_torque(spring, u);
    const double excess = detail::sign(torque) * (torque - demand.gravity);
    if (excess > 0) {
      if (!in_run || !demand.joined) runs.push_back({u, u});
      runs.back() = {std::min(runs.back().lower, u), std::max(runs.back().upper, u)};
      effect.overcompensation = std::max(effect.overcompensation, excess);
    }
    in_run = excess > 0;
  }
  effect.overcompensated = detail::merged_ranges(std::move(runs), axis);
  return effect;
}

}  // namespace linkwork
