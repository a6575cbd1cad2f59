// Sampled trajectories for sizing and spring design. These are for set-up: they allocate and throw.
#pragma once

#include <linkwork/actuation/detail/sampling.hpp>

namespace linkwork {

/// The samples of a move from time 0, with a sample on each side of every edge between its phases,
/// where the peaks usually lie. Throws Error for an impossible move. O(n steps).
[[nodiscard]] inline Trajectory trajectory_of(const TrapezoidalMove& move) {
  detail::check_move(move);
  const double T = move.duration, ramp = move.ramp_time;
  const double speed = 1 / (T - ramp), acceleration = speed / ramp, ramp_length = speed * ramp / 2;

  // `along(u)` gives s, from 0 to 1 along the line, and its derivatives at the fraction u of a
  // phase.
  Trajectory trajectory;
  const auto phase = [&](double start, double end, int steps, const auto& along) {
    for (int k = 0; k <= steps; ++k) {
      const double u = static_cast<double>(k) / steps;
      const auto [s, ds, dds] = along(u);
      trajectory.push_back(
          detail::sample_along(move.from, move.to, std::lerp(start, end, u), s, ds, dds));
      trajectory.back().interpolate = move.steps == 0 && k > 0;
    }
  };
  using Along = std::array<double, 3>;
  const int ramp_steps = detail::steps_in_phase(move, speed * ramp);
  phase(0, ramp, ramp_steps, [&](double u) {
    return Along{ramp_length * u * u, speed * u, acceleration};
  });
  if (ramp < T - ramp) {
    phase(ramp, T - ramp, detail::steps_in_phase(move, 1 - speed * ramp), [&](double u) {
      return Along{std::lerp(ramp_length, 1 - ramp_length, u), speed, 0};
    });
  }
  phase(T - ramp, T, ramp_steps, [&](double u) {
    return Along{1 - ramp_length * (1 - u) * (1 - u), speed * (1 - u), -acceleration};
  });
  if (move.dwell > 0) phase(T, T + move.dwell, 1, [](double) { return Along{1, 0, 0}; });
  return trajectory;
}

/// Each posture held still for `time_each` [s], with nothing between them. Throws Error unless
/// that time is positive.
[[nodiscard]] inline Trajectory held_postures(const std::vector<SampleVector>& postures,
                                              double time_each = 1) {
  detail::check_positive_finite({"move", "held postures"}, "time", time_each);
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
