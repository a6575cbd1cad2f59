// Periodic motions as Fourier series (Swevers and others, 1997), scaled to a robot's limits.
#pragma once

#include <linkwork/identification/detail/log_checks.hpp>
#include <linkwork/identification/excitation_types.hpp>

namespace linkwork::detail {

/// ExcitationOptions, checked and with every default filled in.
template <class T = double>
struct MotionLimits : ExcitationOptions {
  Eigen::VectorX<T> below, above;  // how far each coordinate may go from the start

  MotionLimits(const Model<>& model, const ExcitationOptions& options)
      : ExcitationOptions(options) {
    const int n = model.dof();
    if (n == 0) fail("the robot has no coordinate");
    if (!is_finite(duration + period) || period <= 0 || duration < 100 * period ||
        duration > 1e7 * period / n) {
      fail("the motion needs a period above zero, and from 100 to ", 10'000'000 / n,
           " samples, but has ", duration, " s in periods of ", period, " s");
    }
    const auto fill = [&](std::string_view name, Eigen::VectorX<T>& vector, double least,
                          const auto& usual) {
      if (vector.size() == 0)
        vector = Eigen::VectorX<T>::NullaryExpr(
            n, [&](Eigen::Index k) { return usual(static_cast<int>(k)); });
      if (vector.size() != n)
        fail(name, " has ", vector.size(), " numbers, but the robot has ", n, " coordinates");
      for (int k = 0; k < n; ++k) {
        if (!is_finite(vector[k]) || vector[k] < least)
          fail(name, " of '", model.coordinate_name(k), "' cannot be ", vector[k]);
      }
    };
    fill("the start", start, std::numeric_limits<double>::lowest(), [&](int k) {
      const Limits limits = model.limits(k);
      return is_finite(limits.lower + limits.upper) ? (limits.lower + limits.upper) / 2
                                                    : std::clamp(0.0, limits.lower, limits.upper);
    });
    fill("max_velocity", max_velocity, 0,
         [&](int k) { return std::min(model.limits(k).velocity / 2, slides(model, k) ? 0.4 : 2); });
    fill("max_acceleration", max_acceleration, 0, [&](int k) { return max_velocity[k] / 0.4; });

    below = above = start;
    for (int k = 0; k < n; ++k) {
      const auto [lower, upper, velocity, effort] = model.limits(k);
      if (start[k] < lower || start[k] > upper)
        fail("the start of '", model.coordinate_name(k), "' is outside its limits");
      const double reach = slides(model, k) ? 1 : std::numbers::pi;
      below[k] = std::min(0.9 * (start[k] - lower), reach);
      above[k] = std::min(0.9 * (upper - start[k]), reach);
      max_velocity[k] = std::min(max_velocity[k], velocity);
    }
  }
};

/// A row for each coordinate, with the weights of sin(k w t), then of cos(k w t) - 1, for k from 1.
using Harmonics = Eigen::MatrixXd;

/// Takes out of a row what would give it a velocity or an acceleration at the start.
template <class T = double>
void bring_to_rest(Harmonics& weights, int row) {
  const Eigen::Index count = weights.cols() / 2;
  const Eigen::RowVectorX<T> k =
      Eigen::RowVectorX<T>::LinSpaced(count, 1, static_cast<double>(count));
  auto sines = weights.row(row).head(count);
  auto cosines = weights.row(row).tail(count);
  sines -= sines.dot(k) / static_cast<double>(count) * k.cwiseInverse();
  cosines -= cosines.dot(k.cwiseAbs2()) / k.sum() * k.cwiseInverse();
}

/// One round in `steps` steps. Each coordinate goes to the given share of its tightest limit.
template <class T = double>
Excitation motion_of(const Harmonics& weights, const Eigen::VectorXd& shares,
                     const MotionLimits<>& limits, Eigen::Index steps) {
  const Eigen::Index n = weights.rows(), count = weights.cols() / 2;
  const double w = 2 * std::numbers::pi / limits.duration;
  const Eigen::MatrixX<T> zero = Eigen::MatrixX<T>::Zero(n, steps + 1);
  Excitation motion{Eigen::VectorX<T>::LinSpaced(steps + 1, 0, limits.duration), zero, zero, zero};
  for (Eigen::Index i = 1; i < steps; ++i) {
    for (Eigen::Index k = 0; k < count; ++k) {
      const double rate = static_cast<double>(k + 1) * w;
      const double s = std::sin(rate * motion.time[i]), c = std::cos(rate * motion.time[i]);
      const auto of_sine = weights.col(k), of_cosine = weights.col(count + k);
      motion.q.col(i) += s * of_sine + (c - 1) * of_cosine;
      motion.v.col(i) += rate * (c * of_sine - s * of_cosine);
      motion.a.col(i) -= rate * rate * (s * of_sine + c * of_cosine);
    }
  }
  for (Eigen::Index k = 0; k < n; ++k) {
    const auto room = [](double limit, double most) { return most > 0 ? limit / most : 1e30; };
    const double scale =
        (1 - 1e-6) * shares[k] *
        std::min({room(limits.above[k], motion.q.row(k).maxCoeff()),
                  room(limits.below[k], -motion.q.row(k).minCoeff()),
                  room(limits.max_velocity[k], motion.v.row(k).cwiseAbs().maxCoeff()),
                  room(limits.max_acceleration[k], motion.a.row(k).cwiseAbs().maxCoeff())});
    for (Eigen::MatrixX<T>* field : {&motion.q, &motion.v, &motion.a}) field->row(k) *= scale;
  }
  motion.q.colwise() += limits.start;
  return motion;
}

}  // namespace linkwork::detail
