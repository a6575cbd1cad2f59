// All that the controller needs from a robot. Implement it for your drives.
#pragma once

#include <Eigen/Core>

namespace control {

using Joints = Eigen::Vector<double, 6>;

inline constexpr double period = 1e-3;  // [s]

struct Reading {
  Joints q = Joints::Zero();       ///< [rad]
  Joints v = Joints::Zero();       ///< [rad/s]
  Joints torque = Joints::Zero();  ///< What the motors gave in the last cycle [N m].
  bool holding = false;            ///< The gripper has the payload.
};

struct Command {
  Joints torque = Joints::Zero();  ///< At the gears' outputs [N m].
  bool grip = false;
  bool brake = false;  ///< Closes the brakes, which must stop and hold the arm with no torque.
};

/// Each is called once a cycle, and must neither block nor allocate.
class Hardware {
 public:
  virtual ~Hardware() = default;
  virtual Reading read() noexcept = 0;
  virtual void write(const Command& command) noexcept = 0;
};

}  // namespace control
