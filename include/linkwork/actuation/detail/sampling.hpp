// The checks on a motion, and where its samples go.
#pragma once

#include <algorithm>
#include <cmath>
#include <linkwork/actuation/detail/joint_map.hpp>
#include <linkwork/actuation/trajectory_types.hpp>
#include <linkwork/model/detail/validation.hpp>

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

inline constexpr double angle_step = whole_turn / 120;

/// The intervals from x to y in which no link turns against another by over angle_step.
template <class = void>
double steps_between(const TrajectorySample& x, const TrajectorySample& y, const JointMap& joints) {
  const double rate =
      std::max(joints.turn_rates(x.v).lpNorm<1>(), joints.turn_rates(y.v).lpNorm<1>());
  return y.interpolate ? std::ceil(rate * (y.time - x.time) / angle_step) : 0;
}

/// After some whole turns of the fastest joint, the others may all be back where they were but for
/// a small drift. One such period then stands for its neighbours, until the drift is angle_step.
struct Periods {
  double gaps = 0;        // between the periods that are sampled, or 0 if none is
  double steps = 0;       // in each
  double width = 0;       // of each, as a fraction of the path
  double v0 = 0, v1 = 0;  // the fastest joint's rates at the path's ends
  double count() const { return (gaps + 1) * steps; }
};

/// The periods from x to y, at constant acceleration, that take the fewest samples under `most`.
template <class Vector = SampleVector>
Periods periods_between(const TrajectorySample& x, const TrajectorySample& y,
                        const JointMap& joints, double most) {
  constexpr double fewest_gaps = 50, most_turns = 1e11;  // More turns round the angles too much.
  const Vector w0 = joints.turn_rates(x.v), w1 = joints.turn_rates(y.v), sum = w0 + w1;
  Periods best;
  Eigen::Index fastest = 0;
  const double time = y.time - x.time;
  const double turns = sum.cwiseAbs().maxCoeff(&fastest) * time / 2 / whole_turn;
  const double v0 = w0[fastest] / sum[fastest], v1 = 1 - v0;
  if (turns > most_turns || v0 * v1 < 0) return best;

  const Vector ratios = sum / sum[fastest];
  const double bend = (w0 - v0 * sum).template lpNorm<1>() * time;
  for (int n = 1; n * fewest_gaps < turns; ++n) {
    const double steps = std::ceil(n * ratios.template lpNorm<1>() * whole_turn / angle_step);
    if (fewest_gaps * steps > most) break;
    const double slip = (n * ratios.array() - (n * ratios.array()).round()).abs().sum();
    const double drift = 2 * std::max(v0, v1) * slip * turns / n * whole_turn + bend;
    const Periods periods{std::max(fewest_gaps, std::ceil(drift / angle_step)), steps, n / turns,
                          v0, v1};
    if (periods.count() < most) most = (best = periods).count();
  }
  return best;
}

/// Adds the periods' samples between x and y. Each is a true state of the motion, but its time is
/// stretched so that a period weighs as much as the part of the motion that it stands for.
inline void add_periods(Trajectory& result, const TrajectorySample& x, const TrajectorySample& y,
                        const Periods& periods) {
  const auto [gaps, steps, width, v0, v1] = periods;
  for (int k = 1; k < periods.count(); ++k) {
    const double period = std::floor(k / steps), part = k / steps - period, u = period / gaps;
    const double path = u * (2 * v0 + (v1 - v0) * u) * (1 - width) + part * width;
    const double v = std::sqrt(std::max(0.0, std::lerp(v0 * v0, v1 * v1, path)));
    result.push_back(sample_between(x, y, path / (v0 + v)));
    const double begin = std::max(0.0, period - 0.5), end = std::min(gaps, period + 0.5);
    result.back().time = std::lerp(x.time, y.time, std::lerp(begin, end, part) / gaps);
  }
}

/// The trajectory with more samples where it allows them, so that they come within angle_step of
/// every posture that it passes, whole turns aside.
template <class = void>
Trajectory refined(const Trajectory& trajectory, const JointMap& joints) {
  double room = 2'400'000;  // 20,000 turns
  Trajectory result{trajectory.front()};
  for (auto first = trajectory.begin(), last = first; ++last != trajectory.end(); first = last) {
    const auto continues = [&](auto y) { return y->interpolate && y->a == first->a; };
    double steps = steps_between(*first, *last, joints);
    for (; continues(last) && last + 1 != trajectory.end() && continues(last + 1); ++last)
      steps += steps_between(*last, last[1], joints);
    Check{"trajectory", "of the duty"}.finite("the angle that the joints turn", steps);

    const Periods periods = steps > room / 10
                                ? periods_between(*first, *last, joints, std::min(steps, room))
                                : Periods{};
    room -= periods.gaps > 0 ? periods.count()
                             : std::max(0.0, steps - static_cast<double>(last - first));
    if (room < 0) {
      fail("trajectory at ", first->time,
           " s: its joints make over 20,000 turns that do not repeat, "
           "which is too many to follow; split the move, or give it `steps`");
    }
    add_periods(result, *first, *last, periods);
    for (auto x = periods.gaps > 0 ? last : first; x != last; ++x) {
      if (x != first) result.push_back(*x);
      const double count = steps_between(*x, x[1], joints);
      for (int k = 1; k < count; ++k) result.push_back(sample_between(*x, x[1], k / count));
    }
    result.push_back(*last);
  }
  return result;
}

}  // namespace linkwork::detail
