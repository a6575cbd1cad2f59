// Whether each motor is large enough for a duty.
#pragma once

#include <linkwork/actuation/detail/size_axis.hpp>
#include <linkwork/actuation/duty.hpp>

namespace linkwork {

/// The sizing of each coordinate's motor, with the springs' help. Peaks are those of the samples.
/// Throws Error for the springs of another robot. O(samples (n + springs)).
[[nodiscard]] inline std::vector<DriveSizing> size_drives(const Duty& duty,
                                                          const Springs& springs = {}) {
  const detail::Work& work = detail::Access::tables(duty);
  const detail::SpringSet& set = detail::Access::tables(springs);
  if (!set.list.empty()) set.owner.check("the springs", work.owner);
  std::vector<DriveSizing> result;
  for (const detail::AxisDuty& axis : work.axes) {
    std::vector<Spring> own = set.list;
    std::erase_if(own, [&](const Spring& s) { return s.coordinate != std::ssize(result); });
    result.push_back(detail::size_axis(axis, own));
  }
  return result;
}

}  // namespace linkwork
