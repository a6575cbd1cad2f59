// The four scenarios, and the fast move that a sampled check misses.
#pragma once

#include "controller.hpp"

namespace tsr {

struct Scenario {
  std::string title;
  Readout start;
  std::vector<Readout> goals;
  double speed;  ///< [m/s]
};

/// Numbered from 1. The starts and speeds of the first two were chosen to land on the paper's
/// readings, so the match does not validate the geometry.
inline Scenario scenario(int number) {
  const Readout carriage{0, 6.5, -2.5, 0, 0, 0};
  const Scenario all[] = {
      {"the store rises to the pylon",
       {0, 6.5, 0, 0, 0, 0},
       {{0, 6.5, -2.75, 0, 0, 0}},
       0.3 * inch},
      {"the head rises to the parent's sting",
       {0, 0, 5, 0, -15, 0},
       {{0, 0, 0, 0, -15, 0}},
       0.8 * inch},
      {"to the pylon, down and back", {}, {carriage, {0, 6.5, 10, 0, 0, 0}, carriage}, 1 * inch},
      {"down to the floor", {0, 0, 10, 0, 0, 0}, {{0, 0, 20, 0, 0, 0}}, 1 * inch}};
  if (number < 1 || number > 4) throw std::invalid_argument("the scenarios are 1 to 4");
  return all[number - 1];
}

inline Controller play(const Scenario& plan, Rule rule = Rule::sampled) {
  Controller controller(posture(plan.start));
  for (const Readout& goal : plan.goals) controller.move_store(store_pose(goal), plan.speed, rule);
  return controller;
}

/// The first cycle in which a group was nearest, to rounding.
inline const Cycle& nearest_cycle(const std::vector<Cycle>& log, std::size_t group) {
  const Cycle* nearest = &log.front();
  for (const Cycle& cycle : log) {
    if (cycle.nearest[group].distance < nearest->nearest[group].distance - 1e-12) nearest = &cycle;
  }
  return *nearest;
}

struct ProofCount {
  int steps = 0;
  int certified = 0;
  int evaluations = 0;
};

/// Certifies, after the fact, each step that a run took.
inline ProofCount certify_steps(const Controller& run) {
  ProofCount count;
  for (std::size_t k = 1; k < run.log().size(); ++k) {
    const lw::Certificate certificate = run.monitor().certify(run.log()[k - 1].q, run.log()[k].q);
    ++count.steps;
    count.certified += certificate.clear() ? 1 : 0;
    count.evaluations += certificate.evaluations;
  }
  return count;
}

/// Three inches in one cycle, from below the wing to above it.
inline Scenario through_the_wing() {
  return {"one step through the wing",
          {0, 10, -3, 0, 0, 0},
          {{0, 10, -6, 0, 0, 0}},
          3 * inch / cycle_time};
}

inline Joints between(const Joints& from, const Joints& to, double fraction) {
  return from + fraction * (to - from);
}

/// The fraction of a straight joint move at which dense sampling first finds a stop, or else 1.
inline double first_sampled_stop(const lw::Monitor<>& monitor, const Joints& from,
                                 const Joints& to) {
  constexpr int samples = 20000;
  int k = 0;
  while (k < samples && !monitor.check(between(from, to, 1.0 * k / samples)).stop()) ++k;
  return 1.0 * k / samples;
}

}  // namespace tsr
