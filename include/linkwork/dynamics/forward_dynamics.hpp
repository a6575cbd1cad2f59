// The accelerations that torques give.
#pragma once

#include <linkwork/dynamics/detail/forward_dynamics.hpp>
#include <linkwork/dynamics/load.hpp>
#include <optional>

namespace linkwork {

/// The acceleration a for which M a + C v + g = tau [rad/s^2 or m/s^2]. Empty if an input is not
/// finite or M is singular, as when a joint moves no mass. O(n), or with couplings O(n^3).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> Tau>
[[nodiscard]] LINKWORK_INLINE std::optional<JointVector<M, Q>> forward_dynamics(
    const M& model, const Q& q, const V& v, const Tau& tau) noexcept {
  return detail::forward_dynamics_if_any(model, q, v, tau);
}

/// The acceleration a for which M a + C v + g = tau + sum of J^T w [rad/s^2 or m/s^2], where
/// `loads` is an array, vector or span of Load. Empty if an input is not finite or M is singular.
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> Tau>
[[nodiscard]] LINKWORK_INLINE std::optional<JointVector<M, Q>> forward_dynamics(
    const M& model, const Q& q, const V& v, const Tau& tau, detail::Loads<Q> loads) noexcept {
  return detail::forward_dynamics_if_any(model, q, v, tau, loads);
}

}  // namespace linkwork
