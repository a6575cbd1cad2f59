// The kernels of gravity_torque, bias_torque and inverse_dynamics.
#pragma once

#include <linkwork/dynamics/detail/link_loads.hpp>
#include <linkwork/dynamics/detail/newton_euler.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class M, class S>
void gravity_torque_kernel(const M& model, const S* q, S* tau) {
  with_tree<S, arms | hands | limbs>(model, [&](auto tree) LINKWORK_LAMBDA {
    link_torques(tree, Posture(tree, q), AtRest{}, AtRest{}, tree.gravity(), tau);
  });
}

template <class M, class S>
void inverse_dynamics_kernel(const M& model, const S* q, const S* v, const S* a, S* tau) {
  with_tree<S, short_chain | limbs>(model, [=](auto tree) LINKWORK_LAMBDA {
    link_torques(tree, Posture(tree, q), JointValues(tree, v), JointValues(tree, a), tree.gravity(),
                 tau);
    add_rotor_torques(tree, a, tau);
  });
}

template <class M, class S>
void bias_torque_kernel(const M& model, const S* q, const S* v, S* tau) {
  with_tree<S, short_chain | limbs>(model, [=](auto tree) LINKWORK_LAMBDA {
    link_torques(tree, Posture(tree, q), JointValues(tree, v), AtRest{}, tree.gravity(), tau);
  });
}

template <class M, class S>
void inverse_dynamics_kernel(const M& model, const S* q, const S* v, const S* a,
                             std::span<const Load<S>> loads, S* tau) {
  with_tree<S, limbs>(model, [&](auto tree) LINKWORK_LAMBDA {
    Posture posture(tree, q);
    const LinkLoads on_links(tree, LinkPoses(tree, posture), loads);  // Frees the poses' stack.
    link_torques(tree, posture, JointValues(tree, v), JointValues(tree, a), tree.gravity(), tau,
                 on_links);
    add_rotor_torques(tree, a, tau);
  });
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
