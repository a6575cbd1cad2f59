// The convex shapes, in metres. Their scalar is deduced from the Eigen vectors they are given, and
// is double for a braced {x, y, z}. Constructing one never validates or throws.
#pragma once

#include <linkwork/geometry/detail/point.hpp>
#include <variant>

namespace linkwork {

/// With radius 0, a point.
template <std::floating_point T = double>
struct Sphere {
  Vector3<T> centre = Vector3<T>::Zero();
  T radius = 0;

  Sphere() = default;
  Sphere(detail::Point<T> middle, std::type_identity_t<T> r) noexcept
      : centre(middle.value), radius(r) {}
};

/// Everything within `radius` of the segment from a to b.
template <std::floating_point T = double>
struct Capsule {
  Vector3<T> a = Vector3<T>::Zero();
  Vector3<T> b = Vector3<T>::Zero();
  T radius = 0;

  Capsule() = default;
  Capsule(detail::Point<T> from, detail::Point<T> to, std::type_identity_t<T> r) noexcept
      : a(from.value), b(to.value), radius(r) {}
};

template <std::floating_point T = double>
struct Triangle {
  Vector3<T> a = Vector3<T>::Zero();
  Vector3<T> b = Vector3<T>::Zero();
  Vector3<T> c = Vector3<T>::Zero();

  Triangle() = default;
  Triangle(detail::Point<T> first, detail::Point<T> second, detail::Point<T> third) noexcept
      : a(first.value), b(second.value), c(third.value) {}
};

/// A centre and two orthogonal half-edges. Skewed ones stand for a rectangle that encloses them.
template <std::floating_point T = double>
struct Rectangle {
  Vector3<T> centre = Vector3<T>::Zero();
  Vector3<T> u = Vector3<T>::Zero();
  Vector3<T> v = Vector3<T>::Zero();

  Rectangle() = default;
  Rectangle(detail::Point<T> middle, detail::Point<T> half_u, detail::Point<T> half_v) noexcept
      : centre(middle.value), u(half_u.value), v(half_v.value) {}
};

/// A solid with a centre and three orthogonal half-edges. Skewed ones stand for a box that
/// encloses them.
template <std::floating_point T = double>
struct Box {
  Vector3<T> centre = Vector3<T>::Zero();
  Vector3<T> u = Vector3<T>::Zero();
  Vector3<T> v = Vector3<T>::Zero();
  Vector3<T> w = Vector3<T>::Zero();

  Box() = default;
  Box(detail::Point<T> middle, detail::Point<T> half_u, detail::Point<T> half_v,
      detail::Point<T> half_w) noexcept
      : centre(middle.value), u(half_u.value), v(half_v.value), w(half_w.value) {}
};

/// Solid where normal . x <= offset. The normal may have any length but zero.
template <std::floating_point T = double>
struct HalfSpace {
  Vector3<T> normal = Vector3<T>::UnitZ();
  T offset = 0;

  HalfSpace() = default;
  HalfSpace(detail::Point<T> outward, std::type_identity_t<T> level) noexcept
      : normal(outward.value), offset(level) {}
};

template <detail::Shaped<3, 1> E>
Sphere(const E&, double) -> Sphere<typename E::Scalar>;
template <detail::Shaped<3, 1> E>
Capsule(const E&, detail::Point<typename E::Scalar>, double) -> Capsule<typename E::Scalar>;
template <detail::Shaped<3, 1> E>
Triangle(const E&, detail::Point<typename E::Scalar>, detail::Point<typename E::Scalar>)
    -> Triangle<typename E::Scalar>;
template <detail::Shaped<3, 1> E>
Rectangle(const E&, detail::Point<typename E::Scalar>, detail::Point<typename E::Scalar>)
    -> Rectangle<typename E::Scalar>;
template <detail::Shaped<3, 1> E>
Box(const E&, detail::Point<typename E::Scalar>, detail::Point<typename E::Scalar>,
    detail::Point<typename E::Scalar>) -> Box<typename E::Scalar>;
template <detail::Shaped<3, 1> E>
HalfSpace(const E&, double) -> HalfSpace<typename E::Scalar>;

/// A shape whose kind is chosen at run time. More kinds may be added.
using Shape = std::variant<Sphere<>, Capsule<>, Triangle<>, Rectangle<>, Box<>, HalfSpace<>>;

}  // namespace linkwork
