// Seeded robots and states. A seed gives the same numbers with every compiler and library.
#pragma once

#include <cstdint>
#include <random>

#include "support/robot.hpp"

namespace support {

/// The numbers other than `joints` are chances, for each joint.
struct Recipe {
  int joints = 6;
  double branch = 0.3;  ///< It hangs on any earlier frame instead of the last.
  double prismatic = 0.25;
  double coupled = 0.25;   ///< It follows other joints or a free coordinate.
  double aligned = 0.4;    ///< Its axis is parallel or opposed to its parent's, or nearly so.
  double massless = 0.15;  ///< Its link has no body. With 0, the mass matrix is regular.
};

class Random {
 public:
  explicit Random(int seed) : engine_(static_cast<std::uint64_t>(seed)) {}

  double between(double low, double high);
  int below(int count);
  bool chance(double probability);

  /// Entries within `size` of zero, some of them exactly zero.
  VectorXd vector(int count, double size);

  /// Either arbitrary, or made of right angles and zeros.
  Eigen::Isometry3d placement();

  /// A body that could be real.
  lw::Body body();

  /// A tree with fixed frames and bodies, rotors, a placed base and any gravity.
  Robot robot(const Recipe& recipe);

  /// Any state, with loads on the base, the last frame and three more.
  State state(const Subject& subject);

 private:
  Eigen::Vector3d point(double size);
  Eigen::Vector3d axis();
  void align(Robot::Part& part, const Eigen::Vector3d& parent_axis);
  void add_couplings(Robot& robot, double probability);

  std::mt19937_64 engine_;
};

}  // namespace support
