// What sizing says of one motor.
#pragma once

namespace linkwork {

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
