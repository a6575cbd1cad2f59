// The rig's distances with coal, and whole cycles with Pinocchio and coal together.

#include "pinocchio_model.hpp"

// The header above must come first.
#include <pinocchio/algorithm/crba.hpp>
#include <pinocchio/algorithm/frames.hpp>
#include <pinocchio/algorithm/kinematics.hpp>
#include <pinocchio/algorithm/rnea.hpp>

#include "coal_scene.hpp"

namespace bench {
namespace {

struct Cell : Workspace {
  explicit Cell(const Robot& source)
      : Workspace(source), robot(source), scene(source), poses(source.moving.size()) {}

  /// The moving shapes, where the last of Pinocchio's calls left their joints.
  CoalScene::Poses place_shapes() {
    for (std::size_t i = 0; i < poses.size(); ++i) {
      const pin::SE3& X = data.oMi[robot.moving[i].owner + 1];
      poses[i] = coal::Transform3s(X.rotation(), X.translation()) * scene.mounting(i);
    }
    return poses;
  }

  const Robot& robot;
  CoalScene scene;
  std::vector<coal::Transform3s> poses;
};

/// The shapes are placed beforehand, so coal is not charged for kinematics.
Sweep rig_distances(const Robot& rig) {
  const auto cell = std::make_shared<Cell>(rig);
  std::vector<std::vector<coal::Transform3s>> states;
  for (int index = 0; index < state_count; ++index) {
    pin::forwardKinematics(cell->model, cell->data, State<>(rig.path, index).q);
    cell->place_shapes();
    states.push_back(cell->poses);
  }
  return sweep_of([cell, states](Eigen::Index index, Sink& sink) {
    sink(cell->scene.all_distances(states[index]));
  });
}

Sweep rig_cycle(const Robot& rig) {
  return sweep_over(rig.path, [cell = std::make_shared<Cell>(rig)](const State<>& s, Sink& sink) {
    pin::forwardKinematics(cell->model, cell->data, s.q);
    const Nearest nearest = cell->scene.nearest(cell->place_shapes());
    sink(nearest.distances, nearest.points);
  });
}

/// A mimic joint has one leader and the elbow has two, so Pinocchio gets the open tree of eight
/// joints, and the coupling G is applied in fixed sizes. In the world convention, crba also leaves
/// the joints' poses and Jacobians, so nothing is computed twice for them.
Sweep arm_cycle(const Robot& arm) {
  using Joints = Eigen::Matrix<double, 8, 1>;
  using Square = Eigen::Matrix<double, 6, 6>;
  const Eigen::Matrix<double, 8, 6> G =
      Eigen::Matrix<double, 8, 6, Eigen::RowMajor>(arm.coupling.data());
  return sweep_over<6>(arm.path, [G, w = std::make_shared<Cell>(arm)](const auto& s, Sink& sink) {
    const Joints q = G.lazyProduct(s.q), v = G.lazyProduct(s.v), a = G.lazyProduct(s.a);
    const Eigen::Map<const Eigen::Matrix<double, 8, 8>> upper(
        pin::crba(w->model, w->data, q, pin::Convention::WORLD).data());
    const Eigen::Matrix<double, 8, 8> full = upper.selfadjointView<Eigen::Upper>();
    const Square M = G.transpose().lazyProduct(full.lazyProduct(G).eval());

    // This also sets the frame's pose.
    pin::getFrameJacobian(w->model, w->data, w->tool, pin::LOCAL_WORLD_ALIGNED, w->jacobian);
    const Square J = w->jacobian.leftCols<8>().lazyProduct(G);
    const pin::SE3& X = w->data.oMf[w->tool];

    Eigen::Matrix<double, 6, 1> tau =
        G.transpose().lazyProduct(pin::rnea(w->model, w->data, q, v, a).head<8>());
    for (const auto& [coordinate, rate, free_position] : w->robot.springs) {
      tau[coordinate] -= rate * std::max(free_position - s.q[coordinate], 0.0);
    }

    const Nearest nearest = w->scene.nearest(w->place_shapes());
    sink(X.rotation(), X.translation(), J, M, tau, nearest.distances, nearest.points);
  });
}

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  using namespace bench;
  const auto add = [&](const char* call, const char* robot, const char* library, const char* form,
                       auto make_sweep) {
    contest.contenders.push_back({.entry = {call},
                                  .robot = robot,
                                  .library = library,
                                  .form = form,
                                  .tolerance = coal::GJK_DEFAULT_TOLERANCE,
                                  .sweep = make_sweep(contest.robot(robot))});
  };
  const char* const both = "Pinocchio " PINOCCHIO_VERSION " and coal " COAL_VERSION;
  add("91 distances", "rig", "coal " COAL_VERSION, "ShapeShapeDistance", rig_distances);
  add("whole cycle", "6-axis arm", both, "crba, rnea, ShapeShapeDistance", arm_cycle);
  add("whole cycle", "rig", both, "forwardKinematics, ShapeShapeDistance", rig_cycle);
}
