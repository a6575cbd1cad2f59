// Analytic derivatives of inverse dynamics.
#pragma once

#include <linkwork/dynamics/detail/inverse_derivatives.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork {

/// The derivatives of inverse_dynamics. The one by the acceleration is the mass matrix.
template <AnyRobot M, class S = typename M::Scalar>
struct InverseDynamicsDerivatives {
  JointMatrix<M, Vector3<S>> dq;  ///< Entry (i, j) is the derivative of torque i by q_j.
  JointMatrix<M, Vector3<S>> dv;  ///< Entry (i, j) is the derivative of torque i by v_j.
};

/// Writes the derivatives of inverse_dynamics at (q, v, a) to the caller's storage. O(n^2).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> A,
          detail::JointMatrixStorage<M, Q> ByQ, detail::JointMatrixStorage<M, Q> ByV>
LINKWORK_INLINE void inverse_dynamics_derivatives(const M& model, const Q& q, const V& v,
                                                  const A& a, ByQ&& dq, ByV&& dv) noexcept {
  if (detail::accepts_at(model, q, v, a) && detail::are_square(model, dq, dv)) {
    detail::inverse_dynamics_derivatives_kernel(
        model, detail::in(model, q).data(), detail::in(model, v).data(),
        detail::in(model, a).data(), detail::matrix_ref(dq), detail::matrix_ref(dv));
  } else {
    detail::fill_with_nan(dq);
    detail::fill_with_nan(dv);
  }
}

/// The derivatives of inverse_dynamics by q and by v at (q, v, a), analytically. O(n^2).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> A>
[[nodiscard]] LINKWORK_INLINE InverseDynamicsDerivatives<M, typename Q::Scalar>
inverse_dynamics_derivatives(const M& model, const Q& q, const V& v, const A& a) noexcept {
  InverseDynamicsDerivatives<M, typename Q::Scalar> d;
  d.dq.resize(model.dof(), model.dof());
  d.dv.resize(model.dof(), model.dof());
  inverse_dynamics_derivatives(model, q, v, a, d.dq, d.dv);
  return d;
}

}  // namespace linkwork
