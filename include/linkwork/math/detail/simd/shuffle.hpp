// Moves numbers between the lanes of SIMD packs.
#pragma once

#include <linkwork/math/detail/simd/pack.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The pack whose lane i is lane source(i) of a and b laid end to end. The function `source` must
/// be usable in a constant expression.
template <class T, class Source>
LINKWORK_INLINE Pack<T> shuffle([[maybe_unused]] const Pack<T>& a,
                                [[maybe_unused]] const Pack<T>& b, Source /*source*/) {
  static_assert(width<T> > 1);
#if LINKWORK_SIMD_BYTES > 0
  return with_indices<width<T>>([&](auto... i) LINKWORK_LAMBDA -> Pack<T> {
#if __has_builtin(__builtin_shufflevector)
    return __builtin_shufflevector(a, b, Source{}(i())...);
#else
    return __builtin_shuffle(a, b, decltype(a < b){Source{}(i())...});
#endif
  });
#endif
}

/// The first `Count` lanes of a, and the rest of b.
template <class T, int Count>
LINKWORK_INLINE Pack<T> splice(const Pack<T>& a, const Pack<T>& b) {
  if constexpr (Count >= width<T>) {
    return a;
  } else {
    return gather<T>([](int i) LINKWORK_LAMBDA { return i; }) < T{Count} ? a : b;
  }
}

/// One round of Sklansky's running sum. In each run of 2 `Half` lanes, the second half gets the
/// last lane of the first, or if `Down`, the first half gets the first lane of the second. The
/// other half gets `neutral`.
template <class T, bool Down, int Half>
LINKWORK_INLINE Pack<T> carried(const Pack<T>& x, const Pack<T>& neutral) {
  return shuffle<T>(x, neutral, [](int i) {
    const int middle = i / (2 * Half) * (2 * Half) + Half;
    if (Down) return i < middle ? middle : width<T> + i;
    return i >= middle ? middle - 1 : width<T> + i;
  });
}

/// Lane i of the result is the sum of lanes 0 to i, or if `Down`, of lanes i to the last. It takes
/// one addition for each doubling of the width.
template <class T, bool Down, int Half = 1>
LINKWORK_INLINE Pack<T> running_sum(const Pack<T>& x) {
  if constexpr (Half == width<T>) {
    return x;
  } else {
    return running_sum<T, Down, 2 * Half>(x + carried<T, Down, Half>(x, Pack<T>{}));
  }
}

/// Exchanges each lane with the one whose number differs in `Bit`.
template <int Bit>
LINKWORK_INLINE Pack<double> exchanged(const Pack<double>& x) {
  return shuffle<double>(x, x, [](int i) { return i ^ Bit; });
}

/// The least of a pack's numbers, of which none is NaN.
template <int Bit = width<double> / 2, class P>
LINKWORK_INLINE double least_lane(const P& x) {
  if constexpr (Bit == 0) {
    return lane<double>(x, 0);
  } else {
    const P other = exchanged<Bit>(x);
    return least_lane<Bit / 2>(P(x < other ? x : other));
  }
}

/// As many packs as a pack has lanes.
template <class T>
using Tile = Array<Pack<T>, width<T>>;

/// Exchanges lane k of pack i with lane i of pack k, one bit of the indices at a time.
template <class T, int Bit = 1>
LINKWORK_INLINE void transpose_tile(Tile<T>& tile) {
  if constexpr (Bit < width<T>) {
    unroll<width<T>>([&](auto i) LINKWORK_LAMBDA {
      if constexpr ((i() & Bit) == 0) {
        const Pack<T> a = tile[i], b = tile[i + Bit];
        tile[i] = shuffle<T>(a, b, [](int k) { return (k & Bit) == 0 ? k : width<T> + k - Bit; });
        tile[i + Bit] =
            shuffle<T>(a, b, [](int k) { return (k & Bit) == 0 ? k + Bit : width<T> + k; });
      }
    });
    transpose_tile<T, 2 * Bit>(tile);
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
