// Sampled trajectories for sizing and spring design. These are for set-up: they allocate and throw.
#pragma once

#include <linkwork/actuation/detail/sampling.hpp>

namespace linkwork {

/// The samples of a move from time 0, with a sample on each side of every edge between its phases,
/// where the peaks usually lie. Throws Error for an impossible move. O(n steps).
[[nodiscard]] inline Trajectory trajectory_of(const TrapezoidalMove& move) {
  detail::check_move(move);
  return detail::trajectory_of_kernel(move);
}

/// Each posture held still for `time_each` [s], with nothing between them. Throws Error unless
/// that time is positive.
[[nodiscard]] inline Trajectory held_postures(const std::vector<SampleVector>& postures,
                                              double time_each = 1) {
  detail::Check{"move", "held postures"}.positive_finite("time", time_each);
  Trajectory trajectory;
  double time = 0;
  for (const SampleVector& q : postures) {
    trajectory.push_back(detail::sample_along(q, q, time, 1, 0, 0));
    time += time_each;
    trajectory.push_back(detail::sample_along(q, q, time, 1, 0, 0));
  }
  return trajectory;
}

}  // namespace linkwork
