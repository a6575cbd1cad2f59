// The mass matrix as the textbooks build it, link by link from Jacobians at the centres of mass.
// It shows which link dominates. A link is everything that is fixed behind one joint, and is known
// by that joint's index.
#pragma once

#include <linkwork/dynamics/energy.hpp>
#include <linkwork/kinematics/jacobian.hpp>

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

    std::fill_n(J.data(), tree.dof(), Twist<Vec3<T>>{zero3, zero3});
    for_each_column(tree, X_WL, link, X_WL[link] * com, [&](int i, const auto& column) {
      for (const auto& [joint, k, ratio] : tree.terms(i)) J[k] = J[k] + ratio * column;
    });
  }
};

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
[[gnu::noinline]] auto centre_columns(const M& model, const S* q) {
  using T = Real<S>;
  auto X_WL = link_poses(model, q);
  const T weight = per_mass<T>(model);
  Array<Vec3<T>, M::max_dof> J;
  std::fill_n(J.data(), model.dof(), Vec3<T>(zero3));
  for (int joint = 0; joint < model.joint_count(); ++joint) {
    const LinkAtCentre<M, S> link(model, X_WL, joint);
    for (int k = 0; k < model.dof(); ++k) J[k] = J[k] + link.mass * weight * link.J[k].v;
  }
  return J;
}

template <class M>
bool has_joint(const M& model, int joint) {
  return joint >= 0 && joint < model.joint_count();
}

}  // namespace linkwork::detail::inline LINKWORK_ISA

namespace linkwork::inline LINKWORK_ISA {

/// Writes a link's 6 x n Jacobian to the caller's storage: Jv of its centre of mass, then Jw, in
/// world axes. A massless link's centre is its joint's origin. O(n).
template <AnyModel M, VectorFor<M> Q,
          detail::Storage<typename Q::Scalar, 6, M::dof_at_compile_time> Out>
void link_jacobian(const M& model, const Q& q, int joint, Out&& J) noexcept {
  if (!detail::accepts(model, q) || !detail::has_joint(model, joint) ||
      !detail::has_size(J, 6, model.dof())) {
    return detail::fill_with_nan(J);
  }
  using S = typename Q::Scalar;
  const detail::LinkAtCentre<M, S> link(
      model, detail::link_poses(model, detail::in(model, q).data()), joint);
  for (int k = 0; k < model.dof(); ++k)
    J.template block<6, 1>(0, k) = detail::to_eigen<S>(link.J[k]);
}

/// Returns it.
template <AnyModel M, VectorFor<M> Q>
[[nodiscard]] Jacobian<M, Q> link_jacobian(const M& model, const Q& q, int joint) noexcept {
  auto J = detail::sized<Jacobian<M, Q>>(6, model.dof());
  link_jacobian(model, q, joint, J);
  return J;
}

/// Writes a link's share of M, m Jv^T Jv + Jw^T R I R^T Jw, to the caller's storage. The shares of
/// all links add up to M less the rotor inertias on its diagonal. O(n^2).
template <AnyModel M, VectorFor<M> Q, detail::JointMatrixStorage<M, Q> Out>
void link_mass_matrix(const M& model, const Q& q, int joint, Out&& share) noexcept {
  if (!detail::accepts(model, q) || !detail::has_joint(model, joint) ||
      !detail::are_square(model, share)) {
    return detail::fill_with_nan(share);
  }
  using S = typename Q::Scalar;
  const detail::LinkAtCentre<M, S> link(
      model, detail::link_poses(model, detail::in(model, q).data()), joint);
  for (int j = 0; j < model.dof(); ++j) {
    detail::Wrench momentum{link.mass * link.J[j].v, link.inertia.full() * link.J[j].w};
    for (int i = 0; i < model.dof(); ++i) share(i, j) = detail::as<S>(dot(link.J[i], momentum));
  }
}

/// Returns it.
template <AnyModel M, VectorFor<M> Q>
[[nodiscard]] JointMatrix<M, Q> link_mass_matrix(const M& model, const Q& q, int joint) noexcept {
  auto share = detail::sized<JointMatrix<M, Q>>(model.dof(), model.dof());
  link_mass_matrix(model, q, joint, share);
  return share;
}

/// The whole robot's centre of mass in the world [m], bodies fixed to the base included. NaN if it
/// has no mass. O(n).
template <AnyModel M, VectorFor<M> Q>
[[nodiscard]] Vector3<typename Q::Scalar> centre_of_mass(const M& model, const Q& q) noexcept {
  using S = typename Q::Scalar;
  if (!detail::accepts(model, q)) return Vector3<S>::Constant(detail::not_a_number<S>());
  auto moment = detail::first_moment(model, detail::in(model, q).data(), detail::ground);
  return detail::to_eigen<S>(detail::per_mass<detail::Real<S>>(model) * moment);
}

/// Writes that centre's 3 x n Jacobian to the caller's storage. O(n^2).
template <AnyModel M, VectorFor<M> Q,
          detail::Storage<typename Q::Scalar, 3, M::dof_at_compile_time> Out>
void centre_of_mass_jacobian(const M& model, const Q& q, Out&& J) noexcept {
  if (!detail::accepts(model, q) || !detail::has_size(J, 3, model.dof())) {
    return detail::fill_with_nan(J);
  }
  const auto columns = detail::centre_columns(model, detail::in(model, q).data());
  for (int k = 0; k < model.dof(); ++k) {
    J.template block<3, 1>(0, k) = detail::to_eigen<typename Q::Scalar>(columns[k]);
  }
}

/// Returns it.
template <AnyModel M, VectorFor<M> Q>
[[nodiscard]] Jacobian<M, Q, 3> centre_of_mass_jacobian(const M& model, const Q& q) noexcept {
  auto J = detail::sized<Jacobian<M, Q, 3>>(3, model.dof());
  centre_of_mass_jacobian(model, q, J);
  return J;
}

}  // namespace linkwork::inline LINKWORK_ISA
