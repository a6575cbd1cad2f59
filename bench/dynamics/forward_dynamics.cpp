// Forward dynamics, and the derivatives of both directions.
#include "../support/suite.hpp"

namespace bench {
namespace {

const Registration registration([] {
  add_call<Forms::model_and_static>("forward_dynamics", [](const auto& robot, const auto& s) {
    return lw::forward_dynamics(robot.model, s.q, s.v, s.tau);
  });
  add_call<Forms::model_and_static>(
      "inverse_dynamics_derivatives", [](const auto& robot, const auto& s) {
        return lw::inverse_dynamics_derivatives(robot.model, s.q, s.v, s.a);
      });
  add_call("forward_dynamics_derivatives", [](const auto& robot, const auto& s) {
    return lw::forward_dynamics_derivatives(robot.model, s.q, s.v, s.tau);
  });
});

}  // namespace
}  // namespace bench
