// Takes a shape from one frame to another.
#pragma once

#include <linkwork/geometry/shapes.hpp>

namespace linkwork {
namespace detail {

template <class T>
Sphere<T> moved(const Isometry<T>& X, const Sphere<T>& s) {
  return {X * s.centre, s.radius};
}

template <class T>
Capsule<T> moved(const Isometry<T>& X, const Capsule<T>& s) {
  return {X * s.a, X * s.b, s.radius};
}

template <class T>
Triangle<T> moved(const Isometry<T>& X, const Triangle<T>& s) {
  return {X * s.a, X * s.b, X * s.c};
}

template <class T>
Rectangle<T> moved(const Isometry<T>& X, const Rectangle<T>& s) {
  return {X * s.centre, X.linear() * s.u, X.linear() * s.v};
}

template <class T>
Box<T> moved(const Isometry<T>& X, const Box<T>& s) {
  return {X * s.centre, X.linear() * s.u, X.linear() * s.v, X.linear() * s.w};
}

template <class T>
HalfSpace<T> moved(const Isometry<T>& X, const HalfSpace<T>& s) {
  const Vector3<T> normal = X.linear() * s.normal;
  return {normal, s.offset + normal.dot(X.translation())};
}

Shape moved(const Isometry<>& X, const std::same_as<Shape> auto& shape) {
  return std::visit([&](const auto& s) { return Shape(moved(X, s)); }, shape);
}

}  // namespace detail

/// `X_AB * shape` takes a shape that is described in frame B to frame A. The result is NaN unless
/// X_AB's axes are orthonormal to 1e-3, since a radius would not follow a change of scale. O(1).
template <class S, int Mode, int Options, class Kind, class T = detail::ShapeScalar<Kind>>
  requires(Mode != Eigen::Projective)
[[nodiscard]] Kind operator*(const Eigen::Transform<S, 3, Mode, Options>& X_AB,
                             const Kind& shape) noexcept {
  static_assert(std::same_as<S, T>, "the pose and the shape need one scalar: cast the pose");
  Isometry<T> X;
  X.affine() = X_AB.affine().template cast<T>();
  if (!X.linear().isUnitary(T(1e-3))) detail::fill_with_nan(X.affine());
  return detail::moved(X, shape);
}

}  // namespace linkwork
