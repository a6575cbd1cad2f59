// The kernels of the calls about single links and the centre of mass.
#pragma once

#include <linkwork/dynamics/detail/energy.hpp>
#include <linkwork/kinematics/detail/jacobian.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// One link's mass, its inertia tensor about its centre of mass in world axes, and the 6 x n
/// Jacobian of that centre.
template <class M, class S>
struct LinkAtCentre {
  using T = Real<S>;
  T mass;
  Sym3<Vec3<T>> inertia;
  Array<Twist<Vec3<T>>, M::max_dof> J;

  LinkAtCentre(const M& model, const auto& X_WL, int link) {
    auto tree = looped_tree_of(model);
    const auto& body = tree.masses[link].body;
    Vec3<typename decltype(tree)::P> com = tree.tables.links[link].anchor * unit_z;
    if (body.m > 0) com = (1 / body.m) * body.h;
    mass = as<T>(body.m);
    inertia = rotate(X_WL[link].pose().R, translate(body, -com).tensor());

    const Column<T> p_W = X_WL[link] * com;
    Twist<Vec3<T>>* const of = J.data() + root_dof<M>;
    std::fill_n(of, tree.dof(), Twist<Vec3<T>>{zero3, zero3});
    for_each_root_column<M>(p_W, [&](int k, const auto& column) { J[k] = column; });
    for_each_column(tree, X_WL, link, p_W, [&](int i, const auto& column) {
      for (const auto& [joint, k, ratio] : tree.terms(i)) of[k] = of[k] + ratio * column;
    });
  }
};

template <class M, class S, class Step>
void link_jacobian_kernel(const M& model, const S* q, int joint, MatrixRef<S, Step> J) {
  const LinkAtCentre<M, S> link(model, lever_poses(model, tree_of(model), q), joint);
  for (int k = 0; k < model.dof(); ++k) {
    J.set(0, k, link.J[k].v);
    J.set(3, k, link.J[k].w);
  }
}

template <class M, class S, class Step>
void link_mass_matrix_kernel(const M& model, const S* q, int joint, MatrixRef<S, Step> share) {
  const LinkAtCentre<M, S> link(model, lever_poses(model, tree_of(model), q), joint);
  for (int j = 0; j < model.dof(); ++j) {
    Wrench momentum{link.mass * link.J[j].v, link.inertia.full() * link.J[j].w};
    for (int i = 0; i < model.dof(); ++i) share(i, j) = as<S>(dot(link.J[i], momentum));
  }
}

/// 1 / the robot's mass.
template <class T, class M>
T per_mass(const M& model) {
  auto mass = as<T>(0.0);
  for (int i = ground; i < model.joint_count(); ++i) mass = mass + Access::masses(model)[i].body.m;
  return as<T>(1.0) / mass;
}

/// The columns of the centre of mass's Jacobian: the mean of the links', weighted by mass. Out of
/// line, so that every kind of storage gets the same rounding.
template <class M, class S>
[[gnu::noinline]] auto centre_of_mass_jacobian_kernel(const M& model, const S* q) {
  using T = Real<S>;
  auto X_WL = lever_poses(model, tree_of(model), q);
  const T weight = per_mass<T>(model);
  Array<Vec3<T>, M::max_dof> J;
  std::fill_n(J.data(), model.dof(), Vec3<T>(zero3));
  for (int joint = 0; joint < model.joint_count(); ++joint) {
    const LinkAtCentre<M, S> link(model, X_WL, joint);
    for (int k = 0; k < model.dof(); ++k) J[k] = J[k] + link.mass * weight * link.J[k].v;
  }
  if constexpr (is_floating<M>) {
    const auto centre = Column<T>::from(weight * first_moment(model, X_WL, ground), 1);
    for_each_root_column<M>(centre, [&](int k, const auto& column) { J[k] = column.v; });
  }
  return J;
}

template <class M>
bool has_joint(const M& model, int joint) {
  return joint >= 0 && joint < model.joint_count();
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
