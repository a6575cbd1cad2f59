// Energy and momentum.
#pragma once

#include <linkwork/dynamics/detail/newton_euler.hpp>
#include <linkwork/kinematics/detail/link_poses.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// M v is the torque that would give the acceleration v from rest, without gravity.
template <class M, class S>
void momentum_at(const M& model, const S* q, const S* v, S* p) {
  auto tree = tree_of(model);
  link_torques(tree, Posture(tree, q), AtRest{}, JointValues(tree, v), zero3, p);
  add_rotor_torques(tree, v, p);
}

template <class M, class S>
S kinetic_energy_at(const M& model, const S* q, const S* v) {
  using T = Real<S>;
  Array<S, M::max_dof> p;
  momentum_at(model, q, v, p.data());
  auto twice = as<T>(0.0);
  for (int k = 0; k < model.dof(); ++k) twice = twice + finite_or_nan<T>(v[k]) * as<T>(p[k]);
  return as<S>(as<T>(0.5) * twice);
}

/// The integral of r dm in the world, over the links from `first` on.
template <class M, class S>
Vec3<Real<S>> first_moment(const M& model, const S* q, int first) {
  auto X_WL = link_poses(model, q);
  Vec3<Real<S>> sum = zero3;
  for (int i = first; i < model.joint_count(); ++i) {
    const auto& body = Access::masses(model)[i].body;
    sum = sum + (body.m * X_WL[i].origin + dot(body.h, X_WL[i].axes)).vec3();
  }
  return sum;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA

namespace linkwork::inline LINKWORK_ISA {

/// M v, the generalised momentum [N m s or N s], rotors included. O(n).
template <AnyModel M, VectorFor<M> Q, detail::VectorLike<M, Q> V>
[[nodiscard]] JointVector<M, Q> momentum(const M& model, const Q& q, const V& v) noexcept {
  auto p = detail::sized<JointVector<M, Q>>(model.dof());
  if (detail::accepts(model, q, v)) {
    detail::momentum_at(model, detail::in(model, q).data(), detail::in(model, v).data(), p.data());
  } else {
    detail::fill_with_nan(p);
  }
  return p;
}

/// v^T M v / 2 [J], rotors included. O(n).
template <AnyModel M, VectorFor<M> Q, detail::VectorLike<M, Q> V>
[[nodiscard]] typename Q::Scalar kinetic_energy(const M& model, const Q& q, const V& v) noexcept {
  if (!detail::accepts(model, q, v)) return detail::not_a_number<typename Q::Scalar>();
  return detail::kinetic_energy_at(model, detail::in(model, q).data(), detail::in(model, v).data());
}

/// The moving links' energy in gravity [J], zero for mass at the world's origin. O(n).
template <AnyModel M, VectorFor<M> Q>
[[nodiscard]] typename Q::Scalar potential_energy(const M& model, const Q& q) noexcept {
  using S = typename Q::Scalar;
  if (!detail::accepts(model, q)) return detail::not_a_number<S>();
  const detail::Vec3<detail::Real<S>> gravity = model.gravity();
  return detail::as<S>(-dot(gravity, detail::first_moment(model, detail::in(model, q).data(), 0)));
}

}  // namespace linkwork::inline LINKWORK_ISA
