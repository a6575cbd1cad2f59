// The torques that a motion takes. A torque is in N m, or in N for a prismatic coordinate.
#pragma once

#include <linkwork/dynamics/detail/inverse_dynamics.hpp>
#include <linkwork/dynamics/load.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork {

/// g: the torques that hold the robot still at q [N m or N]. O(n).
template <AnyRobot M, VectorFor<M> Q>
[[nodiscard]] LINKWORK_INLINE JointVector<M, Q> gravity_torque(const M& model,
                                                               const Q& q) noexcept {
  auto tau = detail::sized<JointVector<M, Q>>(model.dof());
  if (detail::accepts_at(model, q)) {
    detail::gravity_torque_kernel(model, detail::in(model, q).data(), tau.data());
  } else {
    detail::fill_with_nan(tau);
  }
  return tau;
}

/// C v + g: the torques that keep the velocity v at q [N m or N]. O(n).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V>
[[nodiscard]] LINKWORK_INLINE JointVector<M, Q> bias_torque(const M& model, const Q& q,
                                                            const V& v) noexcept {
  auto tau = detail::sized<JointVector<M, Q>>(model.dof());
  if (detail::accepts_at(model, q, v)) {
    detail::bias_torque_kernel(model, detail::in(model, q).data(), detail::in(model, v).data(),
                               tau.data());
  } else {
    detail::fill_with_nan(tau);
  }
  return tau;
}

/// M a + C v + g: the torques that give the acceleration a at (q, v) [N m or N]. Rotor inertia is
/// included; springs and friction are not. O(n).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> A>
[[nodiscard]] LINKWORK_INLINE JointVector<M, Q> inverse_dynamics(const M& model, const Q& q,
                                                                 const V& v, const A& a) noexcept {
  auto tau = detail::sized<JointVector<M, Q>>(model.dof());
  if (detail::accepts_at(model, q, v, a)) {
    detail::inverse_dynamics_kernel(model, detail::in(model, q).data(), detail::in(model, v).data(),
                                    detail::in(model, a).data(), tau.data());
  } else {
    detail::fill_with_nan(tau);
  }
  return tau;
}

/// M a + C v + g - sum of J^T w: the torques that give the acceleration a at (q, v) [N m or N]
/// while the environment applies `loads`, which is an array, vector or span of Load. O(n + loads).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> A>
[[nodiscard]] LINKWORK_INLINE JointVector<M, Q> inverse_dynamics(const M& model, const Q& q,
                                                                 const V& v, const A& a,
                                                                 detail::Loads<Q> loads) noexcept {
  auto tau = detail::sized<JointVector<M, Q>>(model.dof());
  if (detail::accepts_at(model, q, v, a) && detail::frames_fit(model, loads)) {
    detail::inverse_dynamics_kernel(model, detail::in(model, q).data(), detail::in(model, v).data(),
                                    detail::in(model, a).data(), tau.data(), loads);
  } else {
    detail::fill_with_nan(tau);
  }
  return tau;
}

}  // namespace linkwork
