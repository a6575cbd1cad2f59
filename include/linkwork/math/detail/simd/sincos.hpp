// Sine and cosine of every lane of a pack at once.
#pragma once

#include <cmath>
#include <linkwork/math/detail/simd/pack.hpp>
#include <linkwork/math/detail/simd/sine_series.hpp>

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

/// Redoes the lanes that the series cannot serve. The others keep their bits, so that one state of
/// a batch never changes another.
template <class T, class P>
[[gnu::cold, gnu::noinline]] Angle<P> redo_far_lanes(P x, P c, P s) {
  const auto is_near = [&](int i) { return std::abs(x[i]) < SineSeries<T>::limit; };
  return {gather<T, P>([&](int i) { return is_near(i) ? c[i] : std::cos(x[i]); }),
          gather<T, P>([&](int i) { return is_near(i) ? s[i] : std::sin(x[i]); })};
}

/// Off by less than 1.5 epsilon. Huge and non-finite angles go to the standard library.
template <SimdVector P>
LINKWORK_INLINE Angle<P> sincos(const P& x) {
  using T = std::remove_cvref_t<decltype(x[0])>;
  using Bits [[gnu::vector_size(sizeof(P))]] = typename SineSeries<T>::Bits;

  // Adding 1.5 / epsilon rounds to a whole number of quarter turns and leaves it in the low bits.
  constexpr T shift = T(1.5) / std::numeric_limits<T>::epsilon();
  const P shifted = opaque(x * T(2 / std::numbers::pi) + shift);
  auto [c, s] = SineSeries<T>::of_remainder(x, opaque(shifted - shift));

  // Bit 0 of the count swaps sine and cosine, and bit 1 changes the sign.
  constexpr int top = 8 * sizeof(T) - 1;
  auto quarters = Bits(shifted);
  const Bits swap = (Bits(c) ^ Bits(s)) & -(quarters & 1);
  const auto cosine = P(Bits(c) ^ ((quarters + 1) >> 1 << top) ^ swap);
  const auto sine = P(Bits(s) ^ (quarters >> 1 << top) ^ swap);

  const auto magnitude = P(Bits(x) & (~Bits{} >> 1));
  if (!all(magnitude < SineSeries<T>::limit)) [[unlikely]] {
    Angle<P> angle = redo_far_lanes<T>(x, cosine, sine);
    return {angle.c, angle.s};
  }
  return {cosine, sine};
}

#endif

}  // namespace linkwork::detail::inline LINKWORK_ISA
