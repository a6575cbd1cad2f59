// All branches of the closed-form inverse kinematics. The yardstick for both arms is the peers'
// forward dynamics of the UR5, which costs the same for any six revolute joints.
#include "../entry.hpp"
#include "robots/puma560.hpp"

namespace bench {
namespace {

/// Throws unless there are branches and each gives the pose.
void check_branches(const lw::Model<>& model, const lw::ClosedFormIk<>::Branches& branches,
                    const lw::Isometry<>& X) {
  if (branches.empty()) throw std::runtime_error("closed-form IK found no branch");
  for (const auto& branch : branches) {
    const auto reached = lw::pose(model, branch.q, model.frame("tool"));
    if (!((reached.matrix() - X.matrix()).norm() < 1e-9)) {
      throw std::runtime_error("a branch of closed-form IK misses its pose");
    }
  }
}

void enter(Contest& contest, const std::string& call, const lw::Model<>& model) {
  const auto make_sweep = [](const auto& robot, const Trajectory& path) -> Sweep {
    std::vector<lw::Isometry<>> targets;
    for (int index = 0; index < state_count; ++index) {
      targets.push_back(lw::pose(robot->model, State<Eigen::Dynamic>(path, index).q, robot->tool));
    }
    return [robot, targets, solver = lw::ClosedFormIk(robot->model, robot->tool)](
               Mode mode, std::vector<double>& record) {
      Sink sink(mode, record);
      for (Eigen::Index index = 0; index < state_count; ++index) {
        const lw::Isometry<>& X = targets[static_cast<std::size_t>(index + sink.delay())];
        const auto branches = solver.solve(X);
        if (sink.recording()) check_branches(robot->model, branches, X);
        sink(branches[branches.size() - 1].q);
      }
    };
  };
  sweep_entrant(contest, {call, "forward dynamics"}, make_sweep)(run_time_subject("UR5", model));
}

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  bench::enter(contest, "closed-form IK", robots::ur5);
  bench::enter(contest, "closed-form IK of the PUMA 560", robots::puma560);
}
