// The store's pose, the rig's joints, and the way from each to the other.
#pragma once

#include <linkwork/kinematics/inverse_kinematics.hpp>
#include <linkwork/kinematics/pose.hpp>
#include <optional>
#include <stdexcept>

#include "rig.hpp"

namespace tsr {

inline constexpr double degree = lw::deg(1);

/// X1 [m], then R1 to R5 [rad].
using Joints = Eigen::Matrix<double, 6, 1>;

/// Six numbers as an operator reads and types them, in inches and degrees.
using Readout = std::array<double, 6>;

struct StorePose {
  Eigen::Vector3d position;  ///< Of the centre of gravity, in the tunnel [m].
  Eigen::Vector3d angles;    ///< Yaw, pitch and roll [rad].

  [[nodiscard]] Eigen::Matrix3d attitude() const {
    return lw::rotation_rpy(angles[2], angles[1], angles[0]).isometry().linear();
  }
};

inline Eigen::Vector3d yaw_pitch_roll(const Eigen::Matrix3d& R) {
  return {std::atan2(R(1, 0), R(0, 0)), std::atan2(-R(2, 0), std::hypot(R(0, 0), R(1, 0))),
          std::atan2(R(2, 1), R(2, 2))};
}

/// From Px, Py, Pz, yaw, pitch and roll.
inline StorePose store_pose(const Readout& r) {
  return {inches(r[0], r[1], r[2]), degree * Eigen::Vector3d(r[3], r[4], r[5])};
}

inline Joints joints(const Readout& r) {
  Joints q = degree * Joints(r.data());
  q[0] = r[0] * inch;
  return q;
}

inline Readout readout(const StorePose& pose) {
  const Eigen::Vector3d p = pose.position / inch, a = pose.angles / degree;
  return {p[0], p[1], p[2], a[0], a[1], a[2]};
}

inline Readout readout(const Joints& q) {
  return {q[0] / inch, q[1] / degree, q[2] / degree, q[3] / degree, q[4] / degree, q[5] / degree};
}

inline StorePose pose_at(const Joints& q) {
  const auto X_WS = lw::pose(rig, q, store_frame);
  return {X_WS.translation(), yaw_pitch_roll(X_WS.linear())};
}

/// It tells a pose that a limit forbids from one that is out of reach.
inline constexpr auto rig_without_limits = [] {
  auto rows = rig_rows;
  for (lw::DhRow& row : rows) row.limits = {};
  return lw::from_dh(lw::Dh::standard, rows, rig_mounting);
}();

/// The joints near `start` for a pose. They break a limit only if the pose needs that.
inline std::optional<Joints> solve(const StorePose& pose, const Joints& start) {
  Eigen::Isometry3d X_WS = Eigen::Isometry3d::Identity();
  X_WS.linear() = pose.attitude();
  X_WS.translation() = pose.position;
  Joints q = start;
  for (const auto* model : {&rig, &rig_without_limits}) {
    const auto found = lw::inverse_kinematics(
        *model, store_frame, X_WS, q,
        {.position_tolerance = 1e-13, .angle_tolerance = 1e-13, .whole_turns = false});
    q = found.q;
    if (found.converged) return q;
  }
  return std::nullopt;
}

/// The first axis that is outside its limits.
inline std::optional<std::size_t> axis_past_limit(const Joints& q) {
  for (std::size_t axis = 0; axis < rig_rows.size(); ++axis) {
    const double position = q[static_cast<Eigen::Index>(axis)];
    const lw::Limits& limits = rig_rows[axis].limits;
    if (position < limits.lower || position > limits.upper) return axis;
  }
  return std::nullopt;
}

/// The joints with which a run starts at a pose. Throws if there are none.
inline Joints posture(const Readout& pose) {
  const auto q = solve(store_pose(pose), Joints::Zero());
  if (!q || axis_past_limit(*q)) throw std::invalid_argument("the rig cannot start at that pose");
  return *q;
}

}  // namespace tsr
