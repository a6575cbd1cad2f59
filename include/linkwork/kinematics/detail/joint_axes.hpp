// Each joint moves along or about the z axis of its link.
#pragma once

#include <linkwork/kinematics/detail/link_poses.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

void joint_axes_kernel(const auto& model, const auto* q, auto axes) {
  auto X_WL = link_poses(model, q);
  for (int i = 0; i < model.joint_count(); ++i) axes.set(0, i, X_WL[i].axes.z.vec3());
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
