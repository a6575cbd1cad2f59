// The kernels of momentum and of the energies.
#pragma once

#include <linkwork/dynamics/detail/newton_euler.hpp>
#include <linkwork/kinematics/detail/link_poses.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// M v is the torque that would give the acceleration v from rest, without gravity.
template <class M, class S>
void momentum_kernel(const M& model, const S* q, const S* v, S* p) {
  auto tree = tree_of(model);
  const auto root = root_of(model, q);
  link_torques(root, tree, Posture(tree, q + root.positions), AtRest{}, v, zero3, p);
  add_rotor_torques(tree, v + root.dof, p + root.dof);
}

template <class M, class S>
S kinetic_energy_kernel(const M& model, const S* q, const S* v) {
  using T = Real<S>;
  Array<S, M::max_dof> p;
  momentum_kernel(model, q, v, p.data());
  auto twice = as<T>(0.0);
  for (int k = 0; k < model.dof(); ++k) twice = twice + finite_or_nan<T>(v[k]) * as<T>(p[k]);
  return as<S>(as<T>(0.5) * twice);
}

/// The integral of r dm over the links from `first` on, in the frame that their poses are in.
template <class M, class T, int MaxJoints>
Vec3<T> first_moment(const M& model, const LinkPoses<T, MaxJoints>& X_WL, int first) {
  Vec3<T> sum = zero3;
  for (int i = first; i < model.joint_count(); ++i) {
    const auto& body = Access::masses(model)[i].body;
    sum = sum + (body.m * X_WL[i].origin + dot(body.h, X_WL[i].axes)).vec3();
  }
  return sum;
}

/// The same in the world.
template <class M, class S>
Vec3<Real<S>> first_moment(const M& model, const S* q, int first) {
  return first_moment(model, link_poses(model, q), first);
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
