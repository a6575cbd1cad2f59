// How far a pose is from its target.
#pragma once

#include <linkwork/kinematics/detail/numerical/pose_error.hpp>
#include <linkwork/math/detail/spatial/target_pose.hpp>

namespace linkwork {

/// The target less the actual pose, in world axes: the difference of the positions [m], then the
/// rotation vector that turns the actual axes onto the target's [rad], which is at most pi long.
/// Rounded axes stand for the nearest rotation. It is NaN if a pose is not finite, or if its axes
/// are more than about 1% from orthonormal. O(1).
template <std::floating_point T, int TargetMode, int TargetOptions, int Mode, int Options>
  requires(TargetMode != Eigen::Projective && Mode != Eigen::Projective)
[[nodiscard]] Vector6<T> pose_error(const Eigen::Transform<T, 3, TargetMode, TargetOptions>& X_WT,
                                    const Eigen::Transform<T, 3, Mode, Options>& X_WF) noexcept {
  const auto target = detail::target_pose<T>(X_WT), actual = detail::target_pose<T>(X_WF);
  if (!target || !actual) return Vector6<T>::Constant(detail::not_a_number<T>());
  return detail::to_eigen<T>(detail::pose_error(*target, *actual));
}

}  // namespace linkwork
