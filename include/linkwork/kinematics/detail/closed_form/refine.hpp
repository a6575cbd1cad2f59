// Pulls a posture that nearly gives a pose onto it, by Levenberg-Marquardt.
#pragma once

#include <algorithm>
#include <linkwork/kinematics/detail/closed_form/arm.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The most that two singularities in a row make of rounding.
inline double near_miss(const SixAxisArm& arm) {
  return std::min(100 * std::sqrt(arm.tolerance), 0.03);
}

/// A damped least-squares problem in six unknowns, kept triangular by Givens rotations. The normal
/// equations would lose the directions that matter here, in which the pose hardly changes.
class LeastSquares {
 public:
  explicit LeastSquares(double damping) {
    for (int i = 0; i < 6; ++i) R_[i][i] = std::sqrt(damping);
  }

  /// Adds the equation row . x = value.
  void add(Six<double> row, double value) {
    unroll<6>([&](int i) LINKWORK_LAMBDA {
      const double length = std::sqrt(R_[i][i] * R_[i][i] + row[i] * row[i]);
      const double scale = 1 / length, c = scale * R_[i][i], s = scale * row[i];
      const auto rotate = [&](double& a, double& b) {
        b = c * b - s * std::exchange(a, c * a + s * b);
      };
      for (int j = i + 1; j < 6; ++j) rotate(R_[i][j], row[j]);
      rotate(y_[i], value);
      R_[i][i] = length;
    });
  }

  Six<double> solution() const {
    Six<double> x{};
    for (int i = 5; i >= 0; --i) x[i] = (y_[i] - weighted_sum(R_[i], x)) / R_[i][i];
    return x;
  }

 private:
  Six<Six<double>> R_{};
  Six<double> y_{};
};

struct NoLimits {
  void for_each_excess(const Six<double>& /*joints*/, const auto& /*visit*/) const {}
};

/// The errors of a posture are that of its pose and the amounts by which it passes `Limiter`'s
/// limits.
template <class Limiter>
class Refiner {
 public:
  /// All calls together take at most `steps` steps. Each gives up after `patience` tries in a row
  /// that gain next to nothing.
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

 private:
  static constexpr int most_steps = 50;  // of one call

  struct Point {
    Six<double> joints, error;
    Six<Six<double>> J;
    double size;
  };

  Point at(const Six<double>& joints) const {
    const auto [X, J] = arm_motion(arm_, joints);
    Vec3<double> v = X_B6_.p - X.p, dx = X_B6_.R.x - X.R.x, dy = X_B6_.R.y - X.R.y;
    Vec3<double> dz = X_B6_.R.z - X.R.z;
    Vec3<double> w = 0.5 * (cross(X.R.x, dx) + cross(X.R.y, dy) + cross(X.R.z, dz));
    double square = dot(v, v) + (dot(dx, dx) + dot(dy, dy) + dot(dz, dz)) / 2;
    limits_.for_each_excess(
        joints, [&](const Six<double>& /*weights*/, double excess) { square += excess * excess; });
    return {joints, {v.x, v.y, v.z, w.x, w.y, w.z}, J, std::sqrt(square)};
  }

  Point advance(const Point& from, double damping) {
    --steps_left_;
    LeastSquares step(damping);
    const auto& J = from.J;
    for (int k = 0; k < 6; ++k)
      step.add({J[0][k], J[1][k], J[2][k], J[3][k], J[4][k], J[5][k]}, from.error[k]);

    // A limit that the step would pass joins the errors, and the step is worked out again.
    Six<double> to = from.joints;
    for (int pass = 0; pass < 3; ++pass) {
      bool passed = pass == 0;
      limits_.for_each_excess(to, [&](const Six<double>& weights, double excess) {
        passed = true;
        step.add(weights, weighted_sum(weights, to) - weighted_sum(weights, from.joints) - excess);
      });
      if (!passed) break;
      to = step.solution();
      for (int i = 0; i < 6; ++i) to[i] += from.joints[i];
    }
    return at(to);
  }

  const SixAxisArm& arm_;
  const Pose<double>& X_B6_;
  const Limiter& limits_;
  int steps_left_;
  int patience_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
