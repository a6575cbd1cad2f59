// Meshes that are made in code: making one, single distances, and the monitor's calls.
#include <benchmark/benchmark.h>

#include <linkwork/io/make_mesh.hpp>
#include <string>

#include "../support/suite.hpp"

namespace bench {
namespace {

/// A ring around the z axis, with these radii [m], of 4 n^2 triangles. It is concave.
lw::Mesh ring(double radius, double tube, int n = 16) {
  Eigen::Matrix3Xd vertices(3, 2 * n * n);
  Eigen::Matrix3Xi triangles(3, 4 * n * n);
  const auto at = [n](int i, int j) { return i % (2 * n) * n + j % n; };
  for (int i = 0; i < 2 * n; ++i) {
    for (int j = 0; j < n; ++j) {
      const double along = std::numbers::pi * i / n, around = 2 * std::numbers::pi * j / n;
      const double r = radius + tube * std::cos(around);
      vertices.col(at(i, j)) << r * std::cos(along), r * std::sin(along), tube * std::sin(around);
      triangles.col(2 * at(i, j)) << at(i, j), at(i + 1, j), at(i + 1, j + 1);
      triangles.col(2 * at(i, j) + 1) << at(i, j), at(i + 1, j + 1), at(i, j + 1);
    }
  }
  return lw::make_mesh(vertices, triangles);
}

void make_ring(benchmark::State& timer) {
  const auto n = static_cast<int>(timer.range(0));
  for ([[maybe_unused]] const auto iteration : timer)
    timer.counters["pieces"] = ring(0.1, 0.03, n).piece_count();
  timer.counters["triangles"] = 4 * n * n;
}

BENCHMARK(make_ring)->Arg(16)->Arg(50)->Arg(160)->Unit(benchmark::kMillisecond);

/// The other shape passes through the ring's hole, so the ring's hull does not decide.
void ring_separation(benchmark::State& timer, lw::Shape (*make_other)()) {
  const lw::Shape first = ring(0.1, 0.03), second = make_other();
  for ([[maybe_unused]] const auto iteration : timer) {
    keep_alive(&first);
    keep_alive(&second);
    benchmark::DoNotOptimize(lw::separation(first, second));
  }
}

lw::Shape rod() { return lw::Capsule({0.02, 0, -0.2}, {0.03, 0.01, 0.2}, 0.02); }
lw::Shape bar() { return lw::Box({0.02, 0.01, 0}, {0.02, 0, 0}, {0, 0.02, 0}, {0, 0, 0.2}); }
lw::Shape next_ring() {
  const lw::Isometry<> X =
      Eigen::Translation3d(0.12, 0, 0) * Eigen::AngleAxisd(1.4, lw::Vector3<>::UnitX());
  return X * ring(0.1, 0.03);
}

BENCHMARK_CAPTURE(ring_separation, capsule, rod);
BENCHMARK_CAPTURE(ring_separation, box, bar);
BENCHMARK_CAPTURE(ring_separation, mesh, next_ring);

/// Times `call(monitor, state)` for a UR5 with a ring on each link, under a larger ring.
template <class Call>
void with_rings(benchmark::State& timer, Call call) {
  const auto ur5 = run_time_subject("UR5", robots::ur5);
  const lw::Isometry<> X_WR(Eigen::Translation3d(0, 0, 1.15));
  lw::Scene scene{.groups = {{"cell", 0.02, {{"hoop", X_WR * ring(0.4, 0.05)}}}}};
  const lw::Mesh collar = ring(0.05, 0.02);
  for (int joint = 0; joint < ur5->model.dof(); ++joint)
    scene.moving.push_back({std::to_string(joint), ur5->model.joint_link(joint), collar});
  const lw::Monitor monitor(ur5->model, scene);
  time_states(timer, *ur5, [&](const State<>& state) { return call(monitor, state); });
}

constexpr auto check_state = [](const auto& monitor, const State<>& state) {
  return monitor.check(state.q);
};
constexpr auto certify_step = [](const auto& monitor, const State<>& state) {
  return monitor.certify(state.q, state.q + 0.001 * state.v);
};

BENCHMARK_CAPTURE(with_rings, check, check_state);
BENCHMARK_CAPTURE(with_rings, certify, certify_step);

}  // namespace
}  // namespace bench
