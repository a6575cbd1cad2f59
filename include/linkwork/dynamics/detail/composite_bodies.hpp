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

}  // namespace linkwork::detail::inline LINKWORK_ISA
