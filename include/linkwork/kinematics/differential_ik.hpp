// Joint velocities for a frame's velocity, and how far a posture is from singular.
#pragma once

#include <linkwork/kinematics/damped_least_squares.hpp>
#include <linkwork/kinematics/jacobian.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class M, class T>
void damped_rates(const M& model, const T* q, const T* twist, Frame frame, T damping,
                  const T* weights, T* v) {
  Array<T, 6 * M::max_dof> J;
  frame_jacobian(model, q, frame, six_rows(J.data()));
  weigh_rows(weights, model.dof(), J.data());
  Array<T, 6> e;
  for (int i = 0; i < 6; ++i) e[i] = weights[i] * finite_or_nan(twist[i]);
  const T lambda = std::max(damping * damping, std::numeric_limits<T>::min());
  damped_least_squares(J.data(), model.dof(), e.data(), lambda, v);
}

/// The volume that the weighted rows of J span, by Gram-Schmidt. Forming det(J J^T) instead would
/// lose half the digits near a singularity.
template <class M, class T>
T row_volume(const M& model, const T* q, Frame frame, const T* weights) {
  Array<T, 6 * M::max_dof> columns;
  auto J = six_rows(columns.data());
  frame_jacobian(model, q, frame, J);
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

namespace linkwork::inline LINKWORK_ISA {

/// The v that minimises |W (J v - twist)|^2 + damping^2 |v|^2, with W = diag(weights). `twist` is
/// the frame's wanted velocity in world axes [m/s, rad/s]. |v| <= |W twist| / (2 damping), even at
/// a singularity. Limits are not applied. NaN unless the damping is positive and the weights are
/// valid. O(n).
template <AnyModel M, detail::VectorLike<M, M> Q, detail::Shaped<6, 1> V>
  requires std::floating_point<typename M::Scalar> &&
           std::same_as<typename V::Scalar, typename M::Scalar>
[[nodiscard]] JointVector<M> damped_joint_velocity(
    const M& model, const Q& q, const V& twist, Frame frame, typename M::Scalar damping,
    const AxisWeights<typename M::Scalar>& weights = {1, 1, 1, 1, 1, 1}) noexcept {
  auto v = detail::sized<JointVector<M>>(model.dof());
  if (detail::accepts(model, q, frame) && detail::has_size(twist, 6) && damping > 0 &&
      std::isfinite(damping) && detail::are_weights(weights)) {
    detail::damped_rates(model, detail::in(model, q).data(), detail::Contiguous<V, 6>(twist).data(),
                         frame, damping, weights.data(), v.data());
  } else {
    detail::fill_with_nan(v);
  }
  return v;
}

/// Yoshikawa's sqrt(det(J J^T)), over the rows of J with a positive weight, each times that weight.
/// It is zero at a singularity, and always with more such rows than coordinates. NaN unless the
/// weights are valid. O(n).
template <AnyModel M, detail::VectorLike<M, M> Q>
  requires std::floating_point<typename M::Scalar>
[[nodiscard]] typename M::Scalar manipulability(const M& model, const Q& q, Frame frame,
                                                const AxisWeights<typename M::Scalar>& weights = {
                                                    1, 1, 1, 1, 1, 1}) noexcept {
  if (!detail::accepts(model, q, frame) || !detail::are_weights(weights)) {
    return detail::not_a_number<typename M::Scalar>();
  }
  return detail::row_volume(model, detail::in(model, q).data(), frame, weights.data());
}

}  // namespace linkwork::inline LINKWORK_ISA
