// The monitor of a Panda's capsules in a hall full of obstacles, most of them far from it, and in a
// scene that changes.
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

lw::Scene capsules_among(const lw::Model<>& panda, const std::vector<lw::Obstacle>& obstacles) {
  lw::Scene scene{.groups = {{"hall", 0.02, obstacles}}};
  for (const char* link : {"link1", "link2", "link3", "link4", "link5", "link6", "link7"})
    scene.moving.push_back(
        {link, panda.frame(link), lw::Capsule<>({0, 0, -0.15}, {0, 0, 0}, 0.06)});
  return scene;
}

/// Times `call(monitor, a graspable obstacle, the hand, state)`.
template <class Call>
void in_hall(benchmark::State& timer, Call call) {
  const auto panda = run_time_subject("Panda", robots::panda);
  std::vector<lw::Obstacle> obstacles = hall_obstacles(timer.range(0));
  obstacles[2].graspable = true;
  lw::Monitor monitor(panda->model, capsules_among(panda->model, obstacles));
  const int part = monitor.shape("2");
  const lw::Frame hand = panda->model.frame("link7");
  time_states(timer, *panda,
              [&](const State<>& state) { return call(monitor, part, hand, state); });
}

constexpr auto check_hall = [](auto& monitor, int, lw::Frame, const State<>& state) {
  return monitor.check(state.q);
};
constexpr auto grasp = [](auto& monitor, int part, lw::Frame hand, const State<>& state) {
  return monitor.is_attached(part) ? monitor.detach(part, state.q)
                                   : monitor.attach(part, hand, state.q);
};
constexpr auto ignore = [](auto& monitor, int part, lw::Frame, const State<>& state) {
  return monitor.set_ignored(6, part, state.q[0] > 0);
};
constexpr auto enable = [](auto& monitor, int part, lw::Frame, const State<>& state) {
  return monitor.set_enabled(part, state.q[0] > 0);
};

// The argument is the number of obstacles.
BENCHMARK_CAPTURE(in_hall, check, check_hall)->Arg(10)->Arg(100)->Arg(1000)->Arg(10'000);
BENCHMARK_CAPTURE(in_hall, attach_or_detach, grasp)->Arg(10)->Arg(10'000);
BENCHMARK_CAPTURE(in_hall, set_ignored, ignore)->Arg(10)->Arg(10'000);
BENCHMARK_CAPTURE(in_hall, set_enabled, enable)->Arg(10)->Arg(10'000);

/// Points in no order on the floor and the walls of a booth, which is 2 m wide and high.
Eigen::Matrix3Xf booth_points(long count) {
  std::mt19937 random;
  std::uniform_real_distribution<float> draw(-1, 1);
  Eigen::Matrix3Xf points(3, count);
  for (long i = 0; i < count; ++i) {
    points.col(i) << draw(random), draw(random), draw(random);
    points(i % 3, i) = (i % 6 < 2 ? 1 : -1) + draw(random) / 200;
    points(2, i) += 0.9F;
  }
  return points;
}

/// Times `call(monitor, the cloud, its points, state)`.
template <class Call>
void in_cloud(benchmark::State& timer, Call call) {
  const auto panda = run_time_subject("Panda", robots::panda);
  const Eigen::Matrix3Xf points = booth_points(timer.range(0));
  const lw::PointCloud cloud{static_cast<int>(points.cols()), 0.005};
  lw::Monitor monitor(panda->model, capsules_among(panda->model, {{"camera", cloud}}));
  const int camera = monitor.shape("camera");
  monitor.set_points(camera, points);
  time_states(timer, *panda,
              [&](const State<>& state) { return call(monitor, camera, points, state); });
}

constexpr auto refill = [](auto& monitor, int camera, const auto& points, const State<>& state) {
  monitor.set_points(camera, points);
  return monitor.check(state.q);
};
constexpr auto check_cloud = [](auto& monitor, int, const auto&, const State<>& state) {
  return monitor.check(state.q);
};
constexpr auto certify_cloud = [](auto& monitor, int, const auto&, const State<>& state) {
  return monitor.certify(state.q, state.q + 0.001 * state.v);
};
constexpr auto list_pairs = [](auto& monitor, int, const auto&, const State<>& state) {
  std::array<lw::NearPair<>, 8> pairs;
  return monitor.near_pairs(state.q, 0.3, pairs);
};
constexpr auto steer = [](auto& monitor, int, const auto&, const State<>& state) {
  return monitor.steer(state.q, state.v);
};

// The argument is the number of points.
BENCHMARK_CAPTURE(in_cloud, set_points_and_check, refill)->Arg(2000)->Arg(20'000)->Arg(200'000);
BENCHMARK_CAPTURE(in_cloud, check, check_cloud)->Arg(2000)->Arg(20'000)->Arg(200'000);
BENCHMARK_CAPTURE(in_cloud, certify, certify_cloud)->Arg(20'000);
BENCHMARK_CAPTURE(in_cloud, near_pairs, list_pairs)->Arg(20'000);
BENCHMARK_CAPTURE(in_cloud, steer, steer)->Arg(20'000);

}  // namespace
}  // namespace bench
