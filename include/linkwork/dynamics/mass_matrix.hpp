// M, the matrix of the kinetic energy v^T M v / 2.
#pragma once

#include <linkwork/dynamics/detail/composite_bodies.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class S, class Tree, class Step>
LINKWORK_INLINE void write_mass_matrix(const Tree& tree, const Posture<S, Tree>& posture,
                                       MatrixRef<S, Step> M) {
  composite_mass_matrix(tree, posture, M);
  if (!tree.tables.has_rotors) return;
  for (int k = 0; k < tree.dof(); ++k) M(k, k) += as<S>(tree.tables.rotors[k]);
}

template <class M, class S, class Step>
void mass_matrix_at(const M& model, const S* q, MatrixRef<S, Step> out) {
  with_fastest_tree<S>(
      model, [&](auto tree) LINKWORK_LAMBDA { write_mass_matrix(tree, Posture(tree, q), out); });
}

}  // namespace linkwork::detail::inline LINKWORK_ISA

namespace linkwork::inline LINKWORK_ISA {

/// Writes the mass matrix M(q) to the caller's storage: both triangles, rotor inertia included
/// [kg m^2, kg m or kg]. O(n^2).
template <AnyModel M, VectorFor<M> Q, detail::JointMatrixStorage<M, Q> Out>
void mass_matrix(const M& model, const Q& q, Out&& mass) noexcept {
  if (detail::accepts(model, q) && detail::are_square(model, mass)) {
    detail::mass_matrix_at(model, detail::in(model, q).data(), detail::matrix_ref(mass));
  } else {
    detail::fill_with_nan(mass);
  }
}

/// Returns it.
template <AnyModel M, VectorFor<M> Q>
[[nodiscard]] JointMatrix<M, Q> mass_matrix(const M& model, const Q& q) noexcept {
  auto mass = detail::sized<JointMatrix<M, Q>>(model.dof(), model.dof());
  mass_matrix(model, q, mass);
  return mass;
}

}  // namespace linkwork::inline LINKWORK_ISA
