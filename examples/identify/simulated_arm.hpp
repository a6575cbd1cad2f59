// The six-axis arm as it really is: heavier than its drawings, with rotors, friction and springs.
#pragma once

#include <linkwork/identification/excitation.hpp>
#include <linkwork/identification/identify.hpp>
#include <random>

#include "six_axis_arm/arm.hpp"

namespace fitting {

namespace lw = linkwork;

struct SimulatedArm {
  /// What the user has: the bodies of the drawings, and nothing of the drives.
  lw::Model<> drawn = six_axis_arm::describe().build();
  lw::FittedRobot real;

  SimulatedArm() {
    lw::Builder builder = six_axis_arm::describe(0, six_axis_arm::Rotors::counted);
    for (int j = 0; j < drawn.joint_count(); ++j) {
      const double mass = drawn.link_body(drawn.joint_link(j)).mass;
      builder.add_body(drawn.joint_link(j), {.mass = 0.15 * mass, .com = {0.03, 0, -0.02}});
    }
    for (const char* joint : {"turret", "shoulder", "crank", "roll", "pitch", "flange"})
      builder.set_friction(joint, {.viscous = 1, .coulomb = 2});
    real.model = builder.build();
    real.springs = {real.model, six_axis_arm::springs_of(six_axis_arm::stiff_rate)};
    real.curves.resize(static_cast<std::size_t>(drawn.joint_count()));
    real.drives.resize(static_cast<std::size_t>(drawn.dof()));
  }

  /// A log with no velocities, positions in steps of 0.01 mrad, and 0.5 N m of noise.
  lw::Recording record(const lw::Excitation& motion) const {
    lw::Recording run{motion.time, (1e5 * motion.q).array().round() / 1e5, motion.q};
    std::mt19937 random;
    std::normal_distribution<double> noise(0, 0.5);
    for (Eigen::Index i = 0; i < motion.q.cols(); ++i) {
      run.tau.col(i) = real.torque(motion.q.col(i), motion.v.col(i), motion.a.col(i));
      for (double& torque : run.tau.col(i)) torque += noise(random);
    }
    return run;
  }
};

}  // namespace fitting
