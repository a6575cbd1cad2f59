// The monitor of a Panda's capsules in a hall full of obstacles, most of them far from it.
#include <benchmark/benchmark.h>

#include <linkwork/collision/monitor.hpp>
#include <random>
#include <string>

#include "../support/suite.hpp"

namespace bench {
namespace {

/// Balls, capsules and boxes of about 0.2 m, strewn over a hall of 40 x 40 x 4 m. None is centred
/// within 1.4 m of the robot's base.
std::vector<lw::Obstacle> hall_obstacles(long count) {
  std::mt19937 random;
  const auto draw = [&](double half_span) {
    const double fraction =
        static_cast<double>(random()) / static_cast<double>(std::mt19937::max());
    return half_span * (2 * fraction - 1);
  };
  std::vector<lw::Obstacle> obstacles;
  while (std::ssize(obstacles) < count) {
    const lw::Vector3<> centre{draw(20), draw(20), 2 + draw(2)};
    if (centre.norm() < 1.4) continue;
    const lw::Vector3<> u{draw(0.1), draw(0.1), 0}, v(-u.y(), u.x(), 0);
    const std::array<lw::Shape, 3> kinds{lw::Sphere<>(centre, 0.1),
                                         lw::Capsule<>(centre - u, centre + u, 0.05),
                                         lw::Box<>(centre, u, v, {0, 0, 0.1})};
    obstacles.push_back({std::to_string(obstacles.size()), kinds[obstacles.size() % 3]});
  }
  return obstacles;
}

void check_in_hall(benchmark::State& timer) {
  const auto panda = run_time_subject("Panda", robots::panda);
  lw::Scene scene{.groups = {{"hall", 0.02, hall_obstacles(timer.range(0))}}};
  for (const char* link : {"link1", "link2", "link3", "link4", "link5", "link6", "link7"}) {
    scene.moving.push_back(
        {link, panda->model.frame(link), lw::Capsule<>({0, 0, -0.15}, {0, 0, 0}, 0.06)});
  }
  const lw::Monitor monitor(panda->model, scene);
  time_states(timer, *panda, [&](const State<>& state) { return monitor.check(state.q); });
}

// The argument is the number of obstacles.
BENCHMARK(check_in_hall)->Arg(100)->Arg(1000)->Arg(10'000);

}  // namespace
}  // namespace bench
