// How the frames move. 6-vectors are linear then angular, at the frame's origin, and in world axes
// unless the call's name starts with "local".
#pragma once

#include <linkwork/kinematics/detail/jacobian.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork {

/// Writes a frame's 6 x n Jacobian J to the caller's storage. J v is the velocity of the frame's
/// origin [m/s], then its angular velocity [rad/s], in world axes. O(n).
template <AnyRobot M, VectorFor<M> Q,
          detail::Storage<typename Q::Scalar, 6, M::dof_at_compile_time> Out>
LINKWORK_INLINE void jacobian(const M& model, const Q& q, Frame frame, Out&& J) noexcept {
  if (detail::accepts_at(model, q, frame) && detail::has_size(J, 6, model.dof())) {
    detail::jacobian_kernel(model, detail::in(model, q).data(), frame, detail::matrix_ref(J));
  } else {
    detail::fill_with_nan(J);
  }
}

/// A frame's 6 x n Jacobian J. J v is the velocity of the frame's origin [m/s], then its angular
/// velocity [rad/s], in world axes. O(n).
template <AnyRobot M, VectorFor<M> Q>
[[nodiscard]] LINKWORK_INLINE Jacobian<M, Q> jacobian(const M& model, const Q& q,
                                                      Frame frame) noexcept {
  auto J = detail::sized<Jacobian<M, Q>>(6, model.dof());
  jacobian(model, q, frame, J);
  return J;
}

/// Writes a frame's 6 x n Jacobian in the frame's own axes to the caller's storage. O(n).
template <AnyRobot M, VectorFor<M> Q,
          detail::Storage<typename Q::Scalar, 6, M::dof_at_compile_time> Out>
LINKWORK_INLINE void local_jacobian(const M& model, const Q& q, Frame frame, Out&& J) noexcept {
  if (detail::accepts_at(model, q, frame) && detail::has_size(J, 6, model.dof())) {
    detail::local_jacobian_kernel(model, detail::in(model, q).data(), frame, detail::matrix_ref(J));
  } else {
    detail::fill_with_nan(J);
  }
}

/// A frame's 6 x n Jacobian in the frame's own axes. Times v it gives local_velocity. O(n).
template <AnyRobot M, VectorFor<M> Q>
[[nodiscard]] LINKWORK_INLINE Jacobian<M, Q> local_jacobian(const M& model, const Q& q,
                                                            Frame frame) noexcept {
  auto J = detail::sized<Jacobian<M, Q>>(6, model.dof());
  local_jacobian(model, q, frame, J);
  return J;
}

/// Writes dJ/dt, the rate of a frame's Jacobian in world axes at (q, v), to the caller's storage.
/// O(n).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V,
          detail::Storage<typename Q::Scalar, 6, M::dof_at_compile_time> Out>
LINKWORK_INLINE void jacobian_rate(const M& model, const Q& q, const V& v, Frame frame,
                                   Out&& dJ) noexcept {
  if (detail::accepts_at(model, q, v, frame) && detail::has_size(dJ, 6, model.dof())) {
    detail::jacobian_rate_kernel(model, detail::in(model, q).data(), detail::in(model, v).data(),
                                 frame, detail::matrix_ref(dJ));
  } else {
    detail::fill_with_nan(dJ);
  }
}

/// dJ/dt: the 6 x n rate of a frame's Jacobian in world axes, at (q, v). Times v it gives
/// bias_acceleration. O(n).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V>
[[nodiscard]] LINKWORK_INLINE Jacobian<M, Q> jacobian_rate(const M& model, const Q& q, const V& v,
                                                           Frame frame) noexcept {
  auto dJ = detail::sized<Jacobian<M, Q>>(6, model.dof());
  jacobian_rate(model, q, v, frame, dJ);
  return dJ;
}

/// The velocity of a frame's origin [m/s], then its angular velocity [rad/s], in the frame's own
/// axes. O(n).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V>
[[nodiscard]] LINKWORK_INLINE Vector6<typename Q::Scalar> local_velocity(const M& model, const Q& q,
                                                                         const V& v,
                                                                         Frame frame) noexcept {
  using S = typename Q::Scalar;
  if (!detail::accepts_at(model, q, v, frame))
    return Vector6<S>::Constant(detail::not_a_number<S>());
  return local_jacobian(model, q, frame).lazyProduct(v.matrix());
}

/// J v: the velocity of a frame's origin [m/s], then its angular velocity [rad/s], in world axes.
/// O(n).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V>
[[nodiscard]] LINKWORK_INLINE Vector6<typename Q::Scalar> velocity(const M& model, const Q& q,
                                                                   const V& v,
                                                                   Frame frame) noexcept {
  using S = typename Q::Scalar;
  if (!detail::accepts_at(model, q, v, frame))
    return Vector6<S>::Constant(detail::not_a_number<S>());
  return detail::to_eigen<S>(detail::velocity_kernel(model, detail::in(model, q).data(),
                                                     detail::in(model, v).data(), frame)
                                 .velocity);
}

/// (dJ/dt) v: the acceleration of a frame's origin [m/s^2], then its angular acceleration
/// [rad/s^2], when a = 0. It is in world axes and does not include gravity. O(n).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V>
[[nodiscard]] LINKWORK_INLINE Vector6<typename Q::Scalar> bias_acceleration(const M& model,
                                                                            const Q& q, const V& v,
                                                                            Frame frame) noexcept {
  using S = typename Q::Scalar;
  if (!detail::accepts_at(model, q, v, frame))
    return Vector6<S>::Constant(detail::not_a_number<S>());
  return detail::to_eigen<S>(detail::velocity_kernel(model, detail::in(model, q).data(),
                                                     detail::in(model, v).data(), frame)
                                 .bias);
}

}  // namespace linkwork
