// The terms of M a + C v + g, and the quantities that follow from them.
#include "../support/suite.hpp"

namespace bench {
namespace {

const Registration registration([] {
  add_call<Forms::model_and_static>("mass_matrix", [](const auto& robot, const auto& s) {
    return lw::mass_matrix(robot.model, s.q);
  });
  add_call<Forms::model_and_static>("coriolis_matrix", [](const auto& robot, const auto& s) {
    return lw::coriolis_matrix(robot.model, s.q, s.v);
  });
  add_run("christoffel_symbols", [](benchmark::State& timer, const auto& robot) {
    lw::Christoffel symbols(robot.model);
    time_states(timer, robot, [&](const auto& s) {
      lw::christoffel_symbols(robot.model, s.q, symbols);
      return &symbols;
    });
  });
  add_call("bias_torque",
           [](const auto& robot, const auto& s) { return lw::bias_torque(robot.model, s.q, s.v); });
  add_call("momentum",
           [](const auto& robot, const auto& s) { return lw::momentum(robot.model, s.q, s.v); });
  add_call("kinetic_energy", [](const auto& robot, const auto& s) {
    return lw::kinetic_energy(robot.model, s.q, s.v);
  });
  add_call("potential_energy",
           [](const auto& robot, const auto& s) { return lw::potential_energy(robot.model, s.q); });
  add_call("centre_of_mass",
           [](const auto& robot, const auto& s) { return lw::centre_of_mass(robot.model, s.q); });
  add_call("centre_of_mass_jacobian", [](const auto& robot, const auto& s) {
    return lw::centre_of_mass_jacobian(robot.model, s.q);
  });
  add_call("link_jacobian", [](const auto& robot, const auto& s) {
    return lw::link_jacobian(robot.model, s.q, robot.model.dof() - 1);
  });
  add_call("link_mass_matrix", [](const auto& robot, const auto& s) {
    return lw::link_mass_matrix(robot.model, s.q, robot.model.dof() - 1);
  });
});

}  // namespace
}  // namespace bench
