// The sections of the report.
#pragma once

#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/kinematics/closed_form.hpp>

#include "robot.hpp"
#include "text.hpp"

namespace inspect {

inline void print_summary(std::string_view name, const Robot& robot) {
  std::printf("Robot '%s'\n  links: %d, moving joints: %d, coordinates: %d, total mass: %g kg\n",
              printable(name).c_str(), robot.frame_count(), robot.joint_count(), robot.dof(),
              robot.total_mass());
}

inline void print_coordinates(const Robot& robot, bool all) {
  Lines lines{table_line({"index", "unit", "lower", "upper", "velocity", "effort"}, "name")};
  for (int i = 0; i < robot.dof(); ++i) {
    const std::string_view name = robot.coordinate_name(i);
    const bool slides = robot.joint_type(robot.joint(name)) == lw::JointType::prismatic;
    const auto [lower, upper, velocity, effort] = robot.limits(i);
    lines.push_back(table_line({std::to_string(i), slides ? "m" : "rad", shown(lower), shown(upper),
                                shown(velocity), shown(effort)},
                               name));
  }
  print_section("Coordinates and their limits", lines, all);
}

inline void print_holding_torques(const Robot& robot, const Eigen::VectorXd& q, bool all) {
  const auto torques = lw::gravity_torque(robot, q);
  Lines lines{table_line({"position", "torque", "effort limit"}, "name")};
  const double noise = 1e-12 * torques.cwiseAbs().maxCoeff();
  int excesses = 0;
  for (int i = 0; i < robot.dof(); ++i) {
    const lw::Limits limits = robot.limits(i);
    const double torque = std::abs(torques[i]) < noise ? 0 : torques[i];
    std::string line =
        table_line({shown(q[i]), shown(torque), shown(limits.effort)}, robot.coordinate_name(i));
    if (std::abs(torque) > limits.effort) {
      line += "  <-- EXCEEDS the effort limit";
      ++excesses;
    }
    if (q[i] < limits.lower || q[i] > limits.upper) line += "  <-- position outside the limits";
    lines.push_back(line);
  }
  lines.push_back("Effort limits exceeded: " + std::to_string(excesses));
  print_section("Holding torques [N m] or [N], with gravity along -z", lines, all);
}

inline void print_closed_form(const Robot& robot, lw::Frame tool) {
  std::string verdict = "It applies.";
  try {
    [[maybe_unused]] const lw::ClosedFormIk solver(robot, tool);
  } catch (const lw::Error& reason) {
    verdict = std::string("It does not apply: ") + reason.what();
  }
  std::string title = "Closed-form inverse kinematics of '";
  print_section(title.append(robot.frame_name(tool)).append("' (--tool picks another link)"),
                {verdict});
}

}  // namespace inspect
