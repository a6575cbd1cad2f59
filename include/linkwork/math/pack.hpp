// SIMD packs. Where a scalar has no vector form its pack is the scalar itself, one lane wide, so
// code written on packs serves every scalar and every target.
#pragma once

#include <algorithm>
#include <cstring>
#include <linkwork/math/number.hpp>
#include <linkwork/math/unroll.hpp>

#if LINKWORK_SIMD_BYTES > 16
#include <immintrin.h>
#elif LINKWORK_SIMD_BYTES == 16 && defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace linkwork::detail::inline LINKWORK_ISA {

template <class T, int Bytes>
struct PackOf {
  using Type = T;
};

#if LINKWORK_SIMD_BYTES > 0
template <class T, int Bytes>
  requires std::same_as<T, double> || std::same_as<T, float>
struct PackOf<T, Bytes> {
  using Type [[gnu::vector_size(Bytes)]] = T;
};
#endif

/// As many T as one register holds.
template <class T>
using Pack = typename PackOf<T, LINKWORK_SIMD_BYTES>::Type;

/// The number of lanes in a pack of T.
template <class T, class P = Pack<T>>
inline constexpr int width = static_cast<int>(sizeof(P)) / static_cast<int>(sizeof(T));

/// Lane i of a pack of T.
template <class T, class P>
LINKWORK_INLINE T lane(const P& pack, [[maybe_unused]] int i) {
  if constexpr (std::same_as<T, P>) {
    return pack;
  } else {
    return pack[i];
  }
}

/// Likewise for a pack in memory, of which only that lane is loaded.
template <class T, class P>
LINKWORK_INLINE T stored_lane(const P& pack, [[maybe_unused]] int i) {
  if constexpr (std::same_as<T, P>) {
    return pack;
  } else {
    return reinterpret_cast<const T*>(&pack)[i];  // A vector may alias its elements.
  }
}

/// The pack whose lane i is value(i).
template <class T, class P = Pack<T>>
LINKWORK_INLINE P gather(const auto& value) {
  return with_indices<width<T, P>>([&](auto... i)
                                       LINKWORK_LAMBDA { return P{as<T>(value(i))...}; });
}

/// Reads a whole pack of T.
template <class T, class From>
LINKWORK_INLINE Pack<T> load(const From* from) {
  if constexpr (width<T> > 1 && std::same_as<T, From>) {
    Pack<T> pack;
    std::memcpy(&pack, from, sizeof pack);
    return pack;
  } else {
    return gather<T>([&](int i) LINKWORK_LAMBDA { return from[i]; });
  }
}

/// Reads no more than `count` >= 1 numbers. Lanes beyond them repeat the last.
template <class T, class From>
LINKWORK_INLINE Pack<T> load(const From* from, int count) {
  if (count >= width<T>) return load<T>(from);
  return gather<T>([&](int i) LINKWORK_LAMBDA { return from[i < count ? i : count - 1]; });
}

/// Writes a whole pack.
template <class To, class P>
LINKWORK_INLINE void store(To* to, const P& pack) {
  if constexpr (SimdVector<P> && !SimdVector<To>) {
    std::memcpy(to, &pack, sizeof pack);
  } else {
    *to = as<To>(pack);
  }
}

/// Writes the first `count` lanes, or all if there are fewer, `step` apart.
template <class T, class To, class Step>
LINKWORK_INLINE void store(To* to, Step step, const Pack<T>& pack, int count) {
  if (step == 1 && count >= width<T>) return store(to, pack);
  unroll<width<T>>([&](int i) LINKWORK_LAMBDA {
    if (i < count) to[i * step] = as<To>(lane<T>(pack, i));
  });
}

/// The pack whose lane i is lane source(i) of x, or zero where that is negative. The function
/// `source` must be usable in a constant expression.
template <class T, class Source>
LINKWORK_INLINE Pack<T> shuffle(const Pack<T>& x, Source /*source*/) {
  static_assert(width<T> > 1);
  return with_indices<width<T>>([&](auto... i) LINKWORK_LAMBDA -> Pack<T> {
#if LINKWORK_SIMD_BYTES > 0
    return __builtin_shufflevector(x, Pack<T>{},
                                   (Source{}(i()) < 0 ? width<T> + i() : Source{}(i()))...);
#endif
  });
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

/// Lane i of the result is the sum of lanes 0 to i, or if `Down`, of lanes i to the last. It takes
/// one addition for each doubling of the width (Sklansky).
template <class T, bool Down, int Half = 1>
LINKWORK_INLINE Pack<T> running_sum(const Pack<T>& x) {
  if constexpr (Half == width<T>) {
    return x;
  } else {
    return running_sum<T, Down, 2 * Half>(x + shuffle<T>(x, [](int i) {
                                            const int middle = i / (2 * Half) * (2 * Half) + Half;
                                            if (Down) return i < middle ? middle : -1;
                                            return i >= middle ? middle - 1 : -1;
                                          }));
  }
}

/// Whether a comparison held in every lane.
template <class Mask>
LINKWORK_INLINE bool all(const Mask& mask) {
  if constexpr (!SimdVector<Mask>) {
    return mask;
  } else {
#if LINKWORK_SIMD_BYTES == 64
    return _mm512_test_epi32_mask(__m512i(mask), __m512i(mask)) == 0xffff;
#elif LINKWORK_SIMD_BYTES == 32
    return _mm256_movemask_ps(__m256(mask)) == 0xff;
#elif LINKWORK_SIMD_BYTES == 16 && defined(__SSE2__)
    return _mm_movemask_ps(__m128(mask)) == 0xf;
#else
    return with_indices<sizeof mask / sizeof mask[0]>(
        [&](auto... i) LINKWORK_LAMBDA { return (mask[i()] & ...) != 0; });
#endif
  }
}

/// Makes the compiler finish an array here and read it back from memory. A load is cheaper than
/// shuffling a number out of a pack, and than the spills of two long passes woven together.
template <class T, int Size>
LINKWORK_INLINE void keep_in_memory([[maybe_unused]] Array<T, Size>& array) {
#if LINKWORK_SIMD_BYTES > 0
  if constexpr (std::is_trivially_copyable_v<T>) asm volatile("" : "+m"(array));
#endif
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
