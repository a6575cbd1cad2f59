// The friction that a model's joints were described with.
#pragma once

#include <linkwork/model/arguments.hpp>
#include <linkwork/model/detail/walk/joint_space.hpp>

namespace linkwork::inline LINKWORK_ISA {

/// What the joints' friction applies to the robot at the velocity v [N m]: -(viscous v + coulomb
/// sign(v)) at each joint, coupled ones included, and zero at rest. No other call adds it. O(n).
template <AnyModel M, VectorFor<M> V>
[[nodiscard]] JointVector<M, V> friction_torque(const M& model, const V& v) noexcept {
  using T = detail::Real<typename V::Scalar>;
  auto tau = detail::sized<JointVector<M, V>>(model.dof());
  if (!detail::accepts(model, v)) {
    detail::fill_with_nan(tau);
    return tau;
  }
  auto tree = detail::looped_tree_of(model);
  auto speeds = detail::in(model, v);
  detail::JointValues rates(tree, speeds.data());
  detail::JointEfforts efforts(tree, tau.data());
  for (int i = 0; i < tree.joints(); ++i) {
    const auto [viscous, coulomb] = tree.tables.joint_rows[i].friction;
    const T rate = rates[i];
    const T zero = detail::as<T>(0.0);
    const double dry = rate > zero ? coulomb : zero > rate ? -coulomb : 0;
    efforts.set(i, -(detail::as<T>(viscous) * rate + detail::as<T>(dry)));
  }
  efforts.finish();
  return tau;
}

}  // namespace linkwork::inline LINKWORK_ISA
