// The minimum of a function of one variable.
#pragma once

#include <functional>
#include <numbers>

namespace linkwork::detail {

struct Minimum {
  double at = 0;
  double value = 0;
};

/// The minimum of a convex function on [low, high], to `tolerance` times its distance from `low`,
/// or else as far as `steps` go. Of two values within `tie`, the lower argument wins.
inline Minimum golden_section(double low, double high, double tolerance, int steps, double tie,
                              const std::function<double(double)>& f) {
  constexpr double shrink = std::numbers::phi - 1;
  const auto probe = [&](double x) { return Minimum{x, f(x)}; };
  double a = low, b = high;
  Minimum left = probe(b - shrink * (b - a)), right = probe(a + shrink * (b - a));
  for (int step = 0; step < steps && b - a > tolerance * (b - low); ++step) {
    if (left.value <= right.value + tie) {
      b = right.at;
      right = left;
      left = probe(b - shrink * (b - a));
    } else {
      a = left.at;
      left = right;
      right = probe(a + shrink * (b - a));
    }
  }
  Minimum best = probe(low);
  for (const Minimum& other : {left, right, probe(high)}) {
    if (other.value + tie < best.value) best = other;
  }
  return best;
}

}  // namespace linkwork::detail
