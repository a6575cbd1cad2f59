// linkwork's inverse dynamics, which the Makefile builds at plain -O2.
#include <linkwork/dynamics/inverse_dynamics.hpp>

#include "../entry.hpp"

void add_contenders(bench::Contest& contest) {
  using namespace bench;
  const Entry entry{.call = "inverse dynamics, both at plain -O2", .kind = Kind::other};
  on_arms(entrant(contest, entry, [](const auto& robot, const auto& s, Sink& sink) {
    sink(lw::inverse_dynamics(robot.model, s.q, s.v, s.a));
  }));
}
