// All branches of the closed-form inverse kinematics. No peer has them, so the yardstick is
// forward dynamics.
#include <linkwork/kinematics/closed_form.hpp>
#include <linkwork/kinematics/pose.hpp>

#include "../sweep.hpp"
#include "robots/puma560.hpp"
#include "robots/ur5.hpp"

namespace bench {
namespace {

namespace lw = linkwork;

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

void enter(Contest& contest, const char* name, const lw::Model<>& model) {
  const lw::Frame tool = model.frame("tool");
  std::vector<lw::Isometry<>> targets;
  targets.reserve(state_count);
  for (int index = 0; index < state_count; ++index) {
    targets.push_back(lw::pose(model, State<>(contest.robot(name).path, index).q, tool));
  }
  const auto step = [model, targets, solver = lw::ClosedFormIk(model, tool)](Eigen::Index index,
                                                                             Sink& sink) {
    const lw::Isometry<>& X = targets[static_cast<std::size_t>(index)];
    const auto branches = solver.solve(X);
    if (sink.recording()) check_branches(model, branches, X);
    sink(branches[branches.size() - 1].q);
  };
  const Entry entry{.call = "closed-form IK, all branches",
                    .against = "forward dynamics",
                    .kind = Kind::other,
                    .same_result = false};
  contest.add_ours(entry, name, "Model<>", sweep_of(step));
}

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  bench::enter(contest, "UR5", robots::ur5);
  bench::enter(contest, "PUMA 560", robots::puma560);
}
