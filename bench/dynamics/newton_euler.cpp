// Torques and joint wrenches by the Newton-Euler recursion.
#include <array>

#include "../support/suite.hpp"

namespace bench {
namespace {

const Registration registration([] {
  add_call<Forms::model_and_static>("gravity_torque", [](const auto& robot, const auto& s) {
    return lw::gravity_torque(robot.model, s.q);
  });
  add_call<Forms::model_and_static>("inverse_dynamics", [](const auto& robot, const auto& s) {
    return lw::inverse_dynamics(robot.model, s.q, s.v, s.a);
  });
  add_call("joint_wrenches", [](const auto& robot, const auto& s) {
    return lw::joint_wrenches(robot.model, s.q, s.v, s.a);
  });

  // The load and the payload follow the state, so that neither can be prepared outside the loop.
  add_call("inverse_dynamics_with_load", [](const auto& robot, const auto& s) {
    const Eigen::Matrix<double, 6, 1> wrench = s.tau.template head<6>();
    return lw::inverse_dynamics(robot.model, s.q, s.v, s.a,
                                std::array{lw::Load{robot.tool, wrench}});
  });
  add_call<Forms::model_and_static>("inverse_dynamics_with_payload", [](const auto& robot,
                                                                        const auto& s) {
    const auto laden = lw::with_payload(robot.model, lw::Payload{robot.tool, {.mass = 3 + s.v[0]}});
    return lw::inverse_dynamics(laden, s.q, s.v, s.a);
  });
});

}  // namespace
}  // namespace bench
