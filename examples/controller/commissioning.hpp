// What is done once, before the arm goes to work: it learns what free motion feels like.
#pragma once

#include "controller/loop.hpp"

namespace control {

/// The arm as its drawings and data sheets give it. For a real one, run identify and load_fit.
inline lw::FittedRobot known_arm() {
  lw::Builder builder(arm);
  for (int k = 0; const char* joint : {"turret", "shoulder", "crank", "roll", "pitch", "flange"})
    builder.set_friction(joint, arm_drives()[k++].friction);
  return {builder.build(), arm_springs(), std::vector<lw::FrictionCurve>(8),
          std::vector<lw::FittedDrive>(6, {.error = 0.2})};
}

/// Runs the route once with no payload and nobody near, and learns the thresholds from its log.
inline lw::ContactObserver learn_free_motion(Hardware& hardware) {
  constexpr int cycles = 4000;
  Controller controller(workcell(false), pick_and_carry(), 0, hardware.read().q);
  lw::Recording log{Eigen::VectorXd::LinSpaced(cycles, 0, (cycles - 1) * period)};
  log.q = log.v = log.tau = Eigen::MatrixXd::Zero(6, cycles);
  for (int i = 0; i < cycles; ++i) {
    const Reading reading = hardware.read();
    const Command command = controller.cycle(reading);
    hardware.write(command);
    log.q.col(i) = reading.q;
    log.v.col(i) = reading.v;
    log.tau.col(i) = reading.torque;
  }
  hardware.write({.brake = true});
  if (!controller.finished()) throw std::runtime_error("the arm did not finish its free run");
  return {known_arm(), {log}};
}

}  // namespace control
