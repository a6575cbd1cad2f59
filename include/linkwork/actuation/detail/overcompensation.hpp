// Where a spring outweighs gravity.
#pragma once

#include <linkwork/actuation/detail/demand.hpp>
#include <linkwork/actuation/detail/drive_set.hpp>
#include <linkwork/actuation/spring_design_types.hpp>
#include <linkwork/actuation/springs.hpp>

namespace linkwork::detail {

/// Sorts the ranges, and joins those that none of the rising `positions` separates.
inline std::vector<PositionRange> merged_ranges(std::vector<PositionRange> ranges,
                                                const std::vector<double>& positions) {
  std::sort(ranges.begin(), ranges.end(), [](auto a, auto b) { return a.lower < b.lower; });
  const auto any_between = [&](double lower, double upper) {
    return lower < upper && *std::upper_bound(positions.begin(), positions.end(), lower) < upper;
  };
  std::vector<PositionRange> result;
  for (const PositionRange& range : ranges) {
    if (result.empty() || any_between(result.back().upper, range.lower)) result.push_back(range);
    result.back().upper = std::max(result.back().upper, range.upper);
  }
  return result;
}

/// Fills in `overcompensated` and `overcompensation` for the effect's spring.
inline void find_overcompensation(const AxisDuty& axis, SpringEffect& effect) {
  std::vector<PositionRange> ranges;
  bool in_range = false;
  axis.for_each_demand([&](const Demand& demand) {
    const double u = demand.position, torque = spring_torque(effect.spring, u);
    const double excess = sign(torque) * (torque - demand.gravity);
    if (excess > 0) {
      if (!in_range || !demand.joined) ranges.push_back({u, u});
      ranges.back() = {std::min(ranges.back().lower, u), std::max(ranges.back().upper, u)};
      effect.overcompensation = std::max(effect.overcompensation, excess);
    }
    in_range = excess > 0;
  });
  effect.overcompensated = merged_ranges(std::move(ranges), axis.positions());
}

}  // namespace linkwork::detail
