// Poses, Jacobians and the motion of a frame.
#include "../support/suite.hpp"

namespace bench {
namespace {

const Registration registration([] {
  add_call<Forms::model_and_static>("pose", [](const auto& robot, const auto& s) {
    return lw::pose(robot.model, s.q, robot.tool);
  });
  add_call("poses", [](const auto& robot, const auto& s) { return lw::poses(robot.model, s.q); });
  add_call<Forms::model_and_static>("jacobian", [](const auto& robot, const auto& s) {
    return lw::jacobian(robot.model, s.q, robot.tool);
  });
  add_call("velocity", [](const auto& robot, const auto& s) {
    return lw::velocity(robot.model, s.q, s.v, robot.tool);
  });
  add_call("bias_acceleration", [](const auto& robot, const auto& s) {
    return lw::bias_acceleration(robot.model, s.q, s.v, robot.tool);
  });
});

}  // namespace
}  // namespace bench
