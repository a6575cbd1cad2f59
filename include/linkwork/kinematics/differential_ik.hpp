// Joint velocities for a frame's velocity, and how far a posture is from singular.
#pragma once

#include <linkwork/kinematics/detail/numerical/differential.hpp>

namespace linkwork {

/// The velocity v of the coordinates that best gives a frame's velocity, by damped least squares.
/// It minimises |W (J v - twist)|^2 + damping^2 |v|^2, with W = diag(weights). `twist` is the
/// frame's wanted velocity in world axes [m/s, rad/s]. |v| <= |W twist| / (2 damping), even at a
/// singularity. Limits are not applied. NaN unless the damping is positive and the weights are
/// valid. O(n).
template <AnyRobot M, detail::VectorLike<M, M> Q, detail::Shaped<6, 1> V>
  requires std::floating_point<typename M::Scalar> &&
           std::same_as<typename V::Scalar, typename M::Scalar>
[[nodiscard]] LINKWORK_INLINE JointVector<M> damped_joint_velocity(
    const M& model, const Q& q, const V& twist, Frame frame, typename M::Scalar damping,
    const AxisWeights<typename M::Scalar>& weights = {1, 1, 1, 1, 1, 1}) noexcept {
  auto v = detail::sized<JointVector<M>>(model.dof());
  if (detail::accepts_at(model, q, frame) && detail::has_size(twist, 6) && damping > 0 &&
      detail::is_finite(damping) && detail::are_weights(weights)) {
    detail::damped_joint_velocity_kernel(model, detail::in(model, q).data(),
                                         detail::Contiguous<V, 6>(twist).data(), frame, damping,
                                         weights.data(), v.data());
  } else {
    detail::fill_with_nan(v);
  }
  return v;
}

/// How far a frame is from a singularity at q. It is Yoshikawa's sqrt(det(J J^T)), over the rows of
/// J with a positive weight, each times that weight. It is zero at a singularity, and always with
/// more such rows than coordinates. NaN unless the weights are valid. O(n).
template <AnyRobot M, detail::VectorLike<M, M> Q>
  requires std::floating_point<typename M::Scalar>
[[nodiscard]] LINKWORK_INLINE typename M::Scalar manipulability(
    const M& model, const Q& q, Frame frame,
    const AxisWeights<typename M::Scalar>& weights = {1, 1, 1, 1, 1, 1}) noexcept {
  if (!detail::accepts_at(model, q, frame) || !detail::are_weights(weights)) {
    return detail::not_a_number<typename M::Scalar>();
  }
  return detail::manipulability_kernel(model, detail::in(model, q).data(), frame, weights.data());
}

}  // namespace linkwork
