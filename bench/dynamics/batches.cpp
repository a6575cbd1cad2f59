// Many states in one call. Times are per state.
#include "../support/suite.hpp"

namespace bench {
namespace {

const Registration registration([] {
  add_batch<Forms::model_and_static>("inverse_dynamics_batch", [](const auto& robot, auto& b) {
    lw::inverse_dynamics_batch(robot.model, b.q, b.v, b.a, b.result);
  });
  add_batch("gravity_torque_batch", [](const auto& robot, auto& b) {
    lw::gravity_torque_batch(robot.model, b.q, b.result);
  });
  add_batch("forward_dynamics_batch", [](const auto& robot, auto& b) {
    lw::forward_dynamics_batch(robot.model, b.q, b.v, b.tau, b.result);
  });
});

}  // namespace
}  // namespace bench
