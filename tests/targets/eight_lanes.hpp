// Included before anything else, this runs the packs of AVX-512 on any x86-64 processor. The
// compiler splits the wide vectors, and the few intrinsics that the library uses are written out.
#pragma once

#include <immintrin.h>

#include <cmath>
#include <linkwork/math/detail/strict.hpp>

#undef LINKWORK_SIMD_BYTES
#define LINKWORK_SIMD_BYTES 64

namespace linkwork::detail {

// Inside the library, these hide the global ones.
inline unsigned _mm512_test_epi32_mask(const __m512i& a, const __m512i& b) {
  const auto both = __v16si(a & b);
  unsigned mask = 0;
  for (int i = 0; i < 16; ++i) mask |= both[i] != 0 ? 1U << i : 0;
  return mask;
}

inline unsigned _mm512_test_epi64_mask(const __m512i& a, const __m512i& b) {
  unsigned mask = 0;
  for (int i = 0; i < 8; ++i) mask |= (a[i] & b[i]) != 0 ? 1U << i : 0;
  return mask;
}

inline __m512d _mm512_maskz_sqrt_pd(unsigned mask, __m512d x) {
  for (int i = 0; i < 8; ++i) x[i] = (mask >> i & 1) != 0 ? std::sqrt(x[i]) : 0;
  return x;
}

inline __m512d _mm512_maskz_loadu_pd(unsigned mask, const double* from) {
  __m512d x{};
  for (int i = 0; i < 8; ++i) x[i] = (mask >> i & 1) != 0 ? from[i] : 0;
  return x;
}

inline void _mm512_mask_storeu_pd(double* to, unsigned mask, const __m512d& x) {
  for (int i = 0; i < 8; ++i) {
    if ((mask >> i & 1) != 0) to[i] = x[i];
  }
}

}  // namespace linkwork::detail
