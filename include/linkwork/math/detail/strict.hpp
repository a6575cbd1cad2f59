// Keeps floating-point arithmetic as it is written, whatever the compiler's flags.
//
// Flags that would delete the guards against NaN, or reorder sums, are refused. In case one goes
// unnoticed, the sines and the tests for NaN are also written with opaque().
#pragma once

#include <linkwork/math/detail/config.hpp>
#include <type_traits>

static_assert(sizeof(1.0) == sizeof(double),
              "linkwork cannot be built with -fsingle-precision-constant: it rounds the constants");
static_assert(std::is_same_v<decltype(1.0F * 2.0F), float>,
              "linkwork cannot be built with -ffp-eval-method=double or -ffp-eval-method=extended");

#if defined(LINKWORK_DETAIL_NO_FLAG_CHECKS)
// For the tests of opaque().
#elif defined(__FAST_MATH__)
#error \
    "linkwork cannot be built with -ffast-math, -Ofast or -ffp-model=fast: they delete NaN guards"
#elif defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "linkwork cannot be built with -ffinite-math-only: it deletes the NaN guards"
#elif defined(__ASSOCIATIVE_MATH__)
#error "linkwork cannot be built with -fassociative-math or -funsafe-math-optimizations"
#elif defined(__GNUC__)

namespace linkwork::detail {

[[gnu::error(
    "linkwork cannot be built with -fassociative-math, -funsafe-math-optimizations, -ffast-math or "
    "-ffp-model=fast: they reorder sums")]] void
refuse_reordered_sums();
[[gnu::error("linkwork cannot be built with -fno-honor-nans: it deletes the NaN guards")]] void
refuse_no_nans();
[[gnu::error("linkwork cannot be built with -fno-honor-infinities: limits can be infinite")]] void
refuse_no_infinities();

/// Clang and g++ 11 have no macro for these flags, so this asks the optimiser, which can know each
/// answer only under its flag. Nothing calls it, and each file has its own.
[[gnu::used]] static inline void check_flags(double x, double y) {
  if (__builtin_constant_p((x + 1) - x)) refuse_reordered_sums();
  if (__builtin_constant_p(__builtin_isnan(x + y))) refuse_no_nans();
  if (__builtin_constant_p(__builtin_isinf(x + y))) refuse_no_infinities();
}

}  // namespace linkwork::detail

#endif

namespace linkwork::detail {

#if defined(__GNUC__)
template <class T>
LINKWORK_INLINE void hide(T& x) {
  [[maybe_unused]] constexpr unsigned register_bytes =
      LINKWORK_SIMD_BYTES > 16 ? LINKWORK_SIMD_BYTES : 16;
  if constexpr (std::is_integral_v<T>) {
    asm("" : "+r"(x));
#if defined(__SSE2_MATH__)
  } else if constexpr (sizeof x <= register_bytes && !std::is_same_v<T, long double>) {
    asm("" : "+v"(x));
#elif defined(__aarch64__)
  } else if constexpr (!std::is_same_v<T, long double>) {
    asm("" : "+w"(x));
#endif
  } else {
    asm("" : "+m"(x));
  }
}
#endif

/// Returns x, but hides from the optimiser how it was computed, so that no algebra reaches across.
/// In a register it costs no instruction. Scalars of class type pass as they are.
template <class T>
LINKWORK_INLINE constexpr T opaque(T x) {
#if defined(__GNUC__)
  if constexpr (!std::is_class_v<T>) {
    if (!std::is_constant_evaluated()) hide(x);
  }
#endif
  return x;
}

}  // namespace linkwork::detail
