// The simple shapes, in metres. Their scalar is deduced from the Eigen vectors they are given, and
// is double for a braced {x, y, z}. Constructing one never validates or throws.
#pragma once

#include <linkwork/geometry/convex.hpp>
#include <linkwork/geometry/detail/point.hpp>
#include <linkwork/geometry/mesh.hpp>
#include <linkwork/geometry/point_cloud.hpp>
#include <variant>

namespace linkwork {

/// A solid ball. With radius 0 it is a point.
template <std::floating_point T = double>
struct Sphere {
  Vector3<T> centre = Vector3<T>::Zero();  ///< The centre [m].
  T radius = 0;                            ///< The radius [m].

  /// A point at the origin.
  Sphere() = default;

  /// A sphere with this centre and radius [m].
  Sphere(detail::Point<T> middle, std::type_identity_t<T> r) noexcept
      : centre(middle.value), radius(r) {}
};

/// Everything within `radius` of the segment from a to b.
template <std::floating_point T = double>
struct Capsule {
  Vector3<T> a = Vector3<T>::Zero();  ///< One end of the axis [m].
  Vector3<T> b = Vector3<T>::Zero();  ///< The other end of the axis [m].
  T radius = 0;                       ///< The radius around the axis [m].

  /// A point at the origin.
  Capsule() = default;

  /// A capsule with these ends of its axis and this radius [m].
  Capsule(detail::Point<T> from, detail::Point<T> to, std::type_identity_t<T> r) noexcept
      : a(from.value), b(to.value), radius(r) {}
};

/// A solid cylinder with flat ends at a and b. If they coincide, it is the ball of its radius.
template <std::floating_point T = double>
struct Cylinder {
  Vector3<T> a = Vector3<T>::Zero();  ///< The centre of one end [m].
  Vector3<T> b = Vector3<T>::Zero();  ///< The centre of the other end [m].
  T radius = 0;                       ///< The radius around the axis [m].

  /// A point at the origin.
  Cylinder() = default;

  /// A cylinder with these centres of its ends and this radius [m].
  Cylinder(detail::Point<T> from, detail::Point<T> to, std::type_identity_t<T> r) noexcept
      : a(from.value), b(to.value), radius(r) {}
};

/// A flat, filled triangle.
template <std::floating_point T = double>
struct Triangle {
  Vector3<T> a = Vector3<T>::Zero();  ///< The first corner [m].
  Vector3<T> b = Vector3<T>::Zero();  ///< The second corner [m].
  Vector3<T> c = Vector3<T>::Zero();  ///< The third corner [m].

  /// A point at the origin.
  Triangle() = default;

  /// A triangle with these corners [m].
  Triangle(detail::Point<T> first, detail::Point<T> second, detail::Point<T> third) noexcept
      : a(first.value), b(second.value), c(third.value) {}
};

/// A flat, filled rectangle with a centre and two orthogonal half-edges. Skewed ones stand for a
/// rectangle that encloses them.
template <std::floating_point T = double>
struct Rectangle {
  Vector3<T> centre = Vector3<T>::Zero();  ///< The centre [m].
  Vector3<T> u = Vector3<T>::Zero();       ///< From the centre to the middle of one edge [m].
  Vector3<T> v = Vector3<T>::Zero();       ///< From the centre to the middle of a second edge [m].

  /// A point at the origin.
  Rectangle() = default;

  /// A rectangle with this centre and these half-edges [m].
  Rectangle(detail::Point<T> middle, detail::Point<T> half_u, detail::Point<T> half_v) noexcept
      : centre(middle.value), u(half_u.value), v(half_v.value) {}
};

/// A solid box with a centre and three orthogonal half-edges. Skewed ones stand for a box that
/// encloses them.
template <std::floating_point T = double>
struct Box {
  Vector3<T> centre = Vector3<T>::Zero();  ///< The centre [m].
  Vector3<T> u = Vector3<T>::Zero();       ///< From the centre to the middle of one face [m].
  Vector3<T> v = Vector3<T>::Zero();       ///< From the centre to the middle of a second face [m].
  Vector3<T> w = Vector3<T>::Zero();       ///< From the centre to the middle of a third face [m].

  /// A point at the origin.
  Box() = default;

  /// A box with this centre and these half-edges [m].
  Box(detail::Point<T> middle, detail::Point<T> half_u, detail::Point<T> half_v,
      detail::Point<T> half_w) noexcept
      : centre(middle.value), u(half_u.value), v(half_v.value), w(half_w.value) {}
};

/// Everything on one side of a plane: solid where normal . x <= offset. The normal may have any
/// length but zero.
template <std::floating_point T = double>
struct HalfSpace {
  Vector3<T> normal = Vector3<T>::UnitZ();  ///< The direction that points out of the solid.
  T offset = 0;                             ///< The value of normal . x on the surface.

  /// The solid below the plane z = 0.
  HalfSpace() = default;

  /// The solid where outward . x <= level.
  HalfSpace(detail::Point<T> outward, std::type_identity_t<T> level) noexcept
      : normal(outward.value), offset(level) {}
};

/// A sphere takes its scalar from its first vector.
template <detail::Shaped<3, 1> E>
Sphere(const E&, double) -> Sphere<typename E::Scalar>;

/// A capsule takes its scalar from its first vector.
template <detail::Shaped<3, 1> E>
Capsule(const E&, detail::Point<typename E::Scalar>, double) -> Capsule<typename E::Scalar>;

/// A cylinder takes its scalar from its first vector.
template <detail::Shaped<3, 1> E>
Cylinder(const E&, detail::Point<typename E::Scalar>, double) -> Cylinder<typename E::Scalar>;

/// A triangle takes its scalar from its first vector.
template <detail::Shaped<3, 1> E>
Triangle(const E&, detail::Point<typename E::Scalar>, detail::Point<typename E::Scalar>)
    -> Triangle<typename E::Scalar>;

/// A rectangle takes its scalar from its first vector.
template <detail::Shaped<3, 1> E>
Rectangle(const E&, detail::Point<typename E::Scalar>, detail::Point<typename E::Scalar>)
    -> Rectangle<typename E::Scalar>;

/// A box takes its scalar from its first vector.
template <detail::Shaped<3, 1> E>
Box(const E&, detail::Point<typename E::Scalar>, detail::Point<typename E::Scalar>,
    detail::Point<typename E::Scalar>) -> Box<typename E::Scalar>;

/// A half-space takes its scalar from its first vector.
template <detail::Shaped<3, 1> E>
HalfSpace(const E&, double) -> HalfSpace<typename E::Scalar>;

/// A shape whose kind is chosen at run time. More kinds may be added.
using Shape = std::variant<Sphere<>, Capsule<>, Triangle<>, Rectangle<>, Box<>, HalfSpace<>,
                           Cylinder<>, Convex, Mesh, PointCloud>;

}  // namespace linkwork
