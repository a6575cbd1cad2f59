// Pinocchio's inverse dynamics on robots that it loads from URDF files.

// Pinocchio requires its forward header to come before any of Boost's.
#include <pinocchio/fwd.hpp>

#include <urdf_parser/urdf_parser.h>

#include <memory>
#include <pinocchio/algorithm/rnea.hpp>
#include <pinocchio/parsers/urdf.hpp>

#include "../comparison/sweep.hpp"
#include "../comparison/urdf_cases.hpp"

namespace bench {
namespace {

namespace pin = pinocchio;

/// A locked joint is read as a fixed one, so Pinocchio merges its link into the parent.
pin::Model model_of(const UrdfCase& robot, bool mimic) {
  const auto tree = urdf::parseURDFFile(robot.path);
  if (!tree) throw std::runtime_error("urdfdom cannot read " + robot.path);
  for (const std::string& name : robot.locked) {
    tree->joints_.at(name)->type = urdf::Joint::FIXED;
    tree->joints_.at(name)->mimic.reset();
  }
  pin::Model model;
  pin::urdf::buildModel(tree, model, /*verbose=*/false, mimic);
  model.gravity.linear() = Eigen::Vector3d(0, 0, -9.81);
  return model;
}

/// The same motion with one more joint, which moves as the last one does.
Trajectory with_last_repeated(const Trajectory& path) {
  Trajectory longer;
  longer.dof = path.dof + 1;
  for (const auto part : {&Trajectory::q, &Trajectory::v, &Trajectory::a, &Trajectory::tau}) {
    for (auto state = (path.*part).begin(); state != (path.*part).end(); state += path.dof) {
      (longer.*part).insert((longer.*part).end(), state, state + path.dof);
      (longer.*part).push_back(state[path.dof - 1]);
    }
  }
  return longer;
}

struct Workspace {
  Workspace(const UrdfCase& robot, bool mimic)
      : model(model_of(robot, mimic)), data(model), path(smooth_trajectory(robot.dof)) {
    if (robot.last_is_mimicked && !mimic) path = with_last_repeated(path);
  }

  pin::Model model;
  pin::Data data;
  Trajectory path;
};

/// Where a mimic joint is left independent, Pinocchio is not charged for adding up the two forces.
void enter(Contest& contest, const UrdfCase& robot, bool mimic) {
  const auto w = std::make_shared<Workspace>(robot, mimic);
  const auto step = [w, dof = robot.dof](const State<>& s, Sink& sink) {
    const auto& tau = pin::rnea(w->model, w->data, s.q, s.v, s.a);
    if (!sink.recording()) return sink(tau);
    Eigen::VectorXd summed = tau.head(dof);
    summed[dof - 1] = tau.tail(tau.size() - dof + 1).sum();
    sink(summed);
  };
  contest.contenders.push_back({.entry = {robot.call},
                                .robot = robot.robot,
                                .library = "Pinocchio " PINOCCHIO_VERSION,
                                .form = mimic ? "rnea, mimic joint" : "rnea",
                                .sweep = sweep_over(w->path, step)});
}

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  for (const bench::UrdfCase& robot : bench::urdf_cases()) {
    bench::enter(contest, robot, false);
    if (robot.last_is_mimicked) bench::enter(contest, robot, true);
  }
}
