// A body's inertia as the moments of its mass about a frame's origin. Unlike a centre of mass and
// an inertia tensor, these add up and move between frames without a division.
#pragma once

#include <linkwork/math/detail/spatial/spatial.hpp>

namespace linkwork::detail {

/// A symmetric 3 x 3 matrix: the diagonal (xx, yy, zz) and the rest (yz, xz, xy).
template <class D, class O = D>
struct Sym3 {
  D diagonal;
  O off;

  LINKWORK_INLINE constexpr auto full() const {
    return Mat3{Vec3{diagonal.x, off.z, off.y}, Vec3{off.z, diagonal.y, off.x},
                Vec3{off.y, off.x, diagonal.z}};
  }

  template <class A, class B>
  LINKWORK_INLINE constexpr operator Sym3<A, B>() const {
    return {diagonal, off};
  }
};
template <class D, class O>
Sym3(D, O) -> Sym3<D, O>;

template <class... A, class... B>
LINKWORK_INLINE constexpr auto operator+(const Sym3<A...>& a, const Sym3<B...>& b) {
  return Sym3{a.diagonal + b.diagonal, a.off + b.off};
}

/// The upper triangle of a matrix that is symmetric.
template <class... A>
LINKWORK_INLINE constexpr auto symmetric(const Mat3<A...>& m) {
  return Sym3{Vec3{m.x.x, m.y.y, m.z.z}, Vec3{m.z.y, m.z.x, m.y.x}};
}

/// Turns the 2 x 2 matrix (aa, ab; ab, bb) by t. Returns the new (aa, bb, ab).
template <class C, class S>
LINKWORK_INLINE constexpr auto rotate_block(const Angle<C, S>& t, const auto& aa, const auto& bb,
                                            const auto& ab) {
  if constexpr (std::same_as<C, Zero>) {
    return Vec3{bb, aa, -ab};
  } else {
    auto ss = t.s * t.s;
    auto cs = t.c * t.s;
    auto exchange = ss * (aa - bb) + two * cs * ab;
    return Vec3{aa - exchange, bb + exchange, cs * (aa - bb) + (t.c * t.c - ss) * ab};
  }
}

/// Rx(t) K Rx(t)^T.
template <class... T, class... A>
LINKWORK_INLINE constexpr auto rotate_x(const Angle<T...>& t, const Sym3<A...>& K) {
  auto [yy, zz, yz] = rotate_block(t, K.diagonal.y, K.diagonal.z, K.off.x);
  auto column = rotate_x(t, K.full().x);
  return Sym3{Vec3{column.x, yy, zz}, Vec3{yz, column.z, column.y}};
}

/// Rz(t) K Rz(t)^T.
template <class... T, class... A>
LINKWORK_INLINE constexpr auto rotate_z(const Angle<T...>& t, const Sym3<A...>& K) {
  auto [xx, yy, xy] = rotate_block(t, K.diagonal.x, K.diagonal.y, K.off.z);
  auto column = rotate_z(t, K.full().z);
  return Sym3{Vec3{xx, yy, column.z}, Vec3{column.y, column.x, xy}};
}

/// R K R^T.
template <class... R, class... A>
LINKWORK_INLINE constexpr auto rotate(const Mat3<R...>& rotation, const Sym3<A...>& K) {
  auto [x, y, z] = transpose(rotation);
  auto Kx = K.full() * x;
  auto Ky = K.full() * y;
  return Sym3{Vec3{dot(x, Kx), dot(y, Ky), dot(z, K.full() * z)},
              Vec3{dot(z, Ky), dot(z, Kx), dot(y, Kx)}};
}

/// The mass m, first moment h = integral of r dm and second moment K = integral of r r^T dm.
template <class M, class H = Vec3<M>, class Second = Sym3<Vec3<M>>>
struct Moments {
  M m;
  H h;
  Second K;

  /// The inertia tensor about the origin, trace(K) 1 - K.
  LINKWORK_INLINE constexpr auto tensor() const {
    const auto& d = K.diagonal;
    return Sym3{Vec3{d.y + d.z, d.x + d.z, d.x + d.y}, -K.off};
  }

  template <class A, class B, class C>
  LINKWORK_INLINE constexpr operator Moments<A, B, C>() const {
    return {as<A>(m), h, K};
  }
};
template <class M, class H, class Second>
Moments(M, H, Second) -> Moments<M, H, Second>;

template <class... A, class... B>
LINKWORK_INLINE constexpr auto operator+(const Moments<A...>& a, const Moments<B...>& b) {
  return Moments{a.m + b.m, a.h + b.h, a.K + b.K};
}

inline constexpr Moments<Zero> no_mass{};

/// The momentum of a body that moves with a twist.
template <class... A, class... B>
LINKWORK_INLINE constexpr auto operator*(const Moments<A...>& body, const Twist<B...>& twist) {
  return Wrench{body.m * twist.v + cross(twist.w, body.h),
                body.tensor().full() * twist.w + cross(body.h, twist.v)};
}

/// The body moved by p. K gains p h^T + h p^T + m p p^T, which is p g^T + h p^T for g = h + m p.
template <class... A, class... P>
LINKWORK_INLINE constexpr auto translate(const Moments<A...>& body, const Vec3<P...>& p) {
  const auto& h = body.h;
  auto g = h + body.m * p;
  Sym3 gain{Vec3{p.x * (g.x + h.x), p.y * (g.y + h.y), p.z * (g.z + h.z)},
            Vec3{p.y * g.z + h.y * p.z, p.x * g.z + h.x * p.z, p.x * g.y + h.x * p.y}};
  return Moments{body.m, g, body.K + gain};
}

}  // namespace linkwork::detail
