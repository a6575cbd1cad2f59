// Loops whose counter is a compile-time constant.
#pragma once

#include <linkwork/math/detail/config.hpp>
#include <type_traits>
#include <utility>

namespace linkwork::detail {

template <int K>
using Int = std::integral_constant<int, K>;

/// Returns f(Int<0>{}, ..., Int<Count - 1>{}).
template <int Count>
LINKWORK_INLINE constexpr auto with_indices(const auto& f) {
  return [&]<int... K>(std::integer_sequence<int, K...>)
             LINKWORK_LAMBDA { return f(Int<K>{}...); }(std::make_integer_sequence<int, Count>{});
}

/// Calls f(Int<0>{}), ..., f(Int<Count - 1>{}).
template <int Count>
LINKWORK_INLINE constexpr void unroll(const auto& f) {
  with_indices<Count>([&](auto... i) LINKWORK_LAMBDA { (f(i), ...); });
}

/// Calls f(0), ..., f(count - 1). If the count is an Int, so is each index, and nothing loops.
template <class Count>
LINKWORK_INLINE void count_up(Count count, const auto& f) {
  if constexpr (std::is_integral_v<Count>) {
    for (int i = 0; i < count; ++i) f(i);
  } else {
    unroll<Count::value>(f);
  }
}

/// Likewise from count - 1 down to 0.
template <class Count>
LINKWORK_INLINE void count_down(Count count, const auto& f) {
  if constexpr (std::is_integral_v<Count>) {
    for (int i = count - 1; i >= 0; --i) f(i);
  } else {
    unroll<Count::value>([&](auto i) LINKWORK_LAMBDA { f(Int<Count::value - 1 - i()>{}); });
  }
}

/// An uninitialised array indexed by int, as joints and lanes are.
template <class T, int Size>
struct Array {
  T items[static_cast<unsigned>(Size)];  // NOLINT(*-avoid-c-arrays)

  LINKWORK_INLINE constexpr T& operator[](int i) { return items[i]; }
  LINKWORK_INLINE constexpr const T& operator[](int i) const { return items[i]; }
  LINKWORK_INLINE constexpr T* data() { return items; }
  LINKWORK_INLINE constexpr const T* data() const { return items; }
};

/// Room for `count` numbers of type T in whole registers of any instruction set, so that the
/// layout of a type that holds them does not depend on compiler flags.
template <class T>
constexpr int padded(int count) {
  constexpr int step = std::is_floating_point_v<T> ? 64 / static_cast<int>(sizeof(T)) : 1;
  return (count + step - 1) / step * step;
}

}  // namespace linkwork::detail
