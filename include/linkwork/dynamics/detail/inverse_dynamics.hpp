// The kernels of gravity_torque, bias_torque and inverse_dynamics.
#pragma once

#include <linkwork/dynamics/detail/link_loads.hpp>
#include <linkwork/dynamics/detail/newton_euler.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class M, class S>
void gravity_torque_kernel(const M& model, const S* q, S* tau) {
  with_tree<S, arms | hands | limbs>(model, [&](auto tree) LINKWORK_LAMBDA {
    auto root = root_of(model, q);
    link_torques(root, tree, Posture(tree, q + root.positions), AtRest{}, AtRest{},
                 root.gravity_A(tree), tau);
  });
}

template <class M, class S>
void inverse_dynamics_kernel(const M& model, const S* q, const S* v, const S* a, S* tau) {
  with_tree<S, short_chain | limbs>(model, [=, &model](auto tree) LINKWORK_LAMBDA {
    auto root = root_of(model, q);
    link_torques(root, tree, Posture(tree, q + root.positions), v, a, root.gravity_A(tree), tau);
    add_rotor_torques(tree, a + root.dof, tau + root.dof);
  });
}

template <class M, class S>
void bias_torque_kernel(const M& model, const S* q, const S* v, S* tau) {
  with_tree<S, short_chain | limbs>(model, [=, &model](auto tree) LINKWORK_LAMBDA {
    auto root = root_of(model, q);
    link_torques(root, tree, Posture(tree, q + root.positions), v, AtRest{}, root.gravity_A(tree),
                 tau);
  });
}

template <class M, class S>
void inverse_dynamics_kernel(const M& model, const S* q, const S* v, const S* a,
                             std::span<const Load<S>> loads, S* tau) {
  with_tree<S, limbs>(model, [&](auto tree) LINKWORK_LAMBDA {
    auto root = root_of(model, q);
    Posture posture(tree, q + root.positions);
    link_torques(root, tree, posture, v, a, root.gravity_A(tree), tau,
                 link_loads(root, tree, posture, loads));
    add_rotor_torques(tree, a + root.dof, tau + root.dof);
  });
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
