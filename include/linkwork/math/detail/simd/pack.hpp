// SIMD packs. Where a scalar has no vector form its pack is the scalar itself, one lane wide, so
// code written on packs serves every scalar and every target.
#pragma once

#include <algorithm>
#include <cstring>
#include <linkwork/math/detail/number.hpp>
#include <linkwork/math/detail/unroll.hpp>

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
  requires std::same_as<T, double> || std::same_as<T, float> || std::same_as<T, unsigned>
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

template <class T, class P>
LINKWORK_INLINE T sum_of_lanes(const P& pack) {
  return with_indices<width<T, P>>([&](auto... i)
                                       LINKWORK_LAMBDA { return (lane<T>(pack, i) + ...); });
}

/// The pack whose lane i is value(i).
template <class T, class P = Pack<T>>
LINKWORK_INLINE P gather(const auto& value) {
  return with_indices<width<T, P>>([&](auto... i)
                                       LINKWORK_LAMBDA { return P{as<T>(value(i))...}; });
}

/// Reads a whole pack of T.
template <class T, class P = Pack<T>, class From>
LINKWORK_INLINE P load(const From* from) {
  if constexpr (width<T, P> > 1 && std::same_as<T, From>) {
    P pack;
    std::memcpy(&pack, from, sizeof pack);
    return pack;
  } else {
    return gather<T, P>([&](int i) LINKWORK_LAMBDA { return from[i]; });
  }
}

/// Reads no more than `count` >= 1 numbers. Lanes beyond them are zero.
template <class T, class From>
LINKWORK_INLINE Pack<T> load(const From* from, int count) {
#if LINKWORK_SIMD_BYTES == 64
  if constexpr (std::same_as<T, double> && std::same_as<From, double>) {
    return _mm512_maskz_loadu_pd(static_cast<__mmask8>((1U << std::min(count, 8)) - 1), from);
  }
#elif LINKWORK_SIMD_BYTES == 32
  if constexpr (std::same_as<T, double> && std::same_as<From, double>) {
    return _mm256_maskload_pd(from, __m256i{0, 1, 2, 3} < count);
  }
#endif
  if (count >= width<T>) return load<T>(from);
  return gather<T>([&](int i) LINKWORK_LAMBDA { return i < count ? as<T>(from[i]) : as<T>(0.0); });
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
#if LINKWORK_SIMD_BYTES == 64
  if constexpr (std::same_as<T, double> && std::same_as<To, double>) {
    if (step == 1) return _mm512_mask_storeu_pd(to, static_cast<__mmask8>((1U << count) - 1), pack);
  }
#endif
  unroll<width<T>>([&](int i) LINKWORK_LAMBDA {
    if (i < count) to[i * step] = as<To>(lane<T>(pack, i));
  });
}

/// Calls `visit(first, size)` for packs that cover `count` numbers. Where they fill more than one
/// pack, the last overlaps the one before, so that all are whole.
template <class T>
LINKWORK_INLINE void cover_with_packs(int count, const auto& visit) {
  if (count > width<T>) {
    for (int done = 0; done < count; done += width<T>)
      visit(std::min(done, count - width<T>), width<T>);
  } else if (count > 0) {
    visit(0, count);
  }
}

/// Whether a comparison held in every lane.
template <class Mask>
LINKWORK_INLINE bool all(const Mask& mask) {
  if constexpr (!SimdVector<Mask>) {
    return mask;
#if LINKWORK_SIMD_BYTES == 64
  } else if constexpr (sizeof mask == 64) {
    const auto bits = __m512i(mask);
    if constexpr (sizeof mask[0] == 8) return _mm512_test_epi64_mask(bits, bits) == 0xff;
    return _mm512_test_epi32_mask(bits, bits) == 0xffff;
#endif
#if LINKWORK_SIMD_BYTES >= 32 && defined(__AVX__)
  } else if constexpr (sizeof mask == 32) {
    return _mm256_movemask_ps(__m256(mask)) == 0xff;
#elif LINKWORK_SIMD_BYTES == 16 && defined(__SSE2__)
  } else if constexpr (sizeof mask == 16) {
    return _mm_movemask_ps(__m128(mask)) == 0xf;
#endif
  } else {
    return with_indices<sizeof mask / sizeof mask[0]>(
        [&](auto... i) LINKWORK_LAMBDA { return (mask[i()] & ...) != 0; });
  }
}

/// The pack that is 1 in the lanes whose bit is set, and 0 in the others.
template <class T, class P = Pack<T>>
LINKWORK_INLINE P lane_flags([[maybe_unused]] unsigned lanes) {
  if constexpr (width<T, P> == 1) {
    return as<P>(static_cast<double>(lanes & 1));
  } else {
    // Every instruction set can compare 32-bit words.
    using Words = typename PackOf<unsigned, sizeof(P)>::Type;
    const Words bit = with_indices<sizeof(P) / 4>(
        [](auto... word) LINKWORK_LAMBDA { return Words{1U << word() * 4 / sizeof(T)...}; });
    return P(Words((bit & lanes) == bit) & Words(as<P>(1.0)));
  }
}

/// Makes the compiler finish an array here and read it back from memory. A load is cheaper than
/// shuffling a number out of a pack, and than the spills of two long passes woven together.
template <class Numbers>
LINKWORK_INLINE void keep_in_memory([[maybe_unused]] Numbers& array) {
#if LINKWORK_SIMD_BYTES > 0
  if constexpr (std::is_trivially_copyable_v<Numbers>) asm volatile("" : "+m"(array));
#endif
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
