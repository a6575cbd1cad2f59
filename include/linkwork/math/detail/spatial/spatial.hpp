// Motions and forces of a rigid body, each about the origin of the frame that expresses it.
#pragma once

#include <linkwork/math/detail/spatial/vec3.hpp>

namespace linkwork::detail {

/// A velocity field: the body's point at r moves at v + w x r.
template <class V, class W = V>
struct Twist {
  V v;
  W w;

  template <class A, class B>
  LINKWORK_INLINE constexpr operator Twist<A, B>() const {
    return {v, w};
  }
};
template <class V, class W>
Twist(V, W) -> Twist<V, W>;

/// A force f and its moment n about the origin.
template <class F, class N = F>
struct Wrench {
  F f;
  N n;

  template <class A, class B>
  LINKWORK_INLINE constexpr operator Wrench<A, B>() const {
    return {f, n};
  }
};
template <class F, class N>
Wrench(F, N) -> Wrench<F, N>;

inline constexpr Wrench<Vec3<Zero>> no_wrench{};

template <class... A, class... B>
LINKWORK_INLINE constexpr auto operator+(const Twist<A...>& a, const Twist<B...>& b) {
  return Twist{a.v + b.v, a.w + b.w};
}

template <Number K, class... A>
LINKWORK_INLINE constexpr auto operator*(const K& k, const Twist<A...>& a) {
  return Twist{k * a.v, k * a.w};
}

template <class... A, class... B>
LINKWORK_INLINE constexpr auto operator+(const Wrench<A...>& a, const Wrench<B...>& b) {
  return Wrench{a.f + b.f, a.n + b.n};
}

template <Number K, class... A>
LINKWORK_INLINE constexpr auto operator*(const K& k, const Wrench<A...>& a) {
  return Wrench{k * a.f, k * a.n};
}

template <class... A, class... B>
LINKWORK_INLINE constexpr auto operator-(const Wrench<A...>& a, const Wrench<B...>& b) {
  return Wrench{a.f - b.f, a.n - b.n};
}

/// How fast a twist b changes when it is carried along by the motion a.
template <class... A, class... B>
LINKWORK_INLINE constexpr auto cross(const Twist<A...>& a, const Twist<B...>& b) {
  return Twist{cross(a.w, b.v) + cross(a.v, b.w), cross(a.w, b.w)};
}

/// Likewise for a wrench or a momentum.
template <class... A, class... B>
LINKWORK_INLINE constexpr auto cross(const Twist<A...>& a, const Wrench<B...>& b) {
  return Wrench{cross(a.w, b.f), cross(a.w, b.n) + cross(a.v, b.f)};
}

/// The power of a wrench on a twist.
template <class... A, class... B>
LINKWORK_INLINE constexpr auto dot(const Twist<A...>& a, const Wrench<B...>& b) {
  return dot(a.v, b.f) + dot(a.w, b.n);
}

template <class... A, class... B>
LINKWORK_INLINE constexpr auto dot(const Wrench<A...>& a, const Twist<B...>& b) {
  return dot(b, a);
}

}  // namespace linkwork::detail
