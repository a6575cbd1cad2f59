// What holds for each kind of shape: its scalar, and its place under a rigid pose.
#pragma once

#include <linkwork/geometry/shapes.hpp>
#include <linkwork/math/detail/spatial/target_pose.hpp>

namespace linkwork::detail {

template <class S>
struct ScalarOfShape {};
template <template <class> class Kind, std::floating_point T>
  requires std::convertible_to<Kind<double>, Shape>
struct ScalarOfShape<Kind<T>> {
  using Type = T;
};
template <class S>
  requires TreeShape<S> || std::same_as<S, Shape>
struct ScalarOfShape<S> {
  using Type = double;
};

/// It exists only for a shape.
template <class S>
using ShapeScalar = typename ScalarOfShape<S>::Type;

/// Two shapes of one scalar, float or double, that are not both half-spaces. Either may be a Shape.
template <class A, class B>
concept ShapePair =
    std::same_as<ShapeScalar<A>, ShapeScalar<B>> && sizeof(ShapeScalar<A>) <= sizeof(double) &&
    !(std::same_as<A, B> && std::same_as<A, HalfSpace<ShapeScalar<A>>>);

/// Makes X the nearest pose that keeps lengths, which may be a mirror image. Returns false if X is
/// not finite, or is further from such a pose than rounding explains.
template <class T>
LINKWORK_INLINE bool make_rigid(Isometry<T>& X) {
  std::optional<Pose<T>> pose = target_pose<T>(X);
  if (!pose) [[unlikely]] {
    X.linear() *= -1;
    pose = target_pose<T>(X);
    if (!pose) return false;
    pose->R = {-pose->R.x, -pose->R.y, -pose->R.z};
  }
  X.linear() << pose->R.x.x, pose->R.y.x, pose->R.z.x, pose->R.x.y, pose->R.y.y, pose->R.z.y,
      pose->R.x.z, pose->R.y.z, pose->R.z.z;
  return true;
}

template <class T>
Sphere<T> moved(const Isometry<T>& X, const Sphere<T>& s) {
  return {X * s.centre, s.radius};
}

template <class T>
Capsule<T> moved(const Isometry<T>& X, const Capsule<T>& s) {
  return {X * s.a, X * s.b, s.radius};
}

template <class T>
Cylinder<T> moved(const Isometry<T>& X, const Cylinder<T>& s) {
  return {X * s.a, X * s.b, s.radius};
}

inline Pose<double> pose_of(const Isometry<>& X) {
  const auto column = [&](int k) { return Vec3{X(0, k), X(1, k), X(2, k)}; };
  return {{column(0), column(1), column(2)}, column(3)};
}

template <TreeShape S>
S moved(const Isometry<>& X, S shape) {
  Pose<double>& placement = TreeAccess::placed(shape).X;
  placement = pose_of(X) * placement;
  return shape;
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

inline PointCloud moved(const Isometry<>& /*X*/, const PointCloud& cloud) { return cloud; }

Shape moved(const Isometry<>& X, const std::same_as<Shape> auto& shape) {
  return std::visit([&](const auto& s) { return Shape(moved(X, s)); }, shape);
}

}  // namespace linkwork::detail
