#include "support/robot.hpp"

namespace support {

lw::Builder builder_of(const Robot& robot) {
  const Robot::Part& base = robot.parts.front();
  lw::Builder builder({.gravity = robot.gravity, .base = base.placement, .base_name = base.name});

  // Free coordinates go in between the joints, since the order of adding is the order in q.
  auto variable = robot.variables.begin();
  const auto add_free_coordinates = [&] {
    for (; variable != robot.variables.end() && variable->part < 0; ++variable) {
      builder.add_coordinate({.name = variable->name, .rotor_inertia = variable->rotor_inertia});
    }
  };

  add_free_coordinates();
  for (const Robot::Part& part : robot.parts) {
    lw::Frame frame = lw::Builder::base();
    if (part.joint) {
      frame = builder.add_joint(lw::Frame(part.parent), {.name = variable->name,
                                                         .link = part.name,
                                                         .type = *part.joint,
                                                         .placement = part.placement,
                                                         .axis = part.axis,
                                                         .rotor_inertia = variable->rotor_inertia});
      std::vector<lw::Leader> leaders;
      for (const auto [leader, ratio] : variable->leaders) {
        leaders.push_back({robot.variables[leader].name, ratio});
      }
      if (!leaders.empty()) builder.couple(variable->name, leaders, variable->offset);
      ++variable;
      add_free_coordinates();
    } else if (part.parent >= 0) {
      frame = builder.add_frame(lw::Frame(part.parent), part.name, part.placement);
    }
    for (const auto& [body, placement] : part.masses) builder.add_body(frame, body, placement);
  }
  return builder;
}

lw::Model<> model_of(const Robot& robot) { return builder_of(robot).build(); }

}  // namespace support
