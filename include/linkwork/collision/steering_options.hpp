// How a monitor steers a velocity past obstacles and joint limits.
#pragma once

namespace linkwork {

/// How early Monitor::steer slows a robot down, and how much room it leaves.
struct SteeringOptions {
  double period = 0.001;  ///< The time for which the velocity will be kept: one cycle [s].

  /// No distance or joint position closes on its limit faster than what is left of it, divided by
  /// this time [s]. A longer one brakes earlier and more gently. It is at least the period.
  double approach_time = 0.1;

  /// The room that is kept above each threshold, so that the step can then be certified [m].
  double margin = 0.001;
};

}  // namespace linkwork
