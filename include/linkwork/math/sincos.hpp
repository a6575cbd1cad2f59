// Sine and cosine of every lane of a pack at once.
#pragma once

#include <cmath>
#include <linkwork/math/pack.hpp>
#include <linkwork/math/sine_series.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The standard library's, or the scalar's own.
template <class T>
Angle<T> sincos(const T& x) {
  if constexpr (std::is_class_v<T>) {
    using S = decltype(x.value);
    return {S(cos(x.value)), S(sin(x.value))};
  } else {
    return {std::cos(x), std::sin(x)};
  }
}

#if LINKWORK_SIMD_BYTES > 0

template <class T>
[[gnu::cold, gnu::noinline]] Angle<Pack<T>> sincos_by_lane(Pack<T> x) {
  return {gather<T>([&](int i) { return std::cos(x[i]); }),
          gather<T>([&](int i) { return std::sin(x[i]); })};
}

/// Off by less than 1.5 epsilon. Huge and non-finite angles go to the standard library.
template <SimdVector P>
LINKWORK_INLINE Angle<P> sincos(const P& x) {
  using T = std::remove_cvref_t<decltype(x[0])>;
  using Bits [[gnu::vector_size(sizeof(P))]] = typename SineSeries<T>::Bits;
  constexpr T limit = SineSeries<T>::limit;
  if (!all(x * x < limit * limit)) [[unlikely]] {
    Angle<P> angle = sincos_by_lane<T>(x);
    return {angle.c, angle.s};
  }

  // Adding 1.5 / epsilon rounds to a whole number of quarter turns and leaves it in the low bits.
  constexpr T shift = T(1.5) / std::numeric_limits<T>::epsilon();
  const P shifted = x * T(2 / std::numbers::pi) + shift;
  auto [c, s] = SineSeries<T>::of_remainder(x, shifted - shift);

  // Bit 0 of the count swaps sine and cosine, and bit 1 changes the sign.
  constexpr int top = 8 * sizeof(T) - 1;
  auto quarters = Bits(shifted);
  const Bits swap = (Bits(c) ^ Bits(s)) & -(quarters & 1);
  return {P(Bits(c) ^ ((quarters + 1) >> 1 << top) ^ swap),
          P(Bits(s) ^ (quarters >> 1 << top) ^ swap)};
}

#endif

}  // namespace linkwork::detail::inline LINKWORK_ISA
