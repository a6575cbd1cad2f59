// What a spring costs the motor, and which springs may be chosen.
//
// A spring is given by its rate k and by the torque c that it applies at a reference position u0.
// While engaged it applies c + k (u0 - u), and its free position is u0 + c / k. Torques and rates
// are in units of the duty's own torque, so nothing depends on the scale of the units.
#pragma once

#include <functional>
#include <linkwork/actuation/detail/size_axis.hpp>
#include <linkwork/actuation/spring_design_types.hpp>

namespace linkwork::detail {

struct Interval {
  double low = 0;
  double high = 0;

  double middle() const { return (low + high) / 2; }
  double width() const { return high - low; }
  Interval within(Interval other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }
};

struct SpringCost {
  const AxisDuty& axis;
  SpringPush push;
  SpringObjective objective;
  std::function<double(double)> travel_at;  ///< For a rate in the user's units. It does not rise.
  Interval positions = {};                  ///< Of the samples.
  double reference = 0;                     ///< u0. A one-way spring is deflected most there.
  double unit = 0;                          ///< Of torque.
  double strongest = 1;                     ///< The largest torque of a spring that is considered.

  /// The motor's peak and RMS torque if each sample could choose its own k and c. Those are the
  /// true ones for a single spring, and otherwise lower bounds.
  std::pair<double, double> torques(Interval k, Interval c) const {
    const bool single = k.low == k.high && c.low == c.high;
    double peak = 0;
    const double rms = worst_rms(axis, [&](const Demand& demand) {
      const double offset = reference - demand.position;
      const auto motor = [&](double spring) {
        return motor_torque(demand, axis.drive.efficiency,
                            is_slack(push, spring) ? 0 : spring * unit) /
               unit;
      };
      const double most = motor(c.low + (offset < 0 ? k.high : k.low) * offset);
      const double least = single ? most : motor(c.high + (offset < 0 ? k.low : k.high) * offset);
      const double tau = least > 0 ? least : most < 0 ? -most : 0;
      if (tau > peak) peak = tau;
      return tau;
    });
    return {peak, rms};
  }

  /// What is minimised. Many springs can share the least peak, and the RMS torque decides there.
  double operator()(Interval k, Interval c) const {
    const auto [peak, rms] = torques(k, c);
    return objective == SpringObjective::peak ? peak + 1e-4 * rms : rms;
  }

  /// The travel at the rate k, less enough that rounding never takes a spring past it.
  double travel(double k) const {
    const double furthest = std::max(std::abs(positions.low), std::abs(positions.high));
    return std::max(0.0, (1 - 1e-10) * travel_at(k * unit) - 1e-15 * furthest);
  }

  /// The values of c that keep some spring with a rate in k within its travel at every sample.
  Interval allowed(Interval k) const {
    const double reach = std::min(strongest, k.high * travel(k.low));
    return {push == SpringPush::positive ? 0 : k.low * (positions.high - reference) - reach,
            push == SpringPush::negative ? 0 : reach - k.low * (reference - positions.low)};
  }
};

}  // namespace linkwork::detail
