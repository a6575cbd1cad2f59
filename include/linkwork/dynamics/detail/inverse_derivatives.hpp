// The kernel of inverse_dynamics_derivatives, from the terms of moving_links.hpp.
//
// Torque i is the integral of s_i . r'' over the mass beyond joint i, gravity included in r''.
// A change of v_j adds the field 2 d(s_j)/dt to r'', so dtau/dv = 2 C. A change of q_j adds
// ddS_j(r) + 2 dS_j.w x r', and also turns subtree j with all its forces, which only the joints
// before j notice.
#pragma once

#include <linkwork/dynamics/detail/fill_matrix.hpp>
#include <linkwork/dynamics/detail/moving_links.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class Tree, class Scalar>
LINKWORK_INLINE void write_derivatives(const Tree& tree, const Scalar* q, const Scalar* v,
                                       const Scalar* a, const auto& dq, const auto& dv) {
  using T = typename Tree::template Number<Scalar>;
  constexpr int size = Tree::max_rows;
  GroundPoses<T, Tree> X_GL(tree, q);
  JointValues joint_v(tree, v);
  JointValues joint_a(tree, a);
  Twist upward{-tree.gravity(), zero3};

  // Base to tip: each link's velocity V and acceleration dV, and each joint's two fields.
  Lanes<TwistOf, T, size> S, V, dV;
  Lanes<Field, T, size> by_q, by_v;
  blocks_outward<T>(tree, [&](Block<T> b) LINKWORK_LAMBDA {
    const Pack<T> rate = joint_v[b];
    S[b] = PlacedLinks(tree, X_GL, b).motion();
    auto dS = cross(sum_outward(tree, V, b, rate * S[b]), S[b]);
    sum_outward(tree, dV, b, joint_a[b] * S[b] + rate * dS);
    by_q[b] = {cross(dV[b] + upward, S[b]) + cross(V[b], dS), two * dS.w};
    by_v[b] = {two * dS, two * S[b].w};
  });

  // Tip to base: the integrals over each subtree, and the wrench F that it takes.
  Lanes<Moving, T, size> subtrees;
  Lanes<WrenchOf, T, size> F, wrenches_by_q, wrenches_by_v;
  Lanes<Response, T, size> responses;
  blocks_inward<T>(tree, [&](Block<T> b) LINKWORK_LAMBDA {
    auto I_G = PlacedLinks(tree, X_GL, b).inertia();
    sum_inward(tree, F, b, I_G * (dV[b] + upward) + cross(V[b], I_G * V[b]));
    auto subtree = sum_inward(tree, subtrees, b, Moving<Pack<T>>::at(I_G, V[b]));
    wrenches_by_q[b] = subtree.wrench_for(by_q[b]) + cross(S[b], F[b]);
    wrenches_by_v[b] = subtree.wrench_for(by_v[b]);
    responses[b] = subtree.response_at(S[b]);
  });
  fill_matrix(tree, Products{S, wrenches_by_q}, Products{responses, by_q}, dq);
  fill_matrix(tree, Products{S, wrenches_by_v}, Products{responses, by_v}, dv);
}

template <class M, class S, class StepQ, class StepV>
void inverse_dynamics_derivatives_kernel(const M& model, const S* q, const S* v, const S* a,
                                         MatrixRef<S, StepQ> dq, MatrixRef<S, StepV> dv) {
  with_tree<S, arms | limbs>(
      model, [&](auto tree) LINKWORK_LAMBDA { write_derivatives(tree, q, v, a, dq, dv); });
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
