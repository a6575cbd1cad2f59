// A floating robot's trajectory in linkwork's convention, a state in each column.
#pragma once

#include <Eigen/Geometry>

#include "../support/state.hpp"
#include "contest.hpp"

namespace bench {

/// The path's fourth to sixth positions are the root's rotation vector.
struct FloatingStates {
  explicit FloatingStates(const RobotFile& robot) {
    const Batch<> path(robot.path);
    const Eigen::Index n = robot.path.dof - 6;
    v = path.v;
    a = path.a;
    tau = path.tau;
    q.resize(7 + n, state_count);
    for (Eigen::Index i = 0; i < state_count; ++i) {
      const Eigen::Vector3d turn = path.q.col(i).segment(3, 3);
      const Eigen::Quaterniond attitude(Eigen::AngleAxisd(turn.norm(), turn.normalized()));
      q.col(i) << path.q.col(i).head(3), attitude.coeffs(), path.q.col(i).tail(n);
    }
  }

  Eigen::MatrixXd q, v, a, tau;
};

}  // namespace bench
