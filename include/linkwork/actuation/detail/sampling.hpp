// The checks on a motion, and where its samples go.
#pragma once

#include <algorithm>
#include <cmath>
#include <linkwork/actuation/detail/joint_map.hpp>
#include <linkwork/actuation/trajectory_types.hpp>
#include <linkwork/model/detail/validation.hpp>
#include <numbers>
#include <numeric>

namespace linkwork::detail {

inline void check_move(const TrapezoidalMove& move) {
  const Check check{"move", "trapezoidal"};
  if (move.from.size() != move.to.size()) {
    check.refuse("from has ", move.from.size(), " coordinates, but to has ", move.to.size());
  }
  for (Eigen::Index i = 0; i < move.from.size(); ++i) {
    check.finite("from", move.from[i]);
    check.finite("to", move.to[i]);
  }
  check.positive_finite("duration", move.duration);
  check.positive("ramp time", move.ramp_time);
  if (2 * move.ramp_time > move.duration) {
    check.refuse("two ramps of ", move.ramp_time, " s do not fit in ", move.duration, " s");
  }
  check.not_negative("dwell", move.dwell);
  check.not_negative("steps", move.steps);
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

inline void check_trajectory(const Trajectory& trajectory, int dof) {
  for (std::size_t k = 0; k < trajectory.size(); ++k) {
    const std::string index = text(k);
    const Check check{"trajectory sample", index};
    const TrajectorySample& sample = trajectory[k];
    check.finite("time", sample.time);
    if (k > 0 && sample.time < trajectory[k - 1].time) {
      check.refuse("time goes back from ", trajectory[k - 1].time, " to ", sample.time);
    }
    for (const auto& [name, x] : {std::pair{"q", &sample.q}, {"v", &sample.v}, {"a", &sample.a}}) {
      if (x->size() != dof) check.refuse(name, " has ", x->size(), " coordinates, not ", dof);
      for (int i = 0; i < dof; ++i) check.finite(name, (*x)[i]);
    }
  }
  if (trajectory.empty() || trajectory.back().time == trajectory.front().time) {
    fail("a trajectory must take time, but its ", trajectory.size(),
         " samples span none; held_postures makes one from postures");
  }
}

/// The number of intervals in a phase that lasts `fraction` of the time that the whole move would
/// take at its top speed. No model is known here, so the default is only a first pass for
/// `refined`.
inline int steps_in_phase(const TrapezoidalMove& move, double fraction) {
  if (move.steps > 0) return move.steps;
  constexpr double step = 0.1, fewest = 50, most = 10'000;
  double steps = fewest;
  for (Eigen::Index i = 0; i < move.from.size(); ++i) {
    steps = std::max(steps, std::ceil(fraction * std::abs(move.to[i] - move.from[i]) / step));
  }
  return static_cast<int>(std::min(steps, most));
}

inline Trajectory trajectory_of_kernel(const TrapezoidalMove& move) {
  const double T = move.duration, ramp = move.ramp_time;
  const double speed = 1 / (T - ramp), acceleration = speed / ramp, ramp_length = speed * ramp / 2;

  // `along(u)` gives s, from 0 to 1 along the line, and its derivatives at a phase's fraction u.
  Trajectory trajectory;
  const auto phase = [&](double start, double end, int steps, const auto& along) {
    for (int k = 0; k <= steps; ++k) {
      const double u = static_cast<double>(k) / steps;
      const auto [s, ds, dds] = along(u);
      trajectory.push_back(sample_along(move.from, move.to, std::lerp(start, end, u), s, ds, dds));
      trajectory.back().interpolate = move.steps == 0 && k > 0;
    }
  };
  using Along = std::array<double, 3>;
  const int ramp_steps = steps_in_phase(move, speed * ramp);
  phase(0, ramp, ramp_steps, [&](double u) {
    return Along{ramp_length * u * u, speed * u, acceleration};
  });
  if (ramp < T - ramp) {
    phase(ramp, T - ramp, steps_in_phase(move, 1 - speed * ramp), [&](double u) {
      return Along{std::lerp(ramp_length, 1 - ramp_length, u), speed, 0};
    });
  }
  phase(T - ramp, T, ramp_steps, [&](double u) {
    return Along{1 - ramp_length * (1 - u) * (1 - u), speed * (1 - u), -acceleration};
  });
  if (move.dwell > 0) phase(T, T + move.dwell, 1, [](double) { return Along{1, 0, 0}; });
  return trajectory;
}

/// The sample at the fraction u of the time from x to y, exact if the acceleration is constant.
inline TrajectorySample sample_between(const TrajectorySample& x, const TrajectorySample& y,
                                       double u) {
  TrajectorySample sample = y;
  sample.time = std::lerp(x.time, y.time, u);
  const double bow = u * (1 - u) * (y.time - x.time) / 2;
  for (Eigen::Index i = 0; i < y.q.size(); ++i) {
    sample.q[i] = std::lerp(x.q[i], y.q[i], u) + bow * (x.v[i] - y.v[i]);
    sample.v[i] = std::lerp(x.v[i], y.v[i], u);
    sample.a[i] = std::lerp(x.a[i], y.a[i], u);
  }
  return sample;
}

/// The trajectory with more samples where it allows them, so that no link turns by over 3 degrees
/// from one to the next. A motion too long for that gets a fixed number, at irregular times that
/// cannot fall in step with its turns.
inline Trajectory refined(const Trajectory& trajectory, const JointMap& joints) {
  constexpr double step = std::numbers::pi / 60, most = 250'000;
  std::vector<double> steps(trajectory.size());
  for (std::size_t k = 1; k < trajectory.size(); ++k) {
    const TrajectorySample &x = trajectory[k - 1], &y = trajectory[k];
    if (!y.interpolate) continue;
    steps[k] = std::max(joints.turn_rate(x.v), joints.turn_rate(y.v)) * (y.time - x.time) / step;
  }
  const double wanted = std::accumulate(steps.begin(), steps.end(), 0.0);
  Check{"trajectory", "of the duty"}.finite("the angle that the joints turn", wanted);
  const bool thinned = wanted > most;

  Trajectory result;
  for (std::size_t k = 0; k < trajectory.size(); ++k) {
    const int count = static_cast<int>(std::ceil(thinned ? steps[k] / wanted * most : steps[k]));
    // The given samples could be in step too, so only those at the edges of a phase then stay.
    const bool inner = count > 0 && k + 1 < trajectory.size() && trajectory[k + 1].interpolate;
    const bool replaced = thinned && inner;
    for (int j = 1; j < (replaced ? count + 1 : count); ++j) {
      const auto n = static_cast<double>(result.size());
      const double early = thinned ? std::fmod(n * n * std::numbers::phi, 1.0) : 0;
      result.push_back(sample_between(trajectory[k - 1], trajectory[k], (j - early) / count));
    }
    if (!replaced) result.push_back(trajectory[k]);
  }
  return result;
}

}  // namespace linkwork::detail
