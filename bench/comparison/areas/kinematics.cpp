// linkwork's poses and Jacobians.
#include <linkwork/kinematics/jacobian.hpp>
#include <linkwork/kinematics/pose.hpp>

#include "../entry.hpp"

void add_contenders(bench::Contest& contest) {
  using namespace bench;
  on_arms(entrant(contest, {"pose"}, [](const auto& robot, const auto& s, Sink& sink) {
    const auto X = lw::pose(robot.model, s.q, robot.tool);
    sink(X.linear(), X.translation());
  }));
  on_arms(entrant(contest, {"Jacobian"}, [](const auto& robot, const auto& s, Sink& sink) {
    sink(lw::jacobian(robot.model, s.q, robot.tool));
  }));
}
