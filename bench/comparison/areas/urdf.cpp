// linkwork's calls on robots that it loads from URDF files.
#include <linkwork/dynamics/forward_dynamics.hpp>
#include <linkwork/dynamics/inverse_derivatives.hpp>
#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/dynamics/mass_matrix.hpp>
#include <linkwork/kinematics/pose.hpp>
#include <memory>

#include "../robot_file.hpp"
#include "../sweep.hpp"

namespace bench {
namespace {

void enter_file(Contest& contest, const RobotFile& robot) {
  namespace lw = linkwork;
  const auto model = std::make_shared<const lw::Model<>>(read_urdf(robot).model());
  const auto enter = [&](const char* call, const auto& step) {
    if (const std::optional<Entry> entry = robot.entry(call)) {
      contest.add_ours(*entry, robot.name, "Model<>", sweep_over(robot.path, step));
    }
  };
  enter("`poses`", [model, &robot](const State<>& s, Sink& sink) {
    const auto poses = lw::poses(*model, s.q);
    if (!sink.recording()) return Sink::keep_alive(&poses);
    for (const std::string& link : robot.links) {
      const auto X = poses[model->frame(link)];
      sink(X.linear(), X.translation());
    }
  });
  enter("Gravity",
        [model](const State<>& s, Sink& sink) { sink(lw::gravity_torque(*model, s.q)); });
  enter("Inverse", [model](const State<>& s, Sink& sink) {
    sink(lw::inverse_dynamics(*model, s.q, s.v, s.a));
  });
  enter("M", [model](const State<>& s, Sink& sink) { sink(lw::mass_matrix(*model, s.q)); });
  enter("Forward", [model](const State<>& s, Sink& sink) {
    const auto a = lw::forward_dynamics(*model, s.q, s.v, s.tau);
    if (!a) throw std::runtime_error("M is singular");
    sink(*a);
  });
  enter("Derivatives", [model](const State<>& s, Sink& sink) {
    const auto d = lw::inverse_dynamics_derivatives(*model, s.q, s.v, s.a);
    sink(d.dq, d.dv);
  });
}

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  for (const bench::RobotFile& robot : contest.files) {
    if (!robot.floats()) bench::enter_file(contest, robot);
  }
}
