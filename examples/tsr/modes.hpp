// The three modes. Each moves by proven steps only, and ends at the first stop.
#pragma once

#include <variant>

#include "controller.hpp"
#include "store_motion.hpp"

namespace tsr {

struct RigCommand {
  std::variant<StorePose, Joints> goal;
  double speed = 1 * inch;  ///< [m/s]
  bool reset = false;       ///< Releases a stop first.
  bool overridden = false;  ///< The one exception: see Rule::overridden.
};

/// RIG: the operator's move, which may back away from a stop. False if the rig is stopped.
inline bool rig_mode(Controller& controller, const RigCommand& command) {
  if (command.reset) controller.reset();
  const Rule rule = command.overridden ? Rule::overridden : Rule::retreat;
  if (const auto* pose = std::get_if<StorePose>(&command.goal))
    return controller.move_store(*pose, command.speed, rule);
  return controller.move_joints(std::get<Joints>(command.goal), command.speed, rule);
}

struct Measurement {
  Cycle cycle;
  Coefficients coefficients;
};

/// At the tunnel's dynamic pressure [Pa].
inline Measurement measure(const Controller& controller, double pressure) {
  const Cycle& now = controller.now();
  return {now, coefficients(now.load, now.pose, pressure)};
}

/// GRID: visits each pose, settles and measures.
inline std::vector<Measurement> grid_mode(Controller& controller, const std::vector<Readout>& poses,
                                          double speed, double pressure) {
  constexpr int settling_cycles = 10;
  std::vector<Measurement> table;
  for (const Readout& pose : poses) {
    if (!controller.move_store(store_pose(pose), speed) || !controller.wait(settling_cycles)) break;
    table.push_back(measure(controller, pressure));
  }
  return table;
}

/// CTS: releases the store where it is and follows it for `duration` of full-scale time [s]. Gives
/// a measurement at release and after each flight_step.
inline std::vector<Measurement> cts_mode(Controller& controller, double duration, double speed,
                                         double pressure) {
  const StorePose release = controller.now().pose;
  StoreState store = StoreState::at_rest(release.attitude());
  std::vector<Measurement> path{measure(controller, pressure)};
  for (long step = 0; step < std::lround(duration / flight_step); ++step) {
    store = advance(store, path.back().coefficients, path.back().cycle.pose, step < ejector_steps);
    const StorePose next{release.position + model_scale * store.displacement(),
                         yaw_pitch_roll(store.attitude())};
    if (!controller.move_store(next, speed)) break;
    path.push_back(measure(controller, pressure));
  }
  return path;
}

}  // namespace tsr
