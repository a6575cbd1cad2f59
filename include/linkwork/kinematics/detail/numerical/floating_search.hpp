// Inverse kinematics on a floating base. The joints do what they can, and the root does the rest.
#pragma once

#include <linkwork/kinematics/detail/integrate.hpp>
#include <linkwork/kinematics/detail/numerical/pose_search.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The entries of a whose axes count, and zero for the others.
template <class T>
Vec3<T> counted(const Vec3<T>& a, const T* weights) {
  return {weights[0] > 0 ? a.x : 0, weights[1] > 0 ? a.y : 0, weights[2] > 0 ? a.z : 0};
}

/// Fills `result`, which starts as that of an invalid input.
template <class M, class T>
void inverse_kinematics_kernel(const Floating<M>& robot, Frame frame, const auto& target,
                               const T* q_start, const NumericalIkOptions<T>& options,
                               NumericalIkResult<Floating<M>>& result) {
  const auto X_WT = target_pose<T>(target);
  if (!X_WT || !is_finite(dot(X_WT->p, X_WT->p)) || !are_usable(options)) return;
  const Pose<T> X_WG = root_of(robot, q_start).X_WG(robot);
  NumericalIkResult<M> by_joints;
  by_joints.q.resize(robot.model().dof());
  PoseSearch<M>(robot.model(), X_WG, frame, *X_WT, options, q_start + 7).run(by_joints);
  result = {by_joints.converged,   by_joints.status, result.q,          by_joints.position_error,
            by_joints.angle_error, by_joints.steps,  by_joints.restarts};
  if (!is_finite(by_joints.position_error)) return;

  T* const q = result.q.data();
  std::copy_n(q_start, 3, q);
  Quaternion<T>::read(q_start + 3).write_unit(q + 3);
  std::copy_n(by_joints.q.data(), robot.model().dof(), q + 7);
  if (result.converged) return;

  // The frame's goal keeps the errors on the axes that do not count.
  const T* const weights = options.weights.data();
  const auto& row = Access::tables(robot).frames[frame.index()];
  const Pose<T> X_WF = link_poses(robot, q)[row].pose();
  const auto [shift, phi] = pose_error(*X_WT, X_WF);
  const auto turn = Quaternion<T>::turn(counted(phi, weights + 3) - phi) * Quaternion<T>::turn(phi);
  const Vec3<T> lever = X_WF.p - read_twist(q).v;
  Array<T, Floating<M>::max_dof> step{};
  write_six(counted(shift, weights) + lever - turn.rotation() * lever, turn.rotation_vector(),
            step.data());
  integrate_kernel(robot, q, step.data(), q);

  const auto left = pose_error(*X_WT, link_poses(robot, q)[row].pose());
  result.position_error = std::sqrt(dot(left.v, counted(left.v, weights)));
  result.angle_error = std::sqrt(dot(left.w, counted(left.w, weights + 3)));
  result.converged = result.position_error <= options.position_tolerance &&
                     result.angle_error <= options.angle_tolerance;
  result.status = result.converged ? NumericalIkStatus::converged : NumericalIkStatus::stalled;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
