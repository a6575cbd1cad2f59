// What both sides must find out about a scene in each cycle.
#pragma once

#include <Eigen/Core>

namespace bench {

/// Every scene sorts its obstacles into this many groups, and the nearest pair of each is wanted.
inline constexpr int group_count = 3;

struct Nearest {
  Eigen::Matrix<double, group_count, 1> distances;
  Eigen::Matrix<double, 6, group_count> points;  ///< On the robot, then on the obstacle.
};

}  // namespace bench
