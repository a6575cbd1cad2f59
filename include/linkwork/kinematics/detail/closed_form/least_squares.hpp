// One damped least-squares step of six joints, within their limits.
#pragma once

#include <algorithm>
#include <linkwork/kinematics/detail/closed_form/arm.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// A damped least-squares problem in six unknowns. Gentleman's rotations keep it in the form
/// sum d_i (x_i + U_i . x - y_i)^2, with U strictly upper triangular. The normal equations would
/// lose the directions that matter here, in which the pose hardly changes.
class LeastSquares {
 public:
  explicit LeastSquares(double damping) { std::ranges::fill(d_.items, damping); }

  /// Adds the equation row . x = value, whose squared error counts `weight` times.
  void add(Six<double> row, double value, double weight = 1) {
    unroll<6>([&](int i) LINKWORK_LAMBDA {
      const double pivot = row[i], sum = d_[i] + weight * pivot * pivot;
      const double scale = 1 / sum, c = scale * d_[i], s = scale * weight * pivot;
      const auto rotate = [&](double& a, double& b) LINKWORK_LAMBDA {
        const double kept = c * a + s * b;
        b -= pivot * a;
        a = kept;
      };
      unroll<6>([&](int j) LINKWORK_LAMBDA {
        if (j > i) rotate(U_[i][j], row[j]);
      });
      rotate(y_[i], value);
      d_[i] = sum;
      weight *= c;
    });
  }

  /// Makes row . x = value hold, whatever the added equations say.
  void require(const Six<double>& row, double value) { add(row, value, 1e16); }

  Six<double> solution() const {
    Six<double> x = y_;
    unroll<6>([&](int done) LINKWORK_LAMBDA {
      const int j = 5 - done;
      for (int i = 0; i < j; ++i) x[i] -= U_[i][j] * x[j];
    });
    return x;
  }

 private:
  Six<Six<double>> U_{};
  Six<double> d_{}, y_{};
};

/// The step from `joints` that solves a problem as far as the limits allow. It goes up to the first
/// limit in its way, which then holds while the rest of the step is worked out again. A limit that
/// is passed by at most `rounding` is not in the way.
Six<double> step_within(const auto& limits, const Six<double>& joints, LeastSquares& problem,
                        double rounding) {
  // Locked joints come first, because holding them may take the step away from other limits.
  limits.for_each_limit(joints, [&](const Six<double>& weights, const Limits& room) {
    if (room.lower == room.upper) problem.require(weights, room.lower);
  });

  Six<double> step{};
  for (int pass = 0; pass < 6; ++pass) {
    const Six<double> aim = problem.solution();
    Six<double> first_weights{};
    double first_limit = 0, share = 1;  // of the way to the aim
    limits.for_each_limit(joints, [&](const Six<double>& weights, const Limits& room) {
      const double end = weighted_sum(weights, aim), excess = beyond(end, room);
      if (std::abs(excess) <= rounding) return;
      const double way = end - weighted_sum(weights, step);
      const double within = excess * way > excess * excess ? 1 - excess / way : 0;
      if (within >= share) return;
      share = within;
      first_weights = weights;
      first_limit = excess > 0 ? room.upper : room.lower;
    });
    if (share == 1) return aim;
    for (int i = 0; i < 6; ++i) step[i] += share * (aim[i] - step[i]);
    problem.require(first_weights, first_limit);
  }
  return step;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
