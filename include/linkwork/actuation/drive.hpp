// A motor and its gear. For a prismatic coordinate, read m for rad and N for N m at the output.
#pragma once

#include <linkwork/model/parts.hpp>
#include <numbers>

namespace linkwork {

/// Converts a speed in revolutions per minute to rad/s.
[[nodiscard]] constexpr double rpm(double revolutions) noexcept {
  return revolutions / 30 * std::numbers::pi;
}

/// The motor and gear of one coordinate. The default is ideal and has no limits.
struct Drive {
  double ratio = 1;          ///< The motor's speed over the coordinate's.
  double efficiency = 1;     ///< The share of power that the gear passes on, in either direction.
  double motor_inertia = 0;  ///< The rotor's own inertia, not reflected [kg m^2].
  Friction friction = {};    ///< The drive's friction at the output. Sizing adds the joints'.

  /// The torque that the motor can give continuously, at its own shaft [N m].
  double rated_torque = std::numeric_limits<double>::infinity();
  /// The torque that the motor can give for a short time, at its own shaft [N m].
  double rated_peak_torque = std::numeric_limits<double>::infinity();
  /// The highest speed of the motor's own shaft [rad/s].
  double rated_speed = std::numeric_limits<double>::infinity();
};

/// The rotor's inertia as the coordinate feels it, which is a model's rotor_inertia [kg m^2].
[[nodiscard]] constexpr double reflected_inertia(const Drive& drive) noexcept {
  return drive.motor_inertia * drive.ratio * drive.ratio;
}

}  // namespace linkwork
