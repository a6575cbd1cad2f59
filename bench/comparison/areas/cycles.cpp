// Whole control cycles, through the public interface alone.
#include <linkwork/actuation/springs.hpp>
#include <linkwork/collision/monitor.hpp>
#include <linkwork/dynamics/cycle_terms.hpp>
#include <linkwork/model/static.hpp>

#include "../arm_cell.hpp"
#include "../nearest.hpp"
#include "../sweep.hpp"
#include "tsr/rig.hpp"

namespace bench {
namespace {

namespace lw = linkwork;

Nearest nearest_of(const lw::Clearance& clearance) {
  Nearest nearest;
  for (int group = 0; group < group_count; ++group) {
    const lw::Proximity& pair = clearance.groups()[static_cast<std::size_t>(group)];
    nearest.distances[group] = pair.distance;
    nearest.points.col(group) << pair.on_moving, pair.on_other;
  }
  return nearest;
}

/// The flange's pose and Jacobian, M, the motors' torques net of the springs, and the clearance.
template <int N, class Model>
Sweep arm_cycle(const Model& arm, const Trajectory& path) {
  const auto step = [arm, flange = arm.frame("flange"), springs = lw::Springs(arm, arm_springs()),
                     monitor = lw::Monitor(arm, arm_cell())](const State<N>& s, Sink& sink) {
    const auto [X, J, M, bias] = lw::cycle_terms(arm, s.q, s.v, flange);
    const decltype(bias) tau = M.lazyProduct(s.a) + bias - lw::spring_torque(arm, s.q, springs);
    const Nearest nearest = nearest_of(monitor.check(s.q));
    sink(X.linear(), X.translation(), J, M, tau, nearest.distances, nearest.points);
  };
  return sweep_over<N>(path, step);
}

/// A monitor keeps its own model, so it has no Static form.
Sweep rig_cycle(const Trajectory& path) {
  const auto step = [monitor = lw::Monitor(tsr::rig, tsr::tunnel())](const auto& s, Sink& sink) {
    const Nearest nearest = nearest_of(monitor.check(s.q));
    sink(nearest.distances, nearest.points);
  };
  return sweep_over(path, step);
}

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  using namespace bench;
  const Entry entry{.call = "whole cycle", .kind = Kind::cycle};
  const Robot &arm = contest.robot("6-axis arm"), &rig = contest.robot("rig");
  contest.add_ours(entry, arm.name, "Model<>",
                   arm_cycle<lw::Dynamic>(lw::Model<>(bare_arm), arm.path));
  contest.add_ours(entry, arm.name, "Static", arm_cycle<6>(lw::Static<bare_arm>{}, arm.path));
  contest.add_ours(entry, rig.name, "Model<>", rig_cycle(rig.path));
}
