// The convex shapes, in metres. Their scalar is deduced from the Eigen vectors they are given, and
// is double for a braced {x, y, z}. Constructing one never validates or throws.
#pragma once

#include <linkwork/math/eigen.hpp>
#include <variant>

namespace linkwork {

namespace detail {

/// A constructor's argument: any Eigen 3-vector, or three numbers. A wrong size gives NaN.
template <class T>
struct Point {
  Vector3<T> value;

  Point(T x, T y, T z) noexcept : value(x, y, z) {}

  template <Shaped<3, 1> E>
  Point(const E& vector) noexcept {
    if (has_size(vector, 3)) {
      value.noalias() = vector.matrix();
    } else {
      fill_with_nan(value);
    }
  }
};

}  // namespace detail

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

/// `X_AB * shape` takes a shape that is described in frame B to frame A.
template <class T, int Mode, int Options>
[[nodiscard]] Sphere<T> operator*(const Eigen::Transform<T, 3, Mode, Options>& X,
                                  const Sphere<T>& s) noexcept {
  return {X * s.centre, s.radius};
}

template <class T, int Mode, int Options>
[[nodiscard]] Capsule<T> operator*(const Eigen::Transform<T, 3, Mode, Options>& X,
                                   const Capsule<T>& s) noexcept {
  return {X * s.a, X * s.b, s.radius};
}

template <class T, int Mode, int Options>
[[nodiscard]] Triangle<T> operator*(const Eigen::Transform<T, 3, Mode, Options>& X,
                                    const Triangle<T>& s) noexcept {
  return {X * s.a, X * s.b, X * s.c};
}

template <class T, int Mode, int Options>
[[nodiscard]] Rectangle<T> operator*(const Eigen::Transform<T, 3, Mode, Options>& X,
                                     const Rectangle<T>& s) noexcept {
  return {X * s.centre, X.linear() * s.u, X.linear() * s.v};
}

template <class T, int Mode, int Options>
[[nodiscard]] Box<T> operator*(const Eigen::Transform<T, 3, Mode, Options>& X,
                               const Box<T>& s) noexcept {
  return {X * s.centre, X.linear() * s.u, X.linear() * s.v, X.linear() * s.w};
}

template <class T, int Mode, int Options>
[[nodiscard]] HalfSpace<T> operator*(const Eigen::Transform<T, 3, Mode, Options>& X,
                                     const HalfSpace<T>& s) noexcept {
  const Vector3<T> normal = X.linear() * s.normal;
  return {normal, s.offset + normal.dot(X.translation())};
}

template <int Mode, int Options>
[[nodiscard]] Shape operator*(const Eigen::Transform<double, 3, Mode, Options>& X,
                              const std::same_as<Shape> auto& shape) noexcept {
  return std::visit([&](const auto& s) { return Shape(X * s); }, shape);
}

}  // namespace linkwork
