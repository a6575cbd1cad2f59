// The kernel of cycle_terms.
#pragma once

#include <linkwork/dynamics/detail/composite_bodies.hpp>
#include <linkwork/dynamics/detail/inverse_dynamics.hpp>
#include <linkwork/dynamics/detail/unit_momenta.hpp>
#include <linkwork/kinematics/detail/jacobian.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Inlined beside the other terms, M's nested loops take 40% longer under g++.
template <class M, class S, class Tree, class Step>
[[gnu::noinline]] void write_mass_matrix_apart(const M& model, const Posture<S, Tree>& posture,
                                               MatrixRef<S, Step> mass) {
  write_mass_matrix(looped_tree_of(model), posture, mass);
}

/// Inlined into a caller that holds the results, g++ weaves the terms together and spills them.
template <class M, class S, class StepJ, class StepM>
[[gnu::noinline]] void cycle_terms_kernel(const M& model, const S* q, const S* v, Frame frame,
                                          Isometry<S>& X_WF, MatrixRef<S, StepJ> J,
                                          MatrixRef<S, StepM> mass, S* bias) {
  with_tree<S, arms | hands>(model, [&](auto tree) LINKWORK_LAMBDA {
    Posture posture(tree, q);
    LinkPoses X_WL(tree, posture);
    const auto& row = tree.tables.frames[frame.index()];
    auto X = X_WL[row];
    X.store_to(X_WF);
    point_jacobian(tree, X_WL, row.link, X.origin, J);
    if constexpr (std::same_as<decltype(tree), decltype(looped_tree_of(model))>) {
      write_mass_matrix_apart(model, posture, mass);
    } else {
      write_mass_matrix(tree, posture, mass);
    }
    link_torques(FixedRoot{}, tree, posture, v, AtRest{}, tree.gravity(), bias);
  });
}

/// Each term walks a floating robot in its own fastest way.
template <class M, class S, class StepJ, class StepM>
void cycle_terms_kernel(const Floating<M>& robot, const S* q, const S* v, Frame frame,
                        Isometry<S>& X_WF, MatrixRef<S, StepJ> J, MatrixRef<S, StepM> mass,
                        S* bias) {
  pose_kernel(robot, q, frame, X_WF);
  jacobian_kernel(robot, q, frame, J);
  mass_matrix_kernel(robot, q, mass);
  bias_torque_kernel(robot, q, v, bias);
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
