// A bounded search around the circle.
#pragma once

#include <algorithm>
#include <cmath>
#include <linkwork/math/detail/unroll.hpp>
#include <numbers>
#include <tuple>
#include <utility>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The angle nearest `start` at which `cost` is zero, or failing that the one where it is least.
inline double nearest_zero(double start, const auto& cost) {
  constexpr int samples = 32;  // to each side
  constexpr double spacing = std::numbers::pi / samples;
  const auto edge = [&](double outside, double inside) {
    for (int i = 0; i < 46; ++i) {
      const double middle = (outside + inside) / 2;
      (cost(middle) > 0 ? outside : inside) = middle;
    }
    return inside;
  };
  // Golden section, for a window that lies between two samples.
  const auto dip = [&](double low, double best, double high, double least) {
    for (int i = 0; i < 56 && least > 0; ++i) {
      const bool above = high - best > best - low;
      const double next = best + 0.381966 * ((above ? high : low) - best), value = cost(next);
      if (value < least) {
        (above ? low : high) = std::exchange(best, next);
        least = value;
      } else {
        (above ? high : low) = next;
      }
    }
    return std::pair{best, least};
  };

  double best = start, least = cost(start);
  Array<double, 2> here{least, least}, behind{cost(start + spacing), cost(start - spacing)};
  for (int k = 0, dips = 0; k <= samples && least > 0; ++k) {
    for (int side = 0; side < 2; ++side) {
      const double step = side == 0 ? -spacing : spacing, x = start + k * step;
      const double ahead = cost(x + step);
      std::pair found{x, here[side]};
      if (ahead == 0) {
        found = {x + step, 0};
      } else if (here[side] < std::max(ahead, behind[side]) * (1 - 1e-9) &&
                 here[side] <= std::min(ahead, behind[side]) && dips++ < 8) {
        found = dip(x - spacing, x, x + spacing, here[side]);
      }
      if (found.second == 0) found.first = edge(k == 0 ? x : x - step, found.first);
      const bool nearer =
          found.second == 0 && std::abs(found.first - start) < std::abs(best - start);
      if (found.second < least * (1 - 1e-9) || nearer) std::tie(best, least) = found;
      behind[side] = std::exchange(here[side], ahead);
    }
  }
  return best;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
