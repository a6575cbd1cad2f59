// The kernels of damped_joint_velocity() and manipulability().
#pragma once

#include <linkwork/kinematics/detail/numerical/damped_least_squares.hpp>
#include <linkwork/kinematics/jacobian.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class M, class T>
void damped_joint_velocity_kernel(const M& model, const T* q, const T* twist, Frame frame,
                                  T damping, const T* weights, T* v) {
  Array<T, 6 * M::max_dof> J;
  jacobian_kernel(model, q, frame, six_rows(J.data()));
  weigh_rows(weights, model.dof(), J.data());
  Array<T, 6> e;
  for (int i = 0; i < 6; ++i) e[i] = weights[i] * finite_or_nan(twist[i]);
  const T lambda = std::max(damping * damping, std::numeric_limits<T>::min());
  damped_least_squares(J.data(), model.dof(), e.data(), lambda, v);
}

/// The volume that the weighted rows of J span, by Gram-Schmidt. Forming det(J J^T) instead would
/// lose half the digits near a singularity.
template <class M, class T>
T manipulability_kernel(const M& model, const T* q, Frame frame, const T* weights) {
  Array<T, 6 * M::max_dof> columns;
  auto J = six_rows(columns.data());
  jacobian_kernel(model, q, frame, J);
  const int n = model.dof();
  auto dot_rows = [&](int i, int j) {
    T sum = 0;
    for (int k = 0; k < n; ++k) sum += J(i, k) * J(j, k);
    return sum;
  };

  T volume = 1;
  for (int i = 0, rows = 0; i < 6; ++i) {
    if (weights[i] == 0) continue;
    const T square = dot_rows(i, i);
    volume *= ++rows > n ? 0 : weights[i] * std::sqrt(square);
    if (square == 0) continue;
    for (int j = i + 1; j < 6; ++j) {
      const T share = dot_rows(i, j) / square;
      for (int k = 0; k < n; ++k) J(j, k) -= share * J(i, k);
    }
  }
  return volume;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
