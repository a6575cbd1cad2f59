// Analytic derivatives of forward dynamics.
#pragma once

#include <linkwork/dynamics/detail/forward_derivatives.hpp>
#include <linkwork/model/arguments.hpp>
#include <optional>

namespace linkwork {

/// The derivatives of forward_dynamics.
template <AnyRobot M, class S = typename M::Scalar>
struct ForwardDynamicsDerivatives {
  JointMatrix<M, Vector3<S>> dq;    ///< Entry (i, j) is the derivative of acceleration i by q_j.
  JointMatrix<M, Vector3<S>> dv;    ///< Entry (i, j) is the derivative of acceleration i by v_j.
  JointMatrix<M, Vector3<S>> dtau;  ///< The derivative by the torques: the inverse of M.

  /// Leaves the entries unset, so that std::optional does not clear the unused capacity.
  ForwardDynamicsDerivatives() {}  // NOLINT(modernize-use-equals-default)
};

/// Writes the derivatives of forward_dynamics at (q, v, tau) to the caller's storage. Where
/// forward_dynamics has no answer, this writes NaN and returns false. O(n^3).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> Tau,
          detail::JointMatrixStorage<M, Q> ByQ, detail::JointMatrixStorage<M, Q> ByV,
          detail::JointMatrixStorage<M, Q> ByTau>
[[nodiscard]] LINKWORK_INLINE bool forward_dynamics_derivatives(const M& model, const Q& q,
                                                                const V& v, const Tau& tau,
                                                                ByQ&& dq, ByV&& dv,
                                                                ByTau&& dtau) noexcept {
  if (detail::accepts_at(model, q, v, tau) && detail::are_square(model, dq, dv, dtau) &&
      detail::forward_dynamics_derivatives_kernel(
          model, detail::in(model, q).data(), detail::in(model, v).data(),
          detail::in(model, tau).data(), detail::matrix_ref(dq), detail::matrix_ref(dv),
          detail::matrix_ref(dtau))) {
    return true;
  }
  detail::fill_with_nan(dq);
  detail::fill_with_nan(dv);
  detail::fill_with_nan(dtau);
  return false;
}

/// The derivatives of forward_dynamics by q, v and tau at (q, v, tau), analytically. Empty where
/// forward_dynamics has no answer. O(n^3).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> Tau>
[[nodiscard]] LINKWORK_INLINE std::optional<ForwardDynamicsDerivatives<M, typename Q::Scalar>>
forward_dynamics_derivatives(const M& model, const Q& q, const V& v, const Tau& tau) noexcept {
  std::optional<ForwardDynamicsDerivatives<M, typename Q::Scalar>> d(std::in_place);
  for (auto* matrix : {&d->dq, &d->dv, &d->dtau}) matrix->resize(model.dof(), model.dof());
  if (!forward_dynamics_derivatives(model, q, v, tau, d->dq, d->dv, d->dtau)) d.reset();
  return d;
}

}  // namespace linkwork
