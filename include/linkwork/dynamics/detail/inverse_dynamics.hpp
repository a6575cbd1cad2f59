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

/// `a` points to the acceleration, or is AtRest.
template <class M, class S, class A, class... LoadSpan>
void inverse_dynamics_kernel(const M& model, const S* q, const S* v, A a, S* tau,
                             LoadSpan... loads) {
  constexpr unsigned walkers = sizeof...(loads) == 0 ? short_chain | limbs : limbs;
  with_tree<S, walkers>(model, [=, &model](auto tree) LINKWORK_LAMBDA {
    auto root = root_of(model, q);
    Posture posture(tree, q + root.positions);
    link_torques(root, tree, posture, v, a, root.gravity_A(tree), tau,
                 link_loads(root, tree, posture, loads)...);
    if constexpr (std::is_pointer_v<A>) add_rotor_torques(tree, a + root.dof, tau + root.dof);
  });
}

template <class M, class S, class... LoadSpan>
void bias_torque_kernel(const M& model, const S* q, const S* v, S* tau, LoadSpan... loads) {
  inverse_dynamics_kernel(model, q, v, AtRest{}, tau, loads...);
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
