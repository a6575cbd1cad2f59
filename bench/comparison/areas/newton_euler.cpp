// linkwork's gravity torque and inverse dynamics.
#include <linkwork/dynamics/inverse_dynamics.hpp>

#include "../entry.hpp"

void add_contenders(bench::Contest& contest) {
  using namespace bench;
  on_arms(entrant(contest, {"gravity torque"}, [](const auto& robot, const auto& s, Sink& sink) {
    sink(lw::gravity_torque(robot.model, s.q));
  }));

  const auto inverse_dynamics = [](const auto& robot, const auto& s, Sink& sink) {
    sink(lw::inverse_dynamics(robot.model, s.q, s.v, s.a));
  };
  const std::string call = "inverse dynamics";
  on_arms(entrant(contest, {call}, inverse_dynamics));
  visit_chain(30, entrant(contest, {call}, inverse_dynamics));
  on_arms(
      entrant(contest, {.call = call + ", generated code", .kind = Kind::other}, inverse_dynamics));
  on_arms(entrant(contest, {call + " after a 1 ms sleep", call, Kind::cold}, inverse_dynamics));
}
