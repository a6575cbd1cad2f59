// The figures of one drive, with the help of its springs.
#pragma once

#include <linkwork/actuation/detail/demand.hpp>
#include <linkwork/actuation/springs.hpp>

namespace linkwork::detail {

/// Raises `most` to the size of x. Whatever is not finite counts as infinite, and so never fits.
inline void raise_to(double& most, double x) {
  most = is_finite(x) ? std::max(most, std::abs(x)) : std::numeric_limits<double>::infinity();
}

inline double margin(double demand, double rating) {
  return is_finite(demand) ? 1 - demand / rating : -std::numeric_limits<double>::infinity();
}

inline DriveSizing size_axis(const AxisDuty& axis, const std::vector<Spring>& springs) {
  const Drive& drive = axis.drive;
  const auto relief = [&](const Demand& demand) {
    double sum = 0;
    for (const Spring& spring : springs) sum += spring_torque(spring, demand.position);
    return sum;
  };
  const auto torque = [&](const Demand& demand) {
    return motor_torque(demand, drive.efficiency, relief(demand));
  };

  DriveSizing s;
  axis.for_each_demand([&](const Demand& demand) {
    for (const Spring& spring : springs) {
      raise_to(s.spring_overtravel, overtravel(spring, demand.position));
    }
    const double tau = torque(demand);
    raise_to(s.holding_torque, demand.gravity - relief(demand));
    raise_to(s.peak_torque, tau);
    raise_to(s.peak_speed, demand.speed);
    raise_to(s.peak_power, tau * demand.speed);
  });
  if (s.peak_torque > 0) {
    const auto share_of_peak = [&](const Demand& demand) { return torque(demand) / s.peak_torque; };
    raise_to(s.rms_torque, s.peak_torque * worst_rms(axis, share_of_peak));
  }

  // A gear's losses can brake a load on its way down that the motor could not hold even briefly.
  const double can_hold =
      is_finite(drive.rated_torque) ? drive.rated_torque : drive.rated_peak_torque;
  s.holding_margin = margin(s.holding_torque / drive.ratio, can_hold);
  s.peak_margin = margin(s.peak_torque / drive.ratio, drive.rated_peak_torque);
  s.rms_margin = margin(s.rms_torque / drive.ratio, drive.rated_torque);
  s.speed_margin = margin(s.peak_speed * drive.ratio, drive.rated_speed);
  return s;
}

}  // namespace linkwork::detail
