// The model that is inspected, its tool and its posture.
#pragma once

#include <Eigen/Core>
#include <linkwork/io/urdf.hpp>

#include "request.hpp"

namespace inspect {

namespace lw = linkwork;

/// Room for the largest robot that the loader reads.
using Robot = lw::Model<double, lw::Dynamic, lw::max_urdf_links>;

inline bool moves(const lw::TreeRow& row) { return row.type && !row.locked_at; }

inline std::size_t parent_of(const lw::TreeRow& row) {
  return static_cast<std::size_t>(row.parent);
}

/// The last link behind the most moving joints.
inline std::string_view default_tool(std::span<const lw::TreeRow> rows) {
  std::vector<int> joints(rows.size());
  std::size_t best = 0;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    joints[i] = joints[parent_of(rows[i])] + (moves(rows[i]) ? 1 : 0);
    if (joints[i] >= joints[best]) best = i;
  }
  return rows[best].link;
}

inline Eigen::VectorXd posture_of(const Robot& robot, const std::vector<double>& given) {
  if (!given.empty() && std::ssize(given) != robot.dof()) {
    throw std::invalid_argument("--posture has " + std::to_string(given.size()) +
                                " numbers, but the robot has " + std::to_string(robot.dof()) +
                                " coordinates");
  }
  Eigen::VectorXd q(robot.dof());
  for (int i = 0; i < robot.dof(); ++i) {
    const lw::Limits limits = robot.limits(i);
    q[i] = given.empty() ? std::clamp(0.0, limits.lower, limits.upper)
                         : given[static_cast<std::size_t>(i)];
  }
  return q;
}

}  // namespace inspect
