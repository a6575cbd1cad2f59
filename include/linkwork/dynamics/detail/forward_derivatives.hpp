// The kernel of forward_dynamics_derivatives: the derivatives of inverse dynamics, times -M^-1.
#pragma once

#include <linkwork/dynamics/detail/forward_dynamics.hpp>
#include <linkwork/dynamics/detail/inverse_derivatives.hpp>
#include <linkwork/dynamics/detail/inverse_dynamics.hpp>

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
bool forward_dynamics_derivatives_kernel(const M& model, const S* q, const S* v, const S* tau,
                                         MatrixRef<S, StepQ> dq, MatrixRef<S, StepV> dv,
                                         MatrixRef<S, StepTau> dtau) {
  const int n = model.dof();
  const auto parents = pivot_parents(model);
  mass_matrix_kernel(model, q, dq);
  factor_mass(model, dq, parents.data());

  for (int j = 0; j < n; ++j) {
    for (int i = 0; i <= j; ++i) dtau(i, j) = dq(i, j);
  }
  if (!ldl_invert<M::max_dof>(n, dtau, parents.data())) return false;

  Array<S, M::max_dof> x;
  bias_torque_kernel(model, q, v, x.data());
  for (int i = 0; i < n; ++i) x[i] = tau[i] - x[i];
  ldl_solve(n, dq, x.data(), parents.data());
  if (!all_finite(x.data(), n)) return false;

  inverse_dynamics_derivatives_kernel(model, q, v, x.data(), dq, dv);
  return multiply_negated<M::max_dof>(n, dtau, dq) && multiply_negated<M::max_dof>(n, dtau, dv);
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
