// Arc tangent of every lane of a pack of doubles at once, or of one double.
#pragma once

#include <array>
#include <cmath>
#include <linkwork/math/detail/simd/select.hpp>
#include <linkwork/math/detail/spatial/vec3.hpp>
#include <numbers>

namespace linkwork::detail::inline LINKWORK_ISA {

/// atan2(s, c) in [-pi, pi], off by less than 1e-15. The pair must be finite and not both zero.
template <class P>
LINKWORK_INLINE P radians(const Angle<P>& angle) {
  LINKWORK_FUSE
  constexpr double pi = std::numbers::pi;
  P x = absolute(angle.c), y = absolute(angle.s);
  P low = lesser(x, y), high = greater(x, y);

  // Fold into the first octant, and measure from whichever of its edges is nearer.
  auto upper = low > (std::numbers::sqrt2 - 1) * high;
  P t = (upper ? low - high : low) / (upper ? low + high : high);

  // (atan(t) - t) / t^3 as a polynomial in t^2, interpolated at Chebyshev nodes.
  constexpr std::array k{-0.3333333333333333,  0.19999999999995513,  -0.1428571428466518,
                         0.11111111015146714,  -0.0909090457366906,  0.07692183087342026,
                         -0.06664509989818045, 0.058581362519061465, -0.05085383488842831,
                         0.03922974453661223,  -0.019174543572021332};
  P t2 = t * t, t4 = t2 * t2, t8 = t4 * t4;
  P series =
      (k[0] + k[1] * t2) + (k[2] + k[3] * t2) * t4 +
      t8 * ((k[4] + k[5] * t2) + (k[6] + k[7] * t2) * t4 + t8 * (k[8] + k[9] * t2 + k[10] * t4));
  P result = t + t * t2 * series + (upper ? as<P>(pi / 4) : P{});
  result = y > x ? pi / 2 - result : result;
  result = angle.c < 0 ? pi - result : result;
  return angle.s < 0 ? -result : result;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
