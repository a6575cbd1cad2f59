// The linear algebra of a 6 x n Jacobian, held column after column.
#pragma once

#include <algorithm>
#include <linkwork/kinematics/numerical_ik_types.hpp>
#include <linkwork/math/detail/ldl.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class T>
bool are_weights(const AxisWeights<T>& weights) {
  bool any = false;
  for (const T weight : weights) {
    if (!(weight >= 0 && is_finite(weight))) return false;
    any = any || weight > 0;
  }
  return any;
}

template <class T>
LINKWORK_INLINE MatrixRef<T, UnitStep> six_rows(T* columns) {
  return {columns, {}, 6};
}

/// J = diag(weights) J.
template <class T>
void weigh_rows(const T* weights, int n, T* J) {
  for (int k = 0; k < n; ++k) {
    for (int i = 0; i < 6; ++i) J[6 * k + i] *= weights[i];
  }
}

/// x = J^T (J J^T + lambda I)^-1 e, which minimises |J x - e|^2 + lambda |x|^2 for lambda > 0.
template <class T>
void damped_least_squares(const T* J, int n, const T* e, T lambda, T* x) {
  Array<T, 36> A{};
  for (int k = 0; k < n; ++k) {
    unroll<6>([&](auto j) LINKWORK_LAMBDA {
      count_up(Int<j() + 1>{},
               [&](int i) LINKWORK_LAMBDA { A[6 * j + i] += J[6 * k + i] * J[6 * k + j]; });
    });
  }

  // Damping below the rounding of J J^T would not keep the pivots positive.
  Array<T, 6> y, no_scale{};
  for (int i = 0; i < 6; ++i) {
    A[7 * i] += std::max(lambda, 16 * std::numeric_limits<T>::epsilon() * A[7 * i]);
    y[i] = e[i];
  }
  ldl_factor<T>(Int<6>{}, six_rows(A.data()), no_scale.data());
  ldl_solve(Int<6>{}, six_rows(A.data()), y.data());

  for (int k = 0; k < n; ++k) {
    T sum = 0;
    for (int i = 0; i < 6; ++i) sum += J[6 * k + i] * y[i];
    x[k] = sum;
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
