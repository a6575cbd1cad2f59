// linkwork's gravity torque and inverse dynamics.
#include "../entry.hpp"

void add_contenders(bench::Contest& contest) {
  using namespace bench;
  on_arms(entrant(contest, {"gravity torque"}, [](const auto& robot, const auto& s, Sink& sink) {
    sink(lw::gravity_torque(robot.model, s.q));
  }));

  const auto inverse_dynamics =
      entrant(contest, {"inverse dynamics"}, [](const auto& robot, const auto& s, Sink& sink) {
        sink(lw::inverse_dynamics(robot.model, s.q, s.v, s.a));
      });
  on_arms(inverse_dynamics);
  visit_chain(30, inverse_dynamics);
}
