// The torques that a motion takes. A torque is in N m, or in N for a prismatic coordinate.
#pragma once

#include <linkwork/dynamics/detail/short_chain_torques.hpp>
#include <linkwork/dynamics/load.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class M, class S>
void holding_torques(const M& model, const S* q, S* tau) {
  with_fastest_tree<S>(model, [&](auto tree) LINKWORK_LAMBDA {
    link_torques(tree, Posture(tree, q), AtRest{}, AtRest{}, tree.gravity(), tau);
  });
}

template <class M, class S>
void motion_torques(const M& model, const S* q, const S* v, const S* a, S* tau) {
  with_compact_tree<S>(model, [=](auto tree) LINKWORK_LAMBDA {
    unloaded_torques(tree, Posture(tree, q), JointValues(tree, v), JointValues(tree, a), tau);
    add_rotor_torques(tree, a, tau);
  });
}

template <class M, class S>
void coasting_torques(const M& model, const S* q, const S* v, S* tau) {
  with_compact_tree<S>(model, [=](auto tree) LINKWORK_LAMBDA {
    unloaded_torques(tree, Posture(tree, q), JointValues(tree, v), AtRest{}, tau);
  });
}

template <class M, class S>
void loaded_torques(const M& model, const S* q, const S* v, const S* a,
                    std::span<const Load<S>> loads, S* tau) {
  auto tree = tree_of(model);
  Posture posture(tree, q);
  LinkLoads applied(tree, LinkPoses(tree, posture), loads);
  link_torques(tree, posture, JointValues(tree, v), JointValues(tree, a), tree.gravity(), tau,
               applied);
  add_rotor_torques(tree, a, tau);
}

}  // namespace linkwork::detail::inline LINKWORK_ISA

namespace linkwork::inline LINKWORK_ISA {

/// g: the torques that hold the robot still at q. O(n).
template <AnyModel M, VectorFor<M> Q>
[[nodiscard]] JointVector<M, Q> gravity_torque(const M& model, const Q& q) noexcept {
  auto tau = detail::sized<JointVector<M, Q>>(model.dof());
  if (detail::accepts(model, q)) {
    detail::holding_torques(model, detail::in(model, q).data(), tau.data());
  } else {
    detail::fill_with_nan(tau);
  }
  return tau;
}

/// C v + g: the torques that keep the velocity v at q. O(n).
template <AnyModel M, VectorFor<M> Q, detail::VectorLike<M, Q> V>
[[nodiscard]] JointVector<M, Q> bias_torque(const M& model, const Q& q, const V& v) noexcept {
  auto tau = detail::sized<JointVector<M, Q>>(model.dof());
  if (detail::accepts(model, q, v)) {
    detail::coasting_torques(model, detail::in(model, q).data(), detail::in(model, v).data(),
                             tau.data());
  } else {
    detail::fill_with_nan(tau);
  }
  return tau;
}

/// M a + C v + g: the torques that give the acceleration a at (q, v). Rotor inertia is included;
/// springs and friction are not. O(n).
template <AnyModel M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> A>
[[nodiscard]] JointVector<M, Q> inverse_dynamics(const M& model, const Q& q, const V& v,
                                                 const A& a) noexcept {
  auto tau = detail::sized<JointVector<M, Q>>(model.dof());
  if (detail::accepts(model, q, v, a)) {
    detail::motion_torques(model, detail::in(model, q).data(), detail::in(model, v).data(),
                           detail::in(model, a).data(), tau.data());
  } else {
    detail::fill_with_nan(tau);
  }
  return tau;
}

/// Likewise under loads: M a + C v + g - sum of J^T w. O(n + loads).
template <AnyModel M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> A>
[[nodiscard]] JointVector<M, Q> inverse_dynamics(const M& model, const Q& q, const V& v, const A& a,
                                                 detail::Loads<Q> loads) noexcept {
  auto tau = detail::sized<JointVector<M, Q>>(model.dof());
  if (detail::accepts(model, q, v, a) && detail::frames_fit(model, loads)) {
    detail::loaded_torques(model, detail::in(model, q).data(), detail::in(model, v).data(),
                           detail::in(model, a).data(), loads, tau.data());
  } else {
    detail::fill_with_nan(tau);
  }
  return tau;
}

}  // namespace linkwork::inline LINKWORK_ISA
