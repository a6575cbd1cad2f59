// The torque of a one-way spring on every coordinate.
#include <linkwork/actuation/springs.hpp>

#include "../support/suite.hpp"

namespace bench {
namespace {

const Registration registration([] {
  add_run("spring_torque", [](benchmark::State& timer, const auto& robot) {
    std::vector<lw::Spring> list(static_cast<std::size_t>(robot.model.dof()));
    int coordinate = 0;
    for (lw::Spring& spring : list) spring = {coordinate++, 60, 0.5, lw::SpringPush::positive};
    const lw::Springs springs(robot.model, list);
    time_states(timer, robot,
                [&](const auto& s) { return lw::spring_torque(robot.model, s.q, springs); });
  });
});

}  // namespace
}  // namespace bench
