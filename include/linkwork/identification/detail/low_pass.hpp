// Filters and differences of evenly spaced samples.
#pragma once

#include <Eigen/Core>
#include <cmath>
#include <numbers>

namespace linkwork::detail {

/// Butterworth's filter of the fourth order, run both ways so that it delays nothing. The cutoff is
/// in cycles per sample. Each end is continued by its reflection through the last point.
template <class T = double>
Eigen::VectorXd low_pass(const Eigen::VectorXd& x, double cutoff) {
  constexpr double pi = std::numbers::pi;
  const Eigen::Index n = x.size(), pad = std::min(n - 1, static_cast<Eigen::Index>(3 / cutoff));
  Eigen::VectorX<T> y(n + 2 * pad);
  y.segment(pad, n) = x;
  for (Eigen::Index i = 1; i <= pad; ++i) {
    y[pad - i] = 2 * x[0] - x[i];
    y[pad + n - 1 + i] = 2 * x[n - 1] - x[n - 1 - i];
  }

  // Each section is a pair of trapezoidal integrators, which stay exact at very low cutoffs.
  const double g = std::tan(pi * cutoff);
  for (int pass = 0; pass < 2; ++pass, y.reverseInPlace()) {
    for (const double damping : {2 * std::cos(pi / 8), 2 * std::cos(3 * pi / 8)}) {
      const double gain = 1 / (1 + g * (g + damping));
      double slope = 0, level = y[0];
      for (double& sample : y) {
        const double rate = gain * (slope + g * (sample - level));
        sample = level + g * rate;
        slope = 2 * rate - slope;
        level = 2 * sample - level;
      }
    }
  }
  return y.segment(pad, n);
}

/// Central differences, of the fourth order away from the ends.
template <class T = double>
Eigen::VectorXd slope_of(const Eigen::VectorXd& x, double step) {
  const Eigen::Index n = x.size();
  Eigen::VectorX<T> slope(n);
  for (Eigen::Index i = 0; i < n; ++i) {
    const Eigen::Index before = i - (i > 0 ? 1 : 0), after = i + (i + 1 < n ? 1 : 0);
    slope[i] = (x[after] - x[before]) / (static_cast<double>(after - before) * step);
    if (i >= 2 && i + 2 < n) slope[i] = (4 * slope[i] - (x[i + 2] - x[i - 2]) / (4 * step)) / 3;
  }
  return slope;
}

}  // namespace linkwork::detail
