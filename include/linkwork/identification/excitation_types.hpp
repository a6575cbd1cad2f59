// What design_excitation is asked, and what it answers.
#pragma once

#include <Eigen/Core>

namespace linkwork {

/// The limits of a motion for identification. Each vector is empty, or has a number for each
/// coordinate.
struct ExcitationOptions {
  double duration = 20;   ///< How long one round of the motion takes [s].
  double period = 0.001;  ///< The time between its samples: one cycle of your controller [s].

  /// Where it starts and ends [rad] or [m]. Empty: the middle of the limits, or zero without any.
  Eigen::VectorXd start = {};

  /// The greatest speeds [rad/s] or [m/s], which the model's limits cap. Empty: half of those
  /// limits, and at most 2 rad/s or 0.4 m/s. Zero keeps a coordinate still.
  Eigen::VectorXd max_velocity = {};

  /// The greatest accelerations [rad/s^2] or [m/s^2]. Empty: each greatest speed in 0.4 s.
  Eigen::VectorXd max_acceleration = {};
};

/// One round of a periodic motion, with a column for each sample. The first and the last are both
/// at the start, with no velocity or acceleration.
struct Excitation {
  Eigen::VectorXd time = {};  ///< The time of each sample, from 0 [s].
  Eigen::MatrixXd q = {};     ///< The positions [rad] or [m].
  Eigen::MatrixXd v = {};     ///< The velocities [rad/s] or [m/s].
  Eigen::MatrixXd a = {};     ///< The accelerations [rad/s^2] or [m/s^2].
};

}  // namespace linkwork
