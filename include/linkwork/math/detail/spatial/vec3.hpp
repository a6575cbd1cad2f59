// Vectors, matrices and plane rotations whose components may each have their own type, so that
// exact zeros and ones (number.hpp) fold away. Each converts to its form with other components.
#pragma once

#include <linkwork/math/detail/number.hpp>

namespace linkwork::detail {

template <class X, class Y = X, class Z = X>
struct Vec3 {
  X x;
  Y y;
  Z z;

  template <class A, class B, class C>
  LINKWORK_INLINE constexpr operator Vec3<A, B, C>() const {
    return {as<A>(x), as<B>(y), as<C>(z)};
  }
};
template <class X, class Y, class Z>
Vec3(X, Y, Z) -> Vec3<X, Y, Z>;

inline constexpr Vec3<Zero> zero3{};
inline constexpr Vec3<One, Zero, Zero> unit_x{};
inline constexpr Vec3<Zero, One, Zero> unit_y{};
inline constexpr Vec3<Zero, Zero, One> unit_z{};

template <class... A, class... B>
LINKWORK_INLINE constexpr auto operator+(const Vec3<A...>& a, const Vec3<B...>& b) {
  LINKWORK_FUSE
  return Vec3{a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class... A, class... B>
LINKWORK_INLINE constexpr auto operator-(const Vec3<A...>& a, const Vec3<B...>& b) {
  LINKWORK_FUSE
  return Vec3{a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class... A>
LINKWORK_INLINE constexpr auto operator-(const Vec3<A...>& a) {
  return Vec3{-a.x, -a.y, -a.z};
}

template <Number K, class... A>
LINKWORK_INLINE constexpr auto operator*(const K& k, const Vec3<A...>& a) {
  LINKWORK_FUSE
  return Vec3{k * a.x, k * a.y, k * a.z};
}

template <class... A, class... B>
LINKWORK_INLINE constexpr auto dot(const Vec3<A...>& a, const Vec3<B...>& b) {
  LINKWORK_FUSE
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class... A, class... B>
LINKWORK_INLINE constexpr auto cross(const Vec3<A...>& a, const Vec3<B...>& b) {
  LINKWORK_FUSE
  return Vec3{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// sum + a x b, in the order that takes two fused multiply-adds for each component. Written
/// with differences, it makes Clang 16 copy a to the stack when b holds SIMD packs.
template <class... S, class... A, class... B>
LINKWORK_INLINE constexpr auto add_cross(const Vec3<S...>& sum, const Vec3<A...>& a,
                                         const Vec3<B...>& b) {
  LINKWORK_FUSE
  return Vec3{sum.x + a.y * b.z + -a.z * b.y, sum.y + a.z * b.x + -a.x * b.z,
              sum.z + a.x * b.y + -a.y * b.x};
}

/// A 3 x 3 matrix, held as its columns.
template <class X, class Y = X, class Z = X>
struct Mat3 {
  X x;
  Y y;
  Z z;

  template <class... A>
  LINKWORK_INLINE constexpr auto operator*(const Vec3<A...>& a) const {
    return a.x * x + a.y * y + a.z * z;
  }

  /// The transpose times a.
  template <class... A>
  LINKWORK_INLINE constexpr auto transposed_times(const Vec3<A...>& a) const {
    return Vec3{dot(x, a), dot(y, a), dot(z, a)};
  }

  LINKWORK_INLINE constexpr auto trace() const { return x.x + y.y + z.z; }

  template <class A, class B, class C>
  LINKWORK_INLINE constexpr operator Mat3<A, B, C>() const {
    return {x, y, z};
  }
};
template <class X, class Y, class Z>
Mat3(X, Y, Z) -> Mat3<X, Y, Z>;

template <class... A>
LINKWORK_INLINE constexpr auto transpose(const Mat3<A...>& m) {
  return Mat3{Vec3{m.x.x, m.y.x, m.z.x}, Vec3{m.x.y, m.y.y, m.z.y}, Vec3{m.x.z, m.y.z, m.z.z}};
}

template <class... A, class... B>
LINKWORK_INLINE constexpr auto operator+(const Mat3<A...>& a, const Mat3<B...>& b) {
  return Mat3{a.x + b.x, a.y + b.y, a.z + b.z};
}

/// a x each column of m.
template <class... A, class... B>
LINKWORK_INLINE constexpr auto cross(const Vec3<A...>& a, const Mat3<B...>& m) {
  return Mat3{cross(a, m.x), cross(a, m.y), cross(a, m.z)};
}

/// a b^T.
template <class... A, class... B>
LINKWORK_INLINE constexpr auto outer(const Vec3<A...>& a, const Vec3<B...>& b) {
  return Mat3{b.x * a, b.y * a, b.z * a};
}

/// An angle, held as its cosine and sine.
template <class C, class S = C>
struct Angle {
  C c;
  S s;

  template <class A, class B>
  LINKWORK_INLINE constexpr operator Angle<A, B>() const {
    return {as<A>(c), as<B>(s)};
  }
};
template <class C, class S>
Angle(C, S) -> Angle<C, S>;

inline constexpr Angle<One, Zero> no_angle{};

template <class... A>
LINKWORK_INLINE constexpr auto operator-(const Angle<A...>& a) {
  return Angle{a.c, -a.s};
}

template <class... A, class... B>
LINKWORK_INLINE constexpr auto operator+(const Angle<A...>& a, const Angle<B...>& b) {
  return Angle{a.c * b.c - a.s * b.s, a.s * b.c + a.c * b.s};
}

// Where these two rotations alternate, y is the last operand to be ready. Its product comes first
// because compilers fuse the first product with the sum, which shortens the chain by a third.

/// Rx(t) a.
template <class... T, class... A>
LINKWORK_INLINE constexpr auto rotate_x(const Angle<T...>& t, const Vec3<A...>& a) {
  return Vec3{a.x, t.c * a.y - t.s * a.z, t.s * a.y + t.c * a.z};
}

/// Rz(t) a.
template <class... T, class... A>
LINKWORK_INLINE constexpr auto rotate_z(const Angle<T...>& t, const Vec3<A...>& a) {
  return Vec3{-t.s * a.y + t.c * a.x, t.c * a.y + t.s * a.x, a.z};
}

}  // namespace linkwork::detail
