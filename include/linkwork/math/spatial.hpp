// Motions and forces of a rigid body, each about the origin of the frame that expresses it.
#pragma once

#include <linkwork/math/vec3.hpp>

namespace linkwork::detail {

/// A velocity field: the body's point at r moves at v + w x r.
template <class V, class W = V>
struct Twist {
  V v;
  W w;

  template <class... R>
  LINKWORK_INLINE constexpr auto at(const Vec3<R...>& r) const {
    return v + cross(w, r);
  }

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

template <class... A, class... B>
LINKWORK_INLINE constexpr auto operator-(const Wrench<A...>& a, const Wrench<B...>& b) {
  return Wrench{a.f - b.f, a.n - b.n};
}

/// The power of a wrench on a twist.
template <class... A, class... B>
LINKWORK_INLINE constexpr auto dot(const Twist<A...>& a, const Wrench<B...>& b) {
  return dot(a.v, b.f) + dot(a.w, b.n);
}

}  // namespace linkwork::detail
