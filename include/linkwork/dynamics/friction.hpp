// The friction that a model's joints were described with.
#pragma once

#include <linkwork/dynamics/detail/friction.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork {

/// What the joints' friction applies to the robot at the velocity v [N m]: -(viscous v + coulomb
/// sign(v)) at each joint, coupled ones included, and zero at rest. Dynamics leaves it out. O(n).
template <AnyRobot M, VectorFor<M> V>
[[nodiscard]] LINKWORK_INLINE JointVector<M, V> friction_torque(const M& model,
                                                                const V& v) noexcept {
  auto tau = detail::sized<JointVector<M, V>>(model.dof());
  if (detail::accepts(model, v)) {
    detail::friction_torque_kernel(model, detail::in(model, v).data(), tau.data());
  } else {
    detail::fill_with_nan(tau);
  }
  return tau;
}

}  // namespace linkwork
