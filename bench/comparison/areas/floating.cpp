// linkwork's calls on floating robots.
#include <linkwork/dynamics/centroidal.hpp>
#include <linkwork/dynamics/constrained_dynamics.hpp>
#include <linkwork/dynamics/forward_dynamics.hpp>
#include <linkwork/dynamics/inverse_derivatives.hpp>
#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/dynamics/mass_matrix.hpp>
#include <linkwork/kinematics/pose.hpp>
#include <memory>

#include "../floating_states.hpp"
#include "../robot_file.hpp"
#include "../sweep.hpp"

namespace bench {
namespace {

namespace lw = linkwork;
using Eigen::Index;

struct Walker : FloatingStates {
  explicit Walker(const RobotFile& file)
      : FloatingStates(file), robot(read_urdf(file).floating()), v_held(v) {
    const auto type = file.has_flat_feet ? lw::ConstraintType::fixed : lw::ConstraintType::point;
    for (const std::string& foot : file.feet) feet.push_back({robot.frame(foot), type});
    for (Index i = 0; i < state_count; ++i)
      v_held.col(i) = lw::impact(robot, q.col(i), v.col(i), feet).value().v;
  }

  lw::Floating<lw::Model<>> robot;
  std::vector<lw::Constraint> feet;
  Eigen::MatrixXd v_held;  ///< With the feet at rest.
};

void enter_floating(Contest& contest, const RobotFile& file) {
  const auto walker = std::make_shared<const Walker>(file);
  const auto enter = [&](const char* call, const auto& step) {
    contest.add_ours(*file.entry(call), file.name, "Model<>",
                     sweep_of([walker, step](Index i, Sink& sink) { step(*walker, i, sink); }));
  };
  enter("`poses`", [&file](const Walker& w, Index i, Sink& sink) {
    const auto poses = lw::poses(w.robot, w.q.col(i));
    if (!sink.recording()) return Sink::keep_alive(&poses);
    for (const std::string& link : file.links) {
      const auto X = poses[w.robot.frame(link)];
      sink(X.linear(), X.translation());
    }
  });
  enter("Gravity", [](const Walker& w, Index i, Sink& sink) {
    sink(lw::gravity_torque(w.robot, w.q.col(i)));
  });
  enter("Inverse", [](const Walker& w, Index i, Sink& sink) {
    sink(lw::inverse_dynamics(w.robot, w.q.col(i), w.v.col(i), w.a.col(i)));
  });
  enter("M",
        [](const Walker& w, Index i, Sink& sink) { sink(lw::mass_matrix(w.robot, w.q.col(i))); });
  enter("Forward", [](const Walker& w, Index i, Sink& sink) {
    sink(lw::forward_dynamics(w.robot, w.q.col(i), w.v.col(i), w.tau.col(i)).value());
  });
  // The root's derivatives differ with the convention, so only the joints' are compared.
  enter("Derivatives", [](const Walker& w, Index i, Sink& sink) {
    const auto d = lw::inverse_dynamics_derivatives(w.robot, w.q.col(i), w.v.col(i), w.a.col(i));
    const Index n = w.robot.dof() - 6;
    sink(d.dq.bottomRightCorner(n, n), d.dv.bottomRightCorner(n, n));
  });
  enter("Centroidal", [](const Walker& w, Index i, Sink& sink) {
    sink(lw::centroidal_matrix(w.robot, w.q.col(i)));
  });
  enter("Constrained", [](const Walker& w, Index i, Sink& sink) {
    sink(lw::constrained_dynamics(w.robot, w.q.col(i), w.v_held.col(i), w.tau.col(i), w.feet)
             .value()
             .a);
  });
  enter("Impact", [](const Walker& w, Index i, Sink& sink) {
    sink(lw::impact(w.robot, w.q.col(i), w.v.col(i), w.feet).value().v);
  });
}

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  for (const bench::RobotFile& robot : contest.files) {
    if (robot.floats()) bench::enter_floating(contest, robot);
  }
}
