// The monitor's calls on the rig, how a check grows with the obstacles, and single distances.
#include <benchmark/benchmark.h>

#include <linkwork/collision/monitor.hpp>
#include <string>

#include "../support/rig_path.hpp"
#include "../support/state.hpp"
#include "tsr/rig.hpp"

namespace bench {
namespace {

namespace lw = linkwork;

/// The tunnel with each obstacle there several times.
lw::Scene crowded_tunnel(long copies) {
  lw::Scene scene = tsr::tunnel();
  for (lw::ObstacleGroup& group : scene.groups) {
    const std::vector<lw::Obstacle> originals = group.obstacles;
    for (long copy = 1; copy < copies; ++copy) {
      for (lw::Obstacle obstacle : originals) {
        obstacle.name.append(" ").append(std::to_string(copy));
        group.obstacles.push_back(obstacle);
      }
    }
  }
  return scene;
}

/// Times `call(monitor, q, the next q)` along the rig's path.
template <class Call>
void on_rig(benchmark::State& timer, Call call) {
  const lw::Monitor monitor(tsr::rig, crowded_tunnel(timer.range(0)));
  const Trajectory path = rig_trajectory();
  int index = 0;
  for ([[maybe_unused]] const auto iteration : timer) {
    const int next = (index + 1) % state_count;
    const auto result = call(monitor, State<>(path, index).q, State<>(path, next).q);
    const void* address = &result;
    benchmark::DoNotOptimize(address);
    index = next;
  }
}

constexpr auto check = [](const auto& monitor, const auto& q, const auto&) {
  return monitor.check(q);
};
constexpr auto certify = [](const auto& monitor, const auto& q, const auto& next) {
  return monitor.certify(q, next);
};
constexpr auto retreat = [](const auto& monitor, const auto& q, const auto& next) {
  return monitor.certify_retreat(q, next);
};
constexpr auto braking = [](const auto& monitor, const auto& q, const auto& next) {
  return monitor.certify_braking(q, (next - q) / 0.02, 0.02, lw::Vector6<>::Ones());
};
constexpr auto gradient = [](const auto& monitor, const auto& q, const auto&) {
  return monitor.gradient(q, {0, monitor.shape_count() - 1});
};

// The argument is the number of copies of each obstacle.
BENCHMARK_CAPTURE(on_rig, check, check)->Arg(1)->Arg(10)->Arg(100);
BENCHMARK_CAPTURE(on_rig, certify, certify)->Arg(1)->Arg(10)->Arg(100);
BENCHMARK_CAPTURE(on_rig, certify_retreat, retreat)->Arg(1);
BENCHMARK_CAPTURE(on_rig, certify_braking, braking)->Arg(1);
BENCHMARK_CAPTURE(on_rig, gradient, gradient)->Arg(1);

void separation(benchmark::State& timer, lw::Shape first, lw::Shape second) {
  for ([[maybe_unused]] const auto iteration : timer) {
    benchmark::DoNotOptimize(first);
    benchmark::DoNotOptimize(second);
    benchmark::DoNotOptimize(lw::separation(first, second));
  }
}

lw::Shape capsule() { return lw::Capsule({2, 1, 0}, {3, 0, 1}, 0.1); }
lw::Shape box(double x) { return lw::Box({x, x, 0}, {0.4, 0.3, 0}, {-0.3, 0.4, 0}, {0, 0, 0.2}); }
lw::Shape cylinder(double x) { return lw::Cylinder({x, x, 0}, {x + 0.3, 1, 0.4 - x}, 0.2); }

/// 64 points that wind round a ball.
lw::Shape convex(double x) {
  Eigen::Matrix3Xd points(3, 64);
  for (int i = 0; i < points.cols(); ++i) {
    const double z = (i - 31.5) / 32, r = std::sqrt(1 - z * z);
    points.col(i) << x + r * std::cos(2.4 * i) / 2, x + r * std::sin(2.4 * i) / 2, z / 2;
  }
  return lw::Convex(points);
}

BENCHMARK_CAPTURE(separation, capsule_capsule, capsule(), lw::Capsule({0, 0, 0}, {1, 1, 1}, 0.2));
BENCHMARK_CAPTURE(separation, capsule_triangle, capsule(),
                  lw::Triangle({0, 0, 0}, {1, 0, 0}, {0, 1, 1}));
BENCHMARK_CAPTURE(separation, capsule_box, capsule(), box(0));
BENCHMARK_CAPTURE(separation, box_box, box(2), box(0));
BENCHMARK_CAPTURE(separation, capsule_cylinder, capsule(), cylinder(0));
BENCHMARK_CAPTURE(separation, cylinder_box, cylinder(2), box(0));
BENCHMARK_CAPTURE(separation, cylinder_cylinder, cylinder(2), cylinder(0));
BENCHMARK_CAPTURE(separation, capsule_convex, capsule(), convex(0));
BENCHMARK_CAPTURE(separation, convex_box, convex(2), box(0));
BENCHMARK_CAPTURE(separation, convex_convex, convex(2), convex(0));

}  // namespace
}  // namespace bench
