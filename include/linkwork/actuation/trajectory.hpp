// Sampled trajectories for sizing and spring design. These are for set-up: they allocate and throw.
#pragma once

#include <linkwork/actuation/checks.hpp>
#include <linkwork/math/eigen.hpp>
#include <vector>

namespace linkwork {

/// One number for each coordinate, on the heap. Any Eigen column converts to it.
using SampleVector = Eigen::Matrix<double, Dynamic, 1, Eigen::DontAlign>;

struct TrajectorySample {
  double time = 0;  ///< [s]
  SampleVector q = {};
  SampleVector v = {};
  SampleVector a = {};
};

/// Samples in order of time, at any spacing. Two at the same time are the two sides of a jump.
using Trajectory = std::vector<TrajectorySample>;

/// From rest to rest along a straight line in the coordinates: speed up, cruise, slow down, wait.
struct TrapezoidalMove {
  SampleVector from = {};
  SampleVector to = {};
  double duration = 0;   ///< Of the move, without the dwell [s].
  double ramp_time = 0;  ///< Of each ramp, at most half the duration [s].
  double dwell = 0;      ///< The rest at the end, which counts towards RMS torque [s].
  int steps = 50;        ///< Intervals between samples in each ramp and in the cruise.
};

namespace detail {

inline void check_move(const TrapezoidalMove& move) {
  const Check check{"move", "trapezoidal"};
  if (move.from.size() != move.to.size()) {
    check.refuse("from has ", move.from.size(), " coordinates, but to has ", move.to.size());
  }
  for (Eigen::Index i = 0; i < move.from.size(); ++i) {
    check.finite("from", move.from[i]);
    check.finite("to", move.to[i]);
  }
  check_positive_finite(check, "duration", move.duration);
  check_positive(check, "ramp time", move.ramp_time);
  if (2 * move.ramp_time > move.duration) {
    check.refuse("two ramps of ", move.ramp_time, " s do not fit in ", move.duration, " s");
  }
  check.not_negative("dwell", move.dwell);
  check_positive(check, "steps", move.steps);
}

/// The sample at s along the line from `from` to `to`, with the first two derivatives of s.
inline TrajectorySample sample_along(const SampleVector& from, const SampleVector& to, double time,
                                     double s, double ds, double dds) {
  TrajectorySample sample{time, from, from, from};
  for (Eigen::Index i = 0; i < from.size(); ++i) {
    const double span = to[i] - from[i];
    sample.q[i] = s == 1 ? to[i] : from[i] + s * span;
    sample.v[i] = ds * span;
    sample.a[i] = dds * span;
  }
  return sample;
}

}  // namespace detail

/// The move from time 0, with a sample on each side of every edge between its phases, where the
/// peaks usually lie. Throws Error for an impossible move. O(n steps).
[[nodiscard]] inline Trajectory trajectory_of(const TrapezoidalMove& move) {
  detail::check_move(move);
  const double T = move.duration, ramp = move.ramp_time;
  const double speed = 1 / (T - ramp), acceleration = speed / ramp;

  Trajectory trajectory;
  const auto add = [&](double t, double s, double ds, double dds) {
    trajectory.push_back(detail::sample_along(move.from, move.to, t, s, ds, dds));
  };
  const auto phase = [&](double start, double end, const auto& at) {
    if (start == end) return;
    for (int k = 0; k < move.steps; ++k) at(start + (end - start) * k / move.steps);
    at(end);
  };
  phase(0, ramp,
        [&](double t) { add(t, acceleration * t * t / 2, acceleration * t, acceleration); });
  phase(ramp, T - ramp, [&](double t) { add(t, speed * (t - ramp / 2), speed, 0); });
  phase(T - ramp, T, [&](double t) {
    add(t, 1 - acceleration * (T - t) * (T - t) / 2, acceleration * (T - t), -acceleration);
  });
  if (move.dwell > 0) {
    for (const double t : {T, T + move.dwell}) add(t, 1, 0, 0);
  }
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
