// Sine and cosine of an angle less a whole number of quarter turns.
#pragma once

#include <cstdint>
#include <linkwork/math/detail/spatial/vec3.hpp>
#include <numbers>

namespace linkwork::detail {

/// of_remainder(x, k) is the angle x - k pi/2, which must lie within pi/4 of zero.
///
/// pi/2 is split in two (Cody and Waite), the first part so short that its product with k is exact
/// while |x| < limit. The polynomials interpolate the tails of the Taylor series at Chebyshev
/// nodes, and their terms are paired for a short chain of dependent operations.
template <class T>
struct SineSeries;

template <>
struct SineSeries<double> {
  using Bits = std::uint64_t;
  static constexpr double limit = 1e6;

  template <class P>
  LINKWORK_INLINE static constexpr Angle<P> of_remainder(const P& x, const P& k) {
    const P r = opaque(opaque(x - k * 0x1.921fb544p+0) - k * 0x1.0b4611a626331p-34);
    const P r2 = r * r;
    const P r3 = r2 * r;
    const P r4 = r2 * r2;
    const P s3 = -0.16666666666666666 + r2 * 0.008333333333330936;
    const P s7 = -1.9841269836740532e-4 + r2 * 2.7557316093198404e-6;
    const P s11 = -2.5051129896450185e-8 + r2 * 1.5917988979397435e-10;
    const P c0 = 1.0 - 0.5 * r2;
    const P c4 = 0.041666666666666664 + r2 * -0.0013888888888887389;
    const P c8 = 2.48015872987544e-5 + r2 * -2.755731726587808e-7;
    const P c12 = 2.087614504941318e-9 + r2 * -1.138254464534925e-11;
    return {c0 + r4 * (c4 + r4 * (c8 + r4 * c12)), r + r3 * (s3 + r4 * (s7 + r4 * s11))};
  }
};

template <>
struct SineSeries<float> {
  using Bits = std::uint32_t;
  static constexpr float limit = 1e3F;

  template <class P>
  LINKWORK_INLINE static constexpr Angle<P> of_remainder(const P& x, const P& k) {
    const P r = opaque(opaque(x - k * 0x1.922p+0F) - k * -0x1.2aeef4p-18F);
    const P r2 = r * r;
    const P r4 = r2 * r2;
    const P s = (-1.666666466e-1F + r2 * 8.332747105e-3F) + r4 * -1.958763910e-4F;
    const P c = (4.166666465e-2F + r2 * -1.388830187e-3F) + r4 * 2.454768977e-5F;
    return {(1.0F - 0.5F * r2) + r4 * c, r + r * r2 * s};
  }
};

}  // namespace linkwork::detail
