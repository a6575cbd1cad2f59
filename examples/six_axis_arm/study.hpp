// What every part of the example works on: the arm, its payload and the springs to compare.
#pragma once

#include <linkwork/actuation/spring_design.hpp>

#include "arm.hpp"
#include "support/csv.hpp"
#include "support/output.hpp"

namespace six_axis_arm {

inline constexpr std::array sprung_axes{shoulder, elevation};

/// The positions at which a sprung axis must work. The stiff springs just allow them.
constexpr lw::PositionRange working_range(Axis axis) {
  return axis == shoulder ? lw::PositionRange{deg(-50), 0} : lw::PositionRange{deg(-20), deg(30)};
}

struct SpringSet {
  std::string name;
  lw::Springs springs;

  /// The spring on an axis. Its rate is zero if there is none.
  lw::Spring on(Axis axis) const {
    for (const lw::Spring& spring : springs) {
      if (spring.coordinate == axis) return spring;
    }
    return {.coordinate = axis};
  }
};

struct Study {
  Study(double payload_mass, const std::string& spring, lw::SpringObjective objective)
      : mass(payload_mass),
        empty(build(0, Rotors::ignored)),
        laden(build(mass, Rotors::ignored)),
        with_rotors(build(mass, Rotors::counted)),
        drives(drives_of(laden)) {
    std::vector<lw::Spring> best;
    for (const Axis axis : sprung_axes) {
      const lw::SpringGoal goal{.coordinate = axis,
                                .objective = objective,
                                .push = lw::SpringPush::positive,
                                .compensator = housing};
      best.push_back(lw::design_spring(design_duty(axis), goal).spring);
    }
    sets = {{"none", {}},
            {"soft", {laden, springs_of(soft_rate)}},
            {"stiff", {laden, springs_of(stiff_rate)}},
            {"optimised", {laden, best}}};
    for (const SpringSet& set : sets) {
      if (set.name == spring) chosen = set;
    }
  }

  /// Holding still all over the working range, and the sizing move; each empty and laden.
  lw::Duty design_duty(Axis axis) const {
    const auto [lower, upper] = working_range(axis);
    std::vector<lw::SampleVector> postures(51, lw::SampleVector::Zero(6));
    double step = 0;
    for (lw::SampleVector& q : postures) q[axis] = lower + (upper - lower) * step++ / 50;

    const lw::Trajectory held = lw::held_postures(postures, 0.02);
    const lw::Trajectory move = lw::trajectory_of(sizing_move(axis));
    lw::Duty duty = lw::duty_of(empty, held, drives);
    duty += lw::duty_of(laden, held, drives);
    duty += lw::duty_of(empty, move, drives);
    duty += lw::duty_of(laden, move, drives);
    return duty;
  }

  std::string name(int axis) const { return std::string(laden.coordinate_name(axis)); }

  static lw::Model<> build(double payload_mass, Rotors rotors) {
    return describe(payload_mass, rotors).build();
  }

  double mass;  ///< Of the payload [kg].
  lw::Model<> empty, laden, with_rotors;
  lw::Drives drives;
  std::vector<SpringSet> sets;
  SpringSet chosen;
};

}  // namespace six_axis_arm
