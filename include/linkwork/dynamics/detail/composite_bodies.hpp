// The composite-rigid-body algorithm (Walker and Orin, 1982), in each link's own frame.
#pragma once

#include <linkwork/model/detail/walk/joint_space.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Writes the links' mass matrix. Column j is the effort at each joint that gives joint j a unit
/// acceleration from rest, under which everything beyond joint j moves as one body.
template <class S, class Tree, class Step>
LINKWORK_INLINE void composite_mass_matrix(const Tree& tree, const Posture<S, Tree>& posture,
                                           const MatrixRef<S, Step>& out) {
  JointEntries M(tree, out);
  auto step = [&](const auto& link, const auto& beyond) LINKWORK_LAMBDA {
    auto composite = link.inertia + beyond;
    auto wrench = composite * link.template unit_motion<Real<S>>();
    M.set(link.index, link.index, link.effort(wrench));

    // The joints between it and the ground pass the same wrench on.
    tree.template carry_inward<Wrench<Vec3<Real<S>>>>(
        link, wrench, posture, [&](const auto& ancestor, const auto& carried) LINKWORK_LAMBDA {
          M.set_both(ancestor.index, link.index, ancestor.effort(carried));
        });
    return link.pose(posture) * composite;
  };
  sweep_inward<Moments<Real<S>>>(tree, no_mass, step);
}

template <class S, class Tree, class Step>
LINKWORK_INLINE void write_mass_matrix(const Tree& tree, const Posture<S, Tree>& posture,
                                       MatrixRef<S, Step> M) {
  composite_mass_matrix(tree, posture, M);
  if (!tree.tables.has_rotors) return;
  for (int k = 0; k < tree.dof(); ++k) M(k, k) += as<S>(tree.tables.rotors[k]);
}

template <class M, class S, class Step>
void mass_matrix_kernel(const M& model, const S* q, MatrixRef<S, Step> out) {
  with_fastest_tree<S>(
      model, [&](auto tree) LINKWORK_LAMBDA { write_mass_matrix(tree, Posture(tree, q), out); });
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
