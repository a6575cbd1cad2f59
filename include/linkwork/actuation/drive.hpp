// A motor and its gear, and what sizing says of them.
// For a prismatic coordinate, read m for rad and N for N m at the output.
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

/// What a duty asks of one motor, as magnitudes referred to the output: its torque times the ratio,
/// and its speed over the ratio. With several payloads, each figure is that of the worst one. A
/// margin is 1 - demand / rating, so negative where a rating is exceeded, and 1 where there is
/// none.
struct DriveSizing {
  double holding_torque = 0;  ///< The most it takes to stand still anywhere on the way [N m].
  double peak_torque = 0;     ///< The largest torque of the motion [N m].
  double rms_torque = 0;      ///< The root mean square of the torque over time [N m].
  double peak_speed = 0;      ///< The highest speed of the coordinate [rad/s].
  double peak_power = 0;      ///< The most power at the motor's shaft, driving or braking [W].

  /// 1 - holding_torque / (ratio * rated_torque). Without that rating, the rated peak is used.
  double holding_margin = 1;
  double peak_margin = 1;   ///< 1 - peak_torque / (ratio * rated_peak_torque).
  double rms_margin = 1;    ///< 1 - rms_torque / (ratio * rated_torque).
  double speed_margin = 1;  ///< 1 - ratio * peak_speed / rated_speed.

  double spring_overtravel = 0;  ///< The furthest that a spring goes past its travel [rad].

  /// Whether no rating is exceeded and no spring passes its travel.
  [[nodiscard]] constexpr bool fits() const noexcept {
    return holding_margin >= 0 && peak_margin >= 0 && rms_margin >= 0 && speed_margin >= 0 &&
           spring_overtravel == 0;
  }
};

}  // namespace linkwork
