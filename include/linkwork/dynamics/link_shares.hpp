// The robot's centre of mass, and each link's share of the mass matrix, as the textbooks build it
// from Jacobians at the centres of mass. The shares show which link dominates. A link is everything
// that is fixed behind one joint, and is known by that joint's index.
#pragma once

#include <linkwork/dynamics/detail/link_shares.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork {

/// Writes a link's 6 x n Jacobian to the caller's storage: Jv of its centre of mass, then Jw, in
/// world axes. A massless link's centre is its joint's origin. O(n).
template <AnyRobot M, VectorFor<M> Q,
          detail::Storage<typename Q::Scalar, 6, M::dof_at_compile_time> Out>
LINKWORK_INLINE void link_jacobian(const M& model, const Q& q, int joint, Out&& J) noexcept {
  if (!detail::accepts_at(model, q) || !detail::has_joint(model, joint) ||
      !detail::has_size(J, 6, model.dof())) {
    return detail::fill_with_nan(J);
  }
  detail::link_jacobian_kernel(model, detail::in(model, q).data(), joint, detail::matrix_ref(J));
}

/// The 6 x n Jacobian of the link behind a joint: Jv of its centre of mass, then Jw, in world axes.
/// O(n).
template <AnyRobot M, VectorFor<M> Q>
[[nodiscard]] LINKWORK_INLINE Jacobian<M, Q> link_jacobian(const M& model, const Q& q,
                                                           int joint) noexcept {
  auto J = detail::sized<Jacobian<M, Q>>(6, model.dof());
  link_jacobian(model, q, joint, J);
  return J;
}

/// Writes a link's share of M, m Jv^T Jv + Jw^T R I R^T Jw, to the caller's storage. The shares of
/// all links add up to M less the rotor inertias on its diagonal. O(n^2).
template <AnyRobot M, VectorFor<M> Q, detail::JointMatrixStorage<M, Q> Out>
LINKWORK_INLINE void link_mass_matrix(const M& model, const Q& q, int joint, Out&& share) noexcept {
  if (!detail::accepts_at(model, q) || !detail::has_joint(model, joint) ||
      !detail::are_square(model, share)) {
    return detail::fill_with_nan(share);
  }
  detail::link_mass_matrix_kernel(model, detail::in(model, q).data(), joint,
                                  detail::matrix_ref(share));
}

/// The share of M that the link behind a joint has, m Jv^T Jv + Jw^T R I R^T Jw. O(n^2).
template <AnyRobot M, VectorFor<M> Q>
[[nodiscard]] LINKWORK_INLINE JointMatrix<M, Q> link_mass_matrix(const M& model, const Q& q,
                                                                 int joint) noexcept {
  auto share = detail::sized<JointMatrix<M, Q>>(model.dof(), model.dof());
  link_mass_matrix(model, q, joint, share);
  return share;
}

/// The whole robot's centre of mass in the world [m], bodies fixed to the base included. NaN if it
/// has no mass. O(n).
template <AnyRobot M, VectorFor<M> Q>
[[nodiscard]] LINKWORK_INLINE Vector3<typename Q::Scalar> centre_of_mass(const M& model,
                                                                         const Q& q) noexcept {
  using S = typename Q::Scalar;
  if (!detail::accepts_at(model, q)) return Vector3<S>::Constant(detail::not_a_number<S>());
  auto moment = detail::first_moment(model, detail::in(model, q).data(), detail::ground);
  return detail::to_eigen<S>(detail::per_mass<detail::Real<S>>(model) * moment);
}

/// Writes the 3 x n Jacobian of the whole robot's centre of mass to the caller's storage. O(n^2).
template <AnyRobot M, VectorFor<M> Q,
          detail::Storage<typename Q::Scalar, 3, M::dof_at_compile_time> Out>
LINKWORK_INLINE void centre_of_mass_jacobian(const M& model, const Q& q, Out&& J) noexcept {
  if (!detail::accepts_at(model, q) || !detail::has_size(J, 3, model.dof())) {
    return detail::fill_with_nan(J);
  }
  const auto columns = detail::centre_of_mass_jacobian_kernel(model, detail::in(model, q).data());
  for (int k = 0; k < model.dof(); ++k) {
    J.template block<3, 1>(0, k) = detail::to_eigen<typename Q::Scalar>(columns[k]);
  }
}

/// The 3 x n Jacobian of the whole robot's centre of mass, in world axes. O(n^2).
template <AnyRobot M, VectorFor<M> Q>
[[nodiscard]] LINKWORK_INLINE Jacobian<M, Q, 3> centre_of_mass_jacobian(const M& model,
                                                                        const Q& q) noexcept {
  auto J = detail::sized<Jacobian<M, Q, 3>>(3, model.dof());
  centre_of_mass_jacobian(model, q, J);
  return J;
}

}  // namespace linkwork
