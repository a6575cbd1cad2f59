// The composite-rigid-body algorithm (Walker and Orin, 1982), in each link's own frame.
#pragma once

#include <linkwork/dynamics/detail/carrier.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Writes the links' mass matrix. Column j is the effort at each joint that gives joint j a unit
/// acceleration from rest, under which everything beyond joint j moves as one body.
template <class S, class Tree, class Step>
LINKWORK_INLINE void composite_mass_matrix(const Tree& tree, const Posture<S, Tree>& posture,
                                           const MatrixRef<S, Step>& out) {
  using T = typename Tree::template Number<S>;
  JointEntries M(tree, out, /*clear=*/tree.coupled() || tree.branched());
  Carrier<S, Tree, Step> to_ground(tree, posture, M);

  auto step = [&](const auto& link, const auto& beyond) LINKWORK_LAMBDA {
    auto composite = link.inertia + beyond;
    auto wrench = composite * link.template unit_motion<T>();
    M.set_diagonal(link.index, link.effort(wrench));
    to_ground.send(link, wrench);  // The joints on the way pass the same wrench on.
    return link.pose(posture) * composite;
  };
  sweep_inward<Moments<T>>(tree, no_mass, step);
  to_ground.finish();
}

template <class S, class Step>
LINKWORK_INLINE void add_rotors(const auto& tree, const MatrixRef<S, Step>& M) {
  if (!tree.tables.has_rotors) return;
  for (int k = 0; k < tree.dof(); ++k) M(k, k) += as<S>(tree.tables.rotors[k]);
}

template <class S, class Tree, class Step>
LINKWORK_INLINE void write_mass_matrix(const Tree& tree, const Posture<S, Tree>& posture,
                                       MatrixRef<S, Step> M) {
  composite_mass_matrix(tree, posture, M);
  add_rotors(tree, M);
}

template <class M, class S, class Step>
void mass_matrix_kernel(const M& model, const S* q, MatrixRef<S, Step> out) {
  with_tree<S, arms | hands | limbs>(
      model, [&](auto tree) LINKWORK_LAMBDA { write_mass_matrix(tree, Posture(tree, q), out); });
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
