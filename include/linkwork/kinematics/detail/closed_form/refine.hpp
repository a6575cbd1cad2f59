// Pulls a posture that nearly gives a pose onto it, by Levenberg-Marquardt.
#pragma once

#include <linkwork/kinematics/detail/closed_form/least_squares.hpp>
#include <optional>
#include <random>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The most that two singularities in a row make of rounding.
inline double near_miss(const SixAxisArm& arm) {
  return std::min(100 * std::sqrt(arm.tolerance), 0.03);
}

/// A posture whose pose is this near the one wanted may have a solution right beside it.
inline constexpr double nearby = 0.05;

struct NoLimits {
  void for_each_limit(const Six<double>& /*joints*/, const auto& /*visit*/) const {}
  static Limits range_around(int /*i*/, double position, double reach) {
    return {position - reach, position + reach};
  }
};

/// The errors of a posture are that of its pose and the amounts by which it passes `Limiter`'s
/// limits.
template <class Limiter>
class Refiner {
 public:
  /// All calls together take at most `steps` steps. `close_the_gap` gives up after `patience` tries
  /// in a row that gain next to nothing.
  Refiner(const SixAxisArm& arm, const Pose<double>& X_B6, const Limiter& limits, int steps,
          int patience = 8)
      : arm_(arm), X_B6_(X_B6), limits_(limits), steps_left_(steps), patience_(patience) {}

  /// Returns whether the joints now give the pose within the limits. It does not try if their error
  /// is more than `widest`.
  [[gnu::noinline]] bool close_the_gap(Six<double>& joints, double widest) {
    Point now = at(joints);
    if (now.size <= arm_.tolerance / 2) return true;
    if (!(now.size <= widest)) return false;
    // A small error that is left lies along a direction so flat that more damping would stall.
    double damping = std::min(1e-2, 10 * now.size) * now.size;
    const int last = std::max(0, steps_left_ - most_steps);
    for (int stalls = 0;
         steps_left_ > last && stalls < patience_ && now.size > 4 * arm_.rounding;) {
      // The way leads along a curved valley, so a step that climbs its side may come back down.
      Point next = advance(now, damping);
      if (now.size <= arm_.tolerance / 2 && !(next.size < now.size / 2)) break;
      for (int i = 0; i < 4 && next.size >= now.size; ++i)
        next = advance(next, std::max(damping, 1e-2 * next.size));
      damping *= next.size < now.size ? 0.1 : 8;
      if (next.size < now.size && next.size > now.size / 2)
        damping = std::min(damping, 10 * now.size * now.size);
      stalls = next.size < 0.99 * now.size ? 0 : stalls + 1;
      if (next.size < now.size) now = next;
    }
    joints = now.joints;
    return now.size <= arm_.tolerance;
  }

  /// Looks for any solution, with the steps that are left and `more_steps`, if a posture that was
  /// tried came near the pose.
  ///
  /// Between several singularities the error has long, nearly level valleys, in which a descent can
  /// end just short of zero. So this starts again and again around the best posture so far, at
  /// distances from a microradian to half a turn. Every call makes the same draws.
  [[gnu::noinline]] std::optional<Six<double>> search(int more_steps) {
    steps_left_ += more_steps;
    std::minstd_rand engine(draws_seed);
    const auto draw = [&](double low, double high) {
      return low + (high - low) * static_cast<double>(engine()) / std::minstd_rand::modulus;
    };
    for (; steps_left_ > 0 && best_size_ > arm_.tolerance && best_size_ <= nearby; --steps_left_) {
      const double reach = std::min(std::pow(10.0, draw(-6, 3)), std::numbers::pi);
      Six<double> start;
      for (int i = 0; i < 6; ++i) {
        const Limits range = limits_.range_around(i, best_[i], reach);
        start[i] = draw(range.lower, range.upper);
      }
      run_from(start, std::pow(10.0, draw(-7, -1)));
    }
    return best_size_ <= arm_.tolerance ? std::optional(best_) : std::nullopt;
  }

 private:
  static constexpr int most_steps = 50;  // of one `close_the_gap`
  static constexpr unsigned draws_seed = 123456789;

  struct Point {
    Six<double> joints, error;
    Six<Six<double>> J;
    double size;
  };

  /// Takes steps that are hardly damped, uphill too, until they settle or stop gaining.
  void run_from(const Six<double>& start, double damping_per_square) {
    Point now = at(start);
    double least = now.size;
    for (int stalls = 0; stalls < 6 && steps_left_ > 0 && now.size > arm_.tolerance;) {
      const double before = now.size;
      now = advance(now, damping_per_square * before * before);
      if (std::abs(now.size - before) < 1e-2 * before) return;
      stalls = now.size < 0.9 * least ? 0 : stalls + 1;
      least = std::min(least, now.size);
    }
  }

  /// Measures a posture, and remembers it if it is the best so far.
  Point at(const Six<double>& joints) {
    const auto [X, J] = arm_motion(arm_, joints);
    Vec3<double> v = X_B6_.p - X.p, dx = X_B6_.R.x - X.R.x, dy = X_B6_.R.y - X.R.y;
    Vec3<double> dz = X_B6_.R.z - X.R.z;
    Vec3<double> w = 0.5 * (cross(X.R.x, dx) + cross(X.R.y, dy) + cross(X.R.z, dz));
    double square = dot(v, v) + (dot(dx, dx) + dot(dy, dy) + dot(dz, dz)) / 2;
    limits_.for_each_limit(joints, [&](const Six<double>& /*weights*/, const Limits& room) {
      square += beyond(0, room) * beyond(0, room);
    });
    const double size = std::sqrt(square);
    if (size < best_size_) {
      best_ = joints;
      best_size_ = size;
    }
    return {joints, {v.x, v.y, v.z, w.x, w.y, w.z}, J, size};
  }

  Point advance(const Point& from, double damping) {
    --steps_left_;
    LeastSquares problem(damping);
    const auto& J = from.J;
    for (int k = 0; k < 6; ++k)
      problem.add({J[0][k], J[1][k], J[2][k], J[3][k], J[4][k], J[5][k]}, from.error[k]);
    Six<double> to = step_within(limits_, from.joints, problem, arm_.rounding);
    for (int i = 0; i < 6; ++i) to[i] += from.joints[i];
    return at(to);
  }

  const SixAxisArm& arm_;
  const Pose<double>& X_B6_;
  const Limiter& limits_;
  int steps_left_;
  int patience_;
  Six<double> best_{};
  double best_size_ = std::numeric_limits<double>::infinity();
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
