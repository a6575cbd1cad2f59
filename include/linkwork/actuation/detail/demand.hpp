// What a motion asks of one drive, instant by instant, before any spring is chosen.
#pragma once

#include <algorithm>
#include <cmath>
#include <linkwork/actuation/drive.hpp>
#include <string>
#include <vector>

namespace linkwork::detail {

/// One instant. Torques are at the output.
struct Demand {
  double position = 0;
  double speed = 0;
  int direction = 0;    ///< Of the motion: -1, 0 or 1.
  double gravity = 0;   ///< What holds the links still.
  double load = 0;      ///< What the gear and the springs deliver to the links and to friction.
  double rotor = 0;     ///< What accelerates the rotor, which does not pass through the gear.
  double time = 0;      ///< The share of the trajectory that this instant stands for [s].
  bool joined = false;  ///< The coordinate came here from the demand before, without a jump.
};

/// The motor's torque times the ratio, when springs apply `spring`. It falls as `spring` rises.
/// The gear loses power whichever way that flows, and none at rest.
inline double motor_torque(const Demand& demand, double efficiency, double spring) {
  const double load = demand.load - spring;
  const double flow = load * demand.direction;
  return demand.rotor + load * (flow > 0 ? 1 / efficiency : flow < 0 ? efficiency : 1);
}

/// One trajectory with one payload.
using Run = std::vector<Demand>;

/// One trajectory, with a run for each payload that it may carry.
struct Stage {
  double time = 0;
  std::vector<Run> runs = {};
};

/// The work of one drive: stages that follow one another.
struct AxisDuty {
  std::string name;
  Drive drive;
  std::vector<Stage> stages = {};

  void for_each_demand(const auto& visit) const {
    for (const Stage& stage : stages) {
      for (const Run& run : stage.runs) std::for_each(run.begin(), run.end(), visit);
    }
  }

  /// Every sampled position once, in rising order.
  std::vector<double> positions() const {
    std::vector<double> result;
    for_each_demand([&](const Demand& demand) { result.push_back(demand.position); });
    std::sort(result.begin(), result.end());
    result.erase(std::unique(result.begin(), result.end()), result.end());
    return result;
  }
};

/// The root mean square of `value(demand)` over time, with the worst payload in each stage. The
/// values should be near 1 at most, so that their squares stay in range in any units.
inline double worst_rms(const AxisDuty& axis, const auto& value) {
  double squares = 0, time = 0;
  for (const Stage& stage : axis.stages) {
    double worst = 0;
    for (const Run& run : stage.runs) {
      double sum = 0;
      for (const Demand& demand : run) {
        const double x = value(demand);
        sum += x * x * demand.time;
      }
      worst = std::max(worst, sum);
    }
    squares += worst;
    time += stage.time;
  }
  return std::sqrt(squares / time);
}

}  // namespace linkwork::detail
