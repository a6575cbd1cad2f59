// The kernel of friction_torque.
#pragma once

#include <linkwork/model/detail/walk/joint_space.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class M, class S>
void friction_torque_kernel(const M& model, const S* v, S* tau) {
  using T = Real<S>;
  auto tree = looped_tree_of(model);
  std::fill_n(tau, root_dof<M>, as<S>(0.0));
  JointValues rates(tree, v + root_dof<M>);
  JointEfforts efforts(tree, tau + root_dof<M>);
  for (int i = 0; i < tree.joints(); ++i) {
    const auto [viscous, coulomb] = tree.tables.joint_rows[i].friction;
    const T rate = rates[i];
    const T zero = as<T>(0.0);
    const double dry = rate > zero ? coulomb : zero > rate ? -coulomb : 0;
    efforts.set(i, -(as<T>(viscous) * rate + as<T>(dry)));
  }
  efforts.finish();
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
