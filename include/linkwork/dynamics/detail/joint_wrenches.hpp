// The kernel of joint_wrenches.
#pragma once

#include <linkwork/dynamics/detail/link_loads.hpp>
#include <linkwork/dynamics/detail/newton_euler.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class M, class S, class Step>
void joint_wrenches_kernel(const M& model, const S* q, const S* v, const S* a,
                           std::span<const Load<S>> loads, MatrixRef<S, Step> out) {
  auto tree = looped_tree_of(model);
  auto root = root_of(model, q);
  Posture posture(tree, q + root.positions);
  auto applied = link_loads(root, tree, posture, loads);

  // Regrouped inertias give the right torques only, so this takes the true ones.
  auto needs = [&](const auto& link, const auto& motion) {
    return net_wrench(tree.masses[link.index].body, motion) - applied[link.index];
  };
  auto report = [&](const auto& link, const auto& carried) {
    const int i = link.index;
    out.set(0, i, carried.f);
    out.set(3, i, carried.n - cross(tree.tables.links[i].anchor * unit_z, carried.f));
  };
  newton_euler(tree, posture, root_motion(root, v, a, root.gravity_A(tree)),
               joint_rates(root, tree, v), joint_rates(root, tree, a), needs, report);

  // Into world axes. Keeping the poses through the recursion would take too much stack.
  LinkPoses X_WL(tree, posture, Columns<Real<S>>::from(root.in_world_axes(tree)));
  for (int i = 0; i < tree.joints(); ++i) {
    auto R_WL = X_WL[i].pose().R;
    auto column = [&](Eigen::Index row, int) { return out(row, i); };
    for (const int row : {0, 3}) out.set(row, i, R_WL * to_vec3<Real<S>>(column, row));
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
