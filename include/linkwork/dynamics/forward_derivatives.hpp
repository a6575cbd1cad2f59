// Analytic derivatives of forward dynamics: those of inverse dynamics, times -M^-1.
#pragma once

#include <linkwork/dynamics/forward_dynamics.hpp>
#include <linkwork/dynamics/inverse_derivatives.hpp>
#include <linkwork/dynamics/inverse_dynamics.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Replaces X by -A X for a symmetric A. Returns whether the result is finite.
template <int MaxRows, class S, class StepA, class StepX>
bool multiply_negated(int n, MatrixRef<S, StepA> A, MatrixRef<S, StepX> X) {
  Array<S, MaxRows> column;
  bool finite = true;
  for (int j = 0; j < n; ++j) {
    std::fill_n(column.data(), n, as<S>(0.0));
    for (int k = 0; k < n; ++k) {
      const S X_kj = X(k, j);
      for (int i = 0; i < n; ++i) column[i] -= A(i, k) * X_kj;
    }
    for (int i = 0; i < n; ++i) X(i, j) = column[i];
    finite = finite && all_finite(column.data(), n);
  }
  return finite;
}

/// Returns whether there is an answer. `dq` holds the factors of M for a while, so that the call
/// needs no matrix of its own.
template <class M, class S, class StepQ, class StepV, class StepTau>
bool acceleration_derivatives(const M& model, const S* q, const S* v, const S* tau,
                              MatrixRef<S, StepQ> dq, MatrixRef<S, StepV> dv,
                              MatrixRef<S, StepTau> dtau) {
  auto tree = looped_tree_of(model);
  const int n = tree.dof();
  Array<Real<S>, M::max_dof> scale;
  mass_matrix_at(model, q, dq);
  pivot_scales(tree, dq, scale.data());
  ldl_factor<typename decltype(tree)::P>(n, dq, scale.data());

  Array<S, M::max_dof> x;
  for (int j = 0; j < n; ++j) {
    for (int i = 0; i < n; ++i) x[i] = as<S>(i == j ? 1.0 : 0.0);
    ldl_solve(n, dq, x.data());
    for (int i = 0; i < n; ++i) dtau(i, j) = x[i];
  }

  coasting_torques(model, q, v, x.data());
  for (int i = 0; i < n; ++i) x[i] = tau[i] - x[i];
  ldl_solve(n, dq, x.data());
  if (!all_finite(x.data(), n)) return false;

  torque_derivatives(model, q, v, x.data(), dq, dv);
  return multiply_negated<M::max_dof>(n, dtau, dq) && multiply_negated<M::max_dof>(n, dtau, dv);
}

}  // namespace linkwork::detail::inline LINKWORK_ISA

namespace linkwork {

/// Entry (i, j) is the derivative of acceleration i by q_j, v_j or tau_j. The last is M^-1.
template <AnyModel M, class S = typename M::Scalar>
struct ForwardDynamicsDerivatives {
  JointMatrix<M, Vector3<S>> dq;
  JointMatrix<M, Vector3<S>> dv;
  JointMatrix<M, Vector3<S>> dtau;

  // Provided, so that std::optional does not clear the unused capacity.
  ForwardDynamicsDerivatives() {}  // NOLINT(modernize-use-equals-default)
};

inline namespace LINKWORK_ISA {

/// Writes the derivatives of forward_dynamics at (q, v, tau) to the caller's storage. Where that
/// has no answer, this writes NaN and returns false. O(n^3).
template <AnyModel M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> Tau,
          detail::JointMatrixStorage<M, Q> ByQ, detail::JointMatrixStorage<M, Q> ByV,
          detail::JointMatrixStorage<M, Q> ByTau>
[[nodiscard]] bool forward_dynamics_derivatives(const M& model, const Q& q, const V& v,
                                                const Tau& tau, ByQ&& dq, ByV&& dv,
                                                ByTau&& dtau) noexcept {
  if (detail::accepts(model, q, v, tau) && detail::are_square(model, dq, dv, dtau) &&
      detail::acceleration_derivatives(model, detail::in(model, q).data(),
                                       detail::in(model, v).data(), detail::in(model, tau).data(),
                                       detail::matrix_ref(dq), detail::matrix_ref(dv),
                                       detail::matrix_ref(dtau))) {
    return true;
  }
  detail::fill_with_nan(dq);
  detail::fill_with_nan(dv);
  detail::fill_with_nan(dtau);
  return false;
}

/// Returns them, or nothing.
template <AnyModel M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> Tau>
[[nodiscard]] std::optional<ForwardDynamicsDerivatives<M, typename Q::Scalar>>
forward_dynamics_derivatives(const M& model, const Q& q, const V& v, const Tau& tau) noexcept {
  std::optional<ForwardDynamicsDerivatives<M, typename Q::Scalar>> d(std::in_place);
  for (auto* matrix : {&d->dq, &d->dv, &d->dtau}) matrix->resize(model.dof(), model.dof());
  if (!forward_dynamics_derivatives(model, q, v, tau, d->dq, d->dv, d->dtau)) d.reset();
  return d;
}

}  // namespace LINKWORK_ISA
}  // namespace linkwork
