// Numerical inverse kinematics, damped joint velocities and manipulability.
#include "../support/reachable_poses.hpp"
#include "../support/suite.hpp"

namespace bench {
namespace {

/// From mid-range, or else from 0.01 rad beside a solution in every joint.
void time_solves(benchmark::State& timer, int restarts, bool nearby) {
  const auto robot = run_time_subject("Panda", robots::panda);
  const ReachablePoses set(robot->model, robot->tool, 10000);
  std::vector<Eigen::VectorXd> starts(set.poses.size(), set.middle);
  for (std::size_t i = 0; nearby && i < starts.size(); ++i)
    starts[i] = set.postures[i].array() + 0.01;

  double solved = 0, steps = 0;
  while (timer.KeepRunningBatch(std::ssize(starts))) {
    for (std::size_t i = 0; i < starts.size(); ++i) {
      const auto found = lw::inverse_kinematics(robot->model, robot->tool, set.poses[i], starts[i],
                                                {.restarts = restarts});
      solved += found.converged ? 1 : 0;
      steps += static_cast<double>(found.steps);
    }
  }
  timer.counters["solved"] = {solved, benchmark::Counter::kAvgIterations};
  timer.counters["steps"] = {steps, benchmark::Counter::kAvgIterations};
}

const Registration registration([] {
  benchmark::RegisterBenchmark("inverse_kinematics/Panda/nearby", time_solves, 0, true);
  benchmark::RegisterBenchmark("inverse_kinematics/Panda/one_attempt", time_solves, 0, false);
  benchmark::RegisterBenchmark("inverse_kinematics/Panda/restarts", time_solves, 50, false);
  add_call("damped_joint_velocity", [](const auto& robot, const auto& s) {
    return lw::damped_joint_velocity(robot.model, s.q, s.v.template head<6>(), robot.tool, 0.01);
  });
  add_call("manipulability", [](const auto& robot, const auto& s) {
    return lw::manipulability(robot.model, s.q, robot.tool);
  });
});

}  // namespace
}  // namespace bench
