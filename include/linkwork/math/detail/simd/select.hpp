// Comparisons and roots without branches, the same for a double and for a pack of them.
#pragma once

#include <cmath>
#include <cstdint>
#include <linkwork/math/detail/simd/pack.hpp>
#include <linkwork/math/detail/spatial/vec3.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The smaller, or b if a is NaN.
template <class T>
LINKWORK_INLINE T lesser(const T& a, const T& b) {
  return a < b ? a : b;
}

/// The larger, or b if a is NaN.
template <class T>
LINKWORK_INLINE T greater(const T& a, const T& b) {
  return a > b ? a : b;
}

/// x brought into a range. NaN, as from 0 / 0, gives `low`.
template <class T>
LINKWORK_INLINE T clamp(const T& x, double low, double high) {
  return lesser(greater(x, as<T>(low)), as<T>(high));
}

/// x, negated where the sign bit of `sign` is set. Zeros have a sign too.
template <class T>
LINKWORK_INLINE T times_sign(const T& x, const T& sign) {
  if constexpr (SimdVector<T>) {
    using Bits = decltype(x < sign);
    return T(Bits(x) ^ (Bits(sign) & std::numeric_limits<std::int64_t>::min()));
  } else {
    // g++ would flip the bit instead, and stall on a wide load if x has just been spilt.
    return x * opaque(std::copysign(1.0, sign));
  }
}

template <class P>
LINKWORK_INLINE P absolute(const P& x) {
  return greater(x, -x);
}

template <class P>
LINKWORK_INLINE P square_root(const P& x) {
  if constexpr (!SimdVector<P>) {
    return std::sqrt(x);
  } else {
#if LINKWORK_SIMD_BYTES == 64
    return _mm512_maskz_sqrt_pd(0xff, x);
#elif LINKWORK_SIMD_BYTES == 32
    return _mm256_sqrt_pd(x);
#elif LINKWORK_SIMD_BYTES == 16 && defined(__SSE2__)
    return _mm_sqrt_pd(x);
#else
    return gather<double>([&](int i) LINKWORK_LAMBDA { return std::sqrt(x[i]); });
#endif
  }
}

template <class Mask, class T>
LINKWORK_INLINE Vec3<T> select(const Mask& mask, const Vec3<T>& a, const Vec3<T>& b) {
  return {mask ? a.x : b.x, mask ? a.y : b.y, mask ? a.z : b.z};
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
