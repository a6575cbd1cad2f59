// What the joints' bearings carry.
#pragma once

#include <linkwork/dynamics/detail/newton_euler.hpp>
#include <linkwork/dynamics/load.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class M, class S, class Step>
void carried_wrenches(const M& model, const S* q, const S* v, const S* a,
                      std::span<const Load<S>> loads, MatrixRef<S, Step> out) {
  auto tree = looped_tree_of(model);
  Posture posture(tree, q);
  LinkLoads applied(tree, LinkPoses(tree, posture), loads);

  // Regrouped inertias give the right torques only, so this takes the true ones.
  auto needs = [&](const auto& link, const auto& motion) {
    return net_wrench(tree.masses[link.index].body, motion) - applied[link.index];
  };
  auto report = [&](const auto& link, const auto& carried) {
    const int i = link.index;
    out.set(0, i, carried.f);
    out.set(3, i, carried.n - cross(tree.tables.links[i].anchor * unit_z, carried.f));
  };
  newton_euler(tree, posture, JointValues(tree, v), JointValues(tree, a), tree.gravity(), needs,
               report);

  // Into world axes. Keeping the poses through the recursion would take too much stack.
  LinkPoses X_WL(tree, posture);
  for (int i = 0; i < tree.joints(); ++i) {
    auto R_WL = X_WL[i].pose().R;
    auto column = [&](Eigen::Index row, int) { return out(row, i); };
    for (const int row : {0, 3}) out.set(row, i, R_WL * to_vec3<Real<S>>(column, row));
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA

namespace linkwork::inline LINKWORK_ISA {

/// Writes one column per joint to the caller's storage: the force [N] and the moment [N m] that the
/// joint passes from its parent to its link, in world axes. The moment is about the joint's origin,
/// which slides with a prismatic link. Each joint counts as driven by a motor of its own, so the
/// forces inside a coupling mechanism are not included. O(n + loads).
template <AnyModel M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> A,
          detail::Storage<typename Q::Scalar, 6, Dynamic> Out>
void joint_wrenches(const M& model, const Q& q, const V& v, const A& a, detail::Loads<Q> loads,
                    Out&& wrenches) noexcept {
  if (detail::accepts(model, q, v, a) && detail::frames_fit(model, loads) &&
      detail::has_size(wrenches, 6, model.joint_count())) {
    detail::carried_wrenches(model, detail::in(model, q).data(), detail::in(model, v).data(),
                             detail::in(model, a).data(), loads, detail::matrix_ref(wrenches));
  } else {
    detail::fill_with_nan(wrenches);
  }
}

/// Returns them.
template <AnyModel M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> A>
[[nodiscard]] PerJoint<M, Q> joint_wrenches(const M& model, const Q& q, const V& v, const A& a,
                                            detail::Loads<Q> loads = {}) noexcept {
  auto wrenches = detail::sized<PerJoint<M, Q>>(6, model.joint_count());
  joint_wrenches(model, q, v, a, loads, wrenches);
  return wrenches;
}

}  // namespace linkwork::inline LINKWORK_ISA
