// M, the matrix of the kinetic energy v^T M v / 2.
#pragma once

#include <linkwork/dynamics/detail/composite_bodies.hpp>
#include <linkwork/dynamics/detail/unit_momenta.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork {

/// Writes the mass matrix M(q) to the caller's storage: both triangles, rotor inertia included
/// [kg m^2, kg m or kg]. O(n^2).
template <AnyRobot M, VectorFor<M> Q, detail::JointMatrixStorage<M, Q> Out>
LINKWORK_INLINE void mass_matrix(const M& model, const Q& q, Out&& mass) noexcept {
  if (detail::accepts_at(model, q) && detail::are_square(model, mass)) {
    detail::mass_matrix_kernel(model, detail::in(model, q).data(), detail::matrix_ref(mass));
  } else {
    detail::fill_with_nan(mass);
  }
}

/// The mass matrix M(q), with both triangles and the rotors [kg m^2, kg m or kg]. O(n^2).
template <AnyRobot M, VectorFor<M> Q>
[[nodiscard]] LINKWORK_INLINE JointMatrix<M, Q> mass_matrix(const M& model, const Q& q) noexcept {
  auto mass = detail::sized<JointMatrix<M, Q>>(model.dof(), model.dof());
  mass_matrix(model, q, mass);
  return mass;
}

}  // namespace linkwork
