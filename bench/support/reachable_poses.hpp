// Targets for inverse kinematics: the poses of postures drawn uniformly within the limits.
#pragma once

#include <linkwork/kinematics/pose.hpp>
#include <random>
#include <vector>

namespace bench {

struct ReachablePoses {
  ReachablePoses(const linkwork::Model<>& model, linkwork::Frame frame, int count)
      : lower(model.dof()), upper(model.dof()) {
    for (int k = 0; k < model.dof(); ++k) {
      lower[k] = model.limits(k).lower;
      upper[k] = model.limits(k).upper;
    }
    middle = (lower + upper) / 2;

    std::mt19937_64 engine(1);  // Unlike the distributions, the same in every standard library.
    for (int i = 0; i < count; ++i) {
      Eigen::VectorXd q = lower;
      for (int k = 0; k < model.dof(); ++k) {
        q[k] += (upper[k] - lower[k]) * static_cast<double>(engine() >> 11) * 0x1p-53;
      }
      postures.push_back(q);
      poses.push_back(linkwork::pose(model, q, frame));
    }
  }

  Eigen::VectorXd lower, upper, middle;
  std::vector<Eigen::VectorXd> postures;
  std::vector<linkwork::Isometry<>> poses;
};

}  // namespace bench
