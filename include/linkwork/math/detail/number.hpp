// The kinds of number that flow through a kernel: floating point, SIMD vectors, exact constants
// and automatic-differentiation scalars.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>
#include <linkwork/math/detail/strict.hpp>
#include <type_traits>
#include <utility>

namespace linkwork::detail {

/// An integer known from its type. A compiler may not fold `0.0 * x`, since x could be NaN, but
/// `Zero{} * x` is Zero, so terms that a robot's structure rules out are never computed.
template <int K>
struct Exact {
  static constexpr int value = K;
};
using Zero = Exact<0>;
using One = Exact<1>;

template <class T>
inline constexpr bool is_exact = false;
template <int K>
inline constexpr bool is_exact<Exact<K>> = true;

template <class T>
concept IsExact = is_exact<T>;

/// Holds a scalar whose operators return expression templates, as Eigen::AutoDiffScalar's do, and
/// evaluates every operation at once, so that `auto` never keeps a dangling expression.
template <class S>
struct Eager {
  using IsNumber = void;
  S value;

  Eager() = default;
  Eager(const S& x) : value(x) {}
  Eager(double x) : value(x) {}

  friend Eager operator-(const Eager& a) { return S(-a.value); }
  friend Eager operator+(const Eager& a, const Eager& b) { return S(a.value + b.value); }
  friend Eager operator-(const Eager& a, const Eager& b) { return S(a.value - b.value); }
  friend Eager operator*(const Eager& a, const Eager& b) { return S(a.value * b.value); }
  friend Eager operator/(const Eager& a, const Eager& b) { return S(a.value / b.value); }
  friend bool operator>(const Eager& a, const Eager& b) { return a.value > b.value; }
  friend bool operator==(const Eager& a, const Eager& b) { return a.value == b.value; }
};

/// What a kernel computes with when the caller's scalar is S.
template <class S>
using Real = std::conditional_t<std::is_class_v<S>, Eager<S>, S>;

/// What a model of scalar S stores: its constants carry no derivatives.
template <class S>
using Parameter = std::conditional_t<std::floating_point<S>, S, double>;

/// A GCC or Clang vector of numbers.
template <class T>
concept SimdVector = !std::is_class_v<T> && !std::is_pointer_v<T> && requires(T x) { x[0]; };

template <class T>
concept Number =
    std::is_arithmetic_v<T> || SimdVector<T> || IsExact<T> || requires { typename T::IsNumber; };

/// Converts between any two kinds of number. A SIMD vector gets x in every lane.
template <class To, class From>
LINKWORK_INLINE constexpr To as(const From& x) {
  if constexpr (std::same_as<To, From>) {
    return x;
  } else if constexpr (IsExact<From>) {
    return as<To>(static_cast<double>(From::value));
  } else if constexpr (std::same_as<From, Eager<To>>) {
    return x.value;
  } else if constexpr (SimdVector<To>) {
    return static_cast<std::remove_cvref_t<decltype(std::declval<To>()[0])>>(x) - To{};
  } else {
    return static_cast<To>(x);
  }
}

template <int K>
LINKWORK_INLINE constexpr Exact<-K> operator-(Exact<K> /*a*/) {
  return {};
}

template <Number A, Number B>
  requires IsExact<A> || IsExact<B>
LINKWORK_INLINE constexpr auto operator*(const A& a, const B& b) {
  if constexpr (IsExact<A> && IsExact<B>) {
    return Exact<A::value * B::value>{};
  } else if constexpr (IsExact<B>) {
    return b * a;
  } else if constexpr (A::value == 0) {
    return Zero{};
  } else if constexpr (A::value == 1) {
    return b;
  } else if constexpr (A::value == -1) {
    return -b;
  } else {
    return as<B>(a) * b;
  }
}

template <Number A, Number B>
  requires IsExact<A> || IsExact<B>
LINKWORK_INLINE constexpr auto operator+(const A& a, const B& b) {
  if constexpr (IsExact<A> && IsExact<B>) {
    return Exact<A::value + B::value>{};
  } else if constexpr (IsExact<B>) {
    return b + a;
  } else if constexpr (A::value == 0) {
    return b;
  } else {
    return as<B>(a) + b;
  }
}

template <Number A, Number B>
  requires IsExact<A> || IsExact<B>
LINKWORK_INLINE constexpr auto operator-(const A& a, const B& b) {
  return a + -b;
}

inline constexpr Exact<2> two{};

/// `flag ? a : b`. A flag of type std::bool_constant keeps the chosen value's type; a bool gives
/// the type of the value that is no constant.
template <class Flag, class A, class B>
LINKWORK_INLINE constexpr auto choose(Flag flag, const A& a, const B& b) {
  if constexpr (std::same_as<Flag, std::true_type>) {
    return a;
  } else if constexpr (std::same_as<Flag, std::false_type>) {
    return b;
  } else if constexpr (IsExact<A> && std::same_as<A, B>) {
    return a;
  } else {
    using Common = decltype(a + b);
    return flag ? as<Common>(a) : as<Common>(b);
  }
}

template <class T>
constexpr T not_a_number() {
  return as<T>(std::numeric_limits<double>::quiet_NaN());
}

/// The bits of |x| as a double. They rise with |x|, and a NaN's lie above infinity's. The optimiser
/// is not told where they come from, so no flag lets it assume that x is finite.
template <std::floating_point T>
LINKWORK_INLINE constexpr std::uint64_t magnitude_bits(T x) {
  if constexpr (sizeof(T) > sizeof(double)) x *= std::numeric_limits<T>::min();  // So that it fits.
  return opaque(std::bit_cast<std::uint64_t>(static_cast<double>(x))) << 1;
}

inline constexpr std::uint64_t infinity_bits = std::uint64_t{0x7ff} << 53;

/// Whether x is neither NaN nor infinite, under any compiler flags.
template <std::floating_point T>
LINKWORK_INLINE constexpr bool is_finite(T x) {
  constexpr T largest = std::numeric_limits<T>::max();
  return std::is_constant_evaluated() ? x >= -largest && x <= largest
                                      : magnitude_bits(x) < infinity_bits;
}

/// Whether x is NaN, under any compiler flags.
template <std::floating_point T>
LINKWORK_INLINE constexpr bool is_nan(T x) {
  return magnitude_bits(x) > infinity_bits;
}

/// Whether the value of an automatic-differentiation scalar is finite.
template <class S>
LINKWORK_INLINE bool is_finite(const Eager<S>& x) {
  return x * Eager<S>(opaque(0.0)) == Eager<S>(0.0);
}

/// Zero where x is finite, and otherwise NaN.
template <class T>
LINKWORK_INLINE T zero_or_nan(const T& x) {
  return x * opaque(as<T>(0.0));
}

/// x, with an infinity turned into NaN, so that one test catches both in a result.
template <class T>
LINKWORK_INLINE T finite_or_nan(const T& x) {
  return x + (opaque(x) - x);
}

}  // namespace linkwork::detail
