// Closed-form inverse kinematics, at regular poses and with a straight wrist.
#include <vector>

#include "../support/suite.hpp"
#include "robots/puma560.hpp"

namespace bench {
namespace {

/// Registers `call(solver, X, q)`, where q gives the pose X.
void add_solve(const std::string& name, const lw::Model<>& model, bool singular, auto call) {
  benchmark::RegisterBenchmark((name + "/Model<>").c_str(), [=](benchmark::State& timer) {
    const lw::Frame tool = model.frame("tool");
    const lw::ClosedFormIk solver(model, tool);
    const Trajectory path = smooth_trajectory(6);
    std::vector<lw::Vector6<>> postures;
    std::vector<lw::Isometry<>> targets;
    for (int index = 0; index < state_count; ++index) {
      postures.emplace_back(State<6>(path, index).q);
      if (singular) postures.back()[4] = 0;
      targets.push_back(lw::pose(model, postures.back(), tool));
    }
    std::size_t index = 0;
    for ([[maybe_unused]] const auto iteration : timer) {
      const auto result = call(solver, targets[index], postures[index]);
      keep_alive(&result);
      if (++index == targets.size()) index = 0;
    }
  });
}

void add_arm(const std::string& robot, const lw::Model<>& model) {
  const auto solve = [](const auto& solver, const auto& X, const auto& /*q*/) {
    return solver.solve(X);
  };
  const auto nearest = [](const auto& solver, const auto& X, const auto& q) {
    return solver.nearest(X, q);
  };
  add_solve("closed_form_solve/" + robot, model, false, solve);
  add_solve("closed_form_nearest/" + robot, model, false, nearest);
  add_solve("closed_form_solve_singular/" + robot, model, true, solve);
  add_solve("closed_form_nearest_singular/" + robot, model, true, nearest);
}

const Registration registration([] {
  add_arm("UR5", robots::ur5);
  add_arm("PUMA560", robots::puma560);
});

}  // namespace
}  // namespace bench
