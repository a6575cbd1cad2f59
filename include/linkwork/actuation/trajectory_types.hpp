// What a motion is described with, for sizing and spring design.
#pragma once

#include <linkwork/math/detail/eigen.hpp>
#include <vector>

namespace linkwork {

/// One number for each coordinate, on the heap. Any Eigen column converts to it.
using SampleVector = Eigen::Matrix<double, Dynamic, 1, Eigen::DontAlign>;

/// The state of every coordinate at one instant.
struct TrajectorySample {
  double time = 0;      ///< The instant [s].
  SampleVector q = {};  ///< The positions [rad].
  SampleVector v = {};  ///< The velocities [rad/s].
  SampleVector a = {};  ///< The accelerations [rad/s^2].

  /// Whether the acceleration is constant since the sample before, so that duty_of may add samples
  /// between the two where the joints turn far.
  bool interpolate = false;
};

/// Samples in order of time, at any spacing. Two at the same time are the two sides of a jump.
using Trajectory = std::vector<TrajectorySample>;

/// From rest to rest along a straight line in the coordinates: speed up, cruise, slow down, wait.
struct TrapezoidalMove {
  SampleVector from = {};  ///< The positions at the start [rad].
  SampleVector to = {};    ///< The positions at the end [rad].
  double duration = 0;     ///< The time of the move, without the dwell [s].
  double ramp_time = 0;    ///< The time of each ramp, at most half the duration [s].
  double dwell = 0;        ///< The rest at the end, which counts towards RMS torque [s].

  /// The number of intervals between samples in each ramp and in the cruise. With 0, the sampling
  /// follows the motion, however many turns it makes.
  int steps = 0;
};

}  // namespace linkwork
