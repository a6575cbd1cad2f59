// Whether each motor is large enough for a duty.
#pragma once

#include <linkwork/actuation/duty.hpp>
#include <linkwork/actuation/springs.hpp>

namespace linkwork {

/// What a duty asks of one motor, as magnitudes referred to the output: its torque times the ratio,
/// and its speed over the ratio. A margin is 1 - demand / rating, so negative where a rating is
/// exceeded, and 1 where there is none.
struct DriveSizing {
  double holding_torque = 0;  ///< The most it takes to stand still anywhere on the way [N m].
  double peak_torque = 0;     ///< [N m]
  double rms_torque = 0;      ///< Weighted by time [N m].
  double peak_speed = 0;      ///< [rad/s]
  double peak_power = 0;      ///< At the motor's shaft, driving or braking [W].

  double holding_margin = 1;  ///< To the rated torque.
  double peak_margin = 1;     ///< To the rated peak torque.
  double rms_margin = 1;      ///< To the rated torque.
  double speed_margin = 1;    ///< To the rated speed.

  double spring_overtravel = 0;  ///< The furthest that a spring goes past its travel [rad].

  /// Whether no rating is exceeded and no spring passes its travel.
  [[nodiscard]] constexpr bool fits() const noexcept {
    return holding_margin >= 0 && peak_margin >= 0 && rms_margin >= 0 && speed_margin >= 0 &&
           spring_overtravel == 0;
  }
};

namespace detail {

inline DriveSizing size_axis(const AxisDuty& axis, const std::vector<Spring>& springs) {
  const auto raise = [](double& most, double x) { most = std::max(most, std::abs(x)); };
  const Drive& drive = axis.drive;
  DriveSizing s;
  double squares = 0, time = 0;
  for (const Demand& demand : axis.demands) {
    double relief = 0;
    for (const Spring& spring : springs) {
      relief += spring_torque(spring, demand.position);
      raise(s.spring_overtravel, overtravel(spring, demand.position));
    }
    const double tau = motor_torque(demand, drive.efficiency, relief);
    raise(s.holding_torque, demand.gravity - relief);
    raise(s.peak_torque, tau);
    raise(s.peak_speed, demand.speed);
    raise(s.peak_power, tau * demand.speed);
    squares += tau * tau * demand.time;
    time += demand.time;
  }
  s.rms_torque = std::sqrt(squares / time);
  s.holding_margin = 1 - s.holding_torque / (drive.ratio * drive.rated_torque);
  s.peak_margin = 1 - s.peak_torque / (drive.ratio * drive.rated_peak_torque);
  s.rms_margin = 1 - s.rms_torque / (drive.ratio * drive.rated_torque);
  s.speed_margin = 1 - s.peak_speed * drive.ratio / drive.rated_speed;
  return s;
}

}  // namespace detail

/// One result for each coordinate, with the springs' help. Peaks are those of the samples. Throws
/// Error for a spring on a coordinate that the duty lacks. O(samples (n + springs)).
[[nodiscard]] inline std::vector<DriveSizing> size_drives(const Duty& duty,
                                                          const Springs& springs = {}) {
  std::vector<DriveSizing> result;
  for (const detail::AxisDuty& axis : detail::Access::tables(duty)) {
    std::vector<Spring> own;
    for (const Spring& spring : springs) {
      if (&detail::axis_of(duty, spring.coordinate) == &axis) own.push_back(spring);
    }
    result.push_back(detail::size_axis(axis, own));
  }
  return result;
}

}  // namespace linkwork
