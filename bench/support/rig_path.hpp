// The states that the rig's benchmarks cycle through.
#pragma once

#include "trajectory.hpp"

namespace bench {

/// The smooth trajectory, shrunk so that the store tours the space below the wing with the head
/// nearly level. Only q is meaningful.
inline Trajectory rig_trajectory() {
  Trajectory path = smooth_trajectory(6);
  for (double* q = path.q.data(); q != path.q.data() + path.q.size(); q += 6) {
    q[0] *= 0.05;
    q[1] *= 0.1;
    q[2] *= 0.08;
    q[3] = 0.02 * q[3] - q[2];
    q[4] = 0.02 * q[4] - q[1];
    q[5] *= 0.4;
  }
  return path;
}

}  // namespace bench
