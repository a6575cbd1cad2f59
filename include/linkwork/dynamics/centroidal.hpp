// The whole robot's momentum about its centre of mass.
#pragma once

#include <linkwork/dynamics/detail/centroidal_bias.hpp>
#include <linkwork/dynamics/detail/unit_momenta.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork {

/// Writes the 6 x n centroidal matrix A(q) to the caller's storage. A v is the robot's momentum
/// [N s], then its angular momentum about its centre of mass [N m s], in world axes. O(n).
template <AnyRobot M, VectorFor<M> Q,
          detail::Storage<typename Q::Scalar, 6, M::dof_at_compile_time> Out>
LINKWORK_INLINE void centroidal_matrix(const M& model, const Q& q, Out&& A) noexcept {
  if (detail::accepts_at(model, q) && detail::has_size(A, 6, model.dof())) {
    detail::centroidal_matrix_kernel(model, detail::in(model, q).data(), detail::matrix_ref(A));
  } else {
    detail::fill_with_nan(A);
  }
}

/// The 6 x n centroidal matrix A(q). A v is the robot's momentum [N s], then its angular momentum
/// about its centre of mass [N m s], in world axes. The spin of rotors is not included. O(n).
template <AnyRobot M, VectorFor<M> Q>
[[nodiscard]] LINKWORK_INLINE Jacobian<M, Q> centroidal_matrix(const M& model,
                                                               const Q& q) noexcept {
  auto A = detail::sized<Jacobian<M, Q>>(6, model.dof());
  centroidal_matrix(model, q, A);
  return A;
}

/// (dA/dt) v for the centroidal matrix A: the rate of the robot's momentum when a = 0 [N, N m]. It
/// is about the centre of mass, in world axes, and does not include gravity. O(n).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V>
[[nodiscard]] LINKWORK_INLINE Vector6<typename Q::Scalar> centroidal_bias(const M& model,
                                                                          const Q& q,
                                                                          const V& v) noexcept {
  Vector6<typename Q::Scalar> bias;
  if (detail::accepts_at(model, q, v)) {
    detail::centroidal_bias_kernel(model, detail::in(model, q).data(), detail::in(model, v).data(),
                                   bias.data());
  } else {
    detail::fill_with_nan(bias);
  }
  return bias;
}

}  // namespace linkwork
