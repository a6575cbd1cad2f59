// Takes a shape from one frame to another.
#pragma once

#include <linkwork/geometry/detail/any_shape.hpp>

namespace linkwork {

/// `X_AB * shape` takes a shape that is described in frame B to frame A. Rounded axes, as from a
/// quaternion typed to three decimals, stand for the nearest rotation. The result is NaN if they
/// are more than about 1% from orthonormal, since a radius would not follow a change of scale.
/// O(1).
template <class S, int Mode, int Options, class Kind, class T = detail::ShapeScalar<Kind>>
  requires(Mode != Eigen::Projective)
[[nodiscard]] Kind operator*(const Eigen::Transform<S, 3, Mode, Options>& X_AB,
                             const Kind& shape) noexcept {
  static_assert(std::same_as<S, T>, "the pose and the shape need one scalar: cast the pose");
  Isometry<T> X;
  X.affine() = X_AB.affine().template cast<T>();
  if (!detail::make_rigid(X)) detail::fill_with_nan(X.affine());
  return detail::moved(X, shape);
}

}  // namespace linkwork
