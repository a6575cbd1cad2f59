// Hands the peers the same tables, scenes and motions that linkwork is given.
#include <linkwork/geometry/transform.hpp>
#include <span>

#include "../support/chain.hpp"
#include "../support/rig_path.hpp"
#include "arm_cell.hpp"
#include "driver.hpp"
#include "robots/panda.hpp"
#include "robots/puma560.hpp"
#include "robots/ur5.hpp"
#include "tsr/rig.hpp"

namespace bench {
namespace {

namespace lw = linkwork;
using lw::deg;

Triple describe(const lw::Vector3<>& v) { return {v.x(), v.y(), v.z()}; }

Pose describe(const lw::Placement& placement) {
  const lw::Isometry<> X = placement.isometry();
  Pose pose{.position = describe(X.translation())};
  Eigen::Matrix3d::Map(pose.rotation.data()) = X.linear();
  return pose;
}

Shape describe(const lw::Sphere<>& s) {
  return {Shape::Kind::sphere, {describe(s.centre)}, s.radius};
}
Shape describe(const lw::Capsule<>& s) {
  return {Shape::Kind::capsule, {describe(s.a), describe(s.b)}, s.radius};
}
Shape describe(const lw::Triangle<>& s) {
  return {Shape::Kind::triangle, {describe(s.a), describe(s.b), describe(s.c)}};
}
Shape describe(const lw::Rectangle<>& s) {
  return {Shape::Kind::box, {describe(s.centre), describe(s.u), describe(s.v), {}}};
}
Shape describe(const lw::Box<>& s) {
  return {Shape::Kind::box, {describe(s.centre), describe(s.u), describe(s.v), describe(s.w)}};
}
Shape describe(const lw::HalfSpace<>& s) {
  return {Shape::Kind::half_space, {describe(s.normal)}, s.offset};
}
Shape describe(const auto&) {
  throw std::invalid_argument("the peers' scenes have no such kind of shape");
}

Shape describe(const lw::Shape& any, int owner) {
  Shape shape = std::visit([](const auto& kind) { return describe(kind); }, any);
  shape.owner = owner;
  return shape;
}

/// Turns DH rows into a Robot.
class Describer {
 public:
  Describer(const char* name, lw::Dh convention, std::span<const lw::DhRow> rows,
            const lw::DhOptions& options = {})
      : convention_(convention), base_(options.base) {
    robot.name = name;
    for (const lw::DhRow& row : rows) add_link(last_link(), row);
    robot.tool_link = last_link();
    robot.tool = describe(frames_.back() * options.tool);
    robot.path = smooth_trajectory(static_cast<int>(rows.size()));
  }

  void add_link(int parent, const lw::DhRow& row) {
    const lw::Placement turn = lw::rotation_z(row.theta), lift = lw::translation({0, 0, row.d});
    const lw::Placement twist = lw::rotation_x(row.alpha) * lw::translation({row.a, 0, 0});
    const bool modified = convention_ == lw::Dh::modified;
    const lw::Placement joint = frame_of(parent) * (modified ? twist * turn * lift : turn);
    frames_.push_back(modified ? lw::Placement() : lift * twist);
    const lw::Inertia& I = row.body.inertia;
    robot.links.push_back({.parent = parent,
                           .prismatic = row.type == lw::JointType::prismatic,
                           .joint = describe(joint),
                           .frame = describe(frames_.back()),
                           .mass = row.body.mass,
                           .com = describe(row.body.com.vector()),
                           .inertia = {I.xx, I.yy, I.zz, I.xy, I.xz, I.yz}});
  }

  /// `link_of(frame)` gives the link whose DH frame that is.
  void add_scene(const lw::Scene& scene, const auto& link_of) {
    for (const lw::MovingShape& moving : scene.moving) {
      const int link = link_of(moving.frame);
      robot.moving.push_back(describe(frame_of(link).isometry() * moving.shape, link));
    }
    int number = 0;
    for (const lw::ObstacleGroup& group : scene.groups) {
      for (const lw::Obstacle& obstacle : group.obstacles) {
        robot.obstacles.push_back(describe(obstacle.shape, number));
      }
      ++number;
    }
  }

  Robot robot;

 private:
  int last_link() const { return static_cast<int>(frames_.size()) - 1; }
  const lw::Placement& frame_of(int link) const {
    return link < 0 ? base_ : frames_[static_cast<std::size_t>(link)];
  }

  lw::Dh convention_;
  lw::Placement base_;
  std::vector<lw::Placement> frames_;  // Each link's DH frame in its J.
};

/// It has no masses of its own, and forward dynamics needs some.
Robot puma560() {
  auto rows = robots::puma560_rows;
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i].body = robots::ur5_rows[i].body;
  return Describer("PUMA 560", lw::Dh::standard, rows).robot;
}

Robot rig() {
  Describer rig("rig", lw::Dh::standard, tsr::rig_rows, tsr::rig_mounting);
  rig.add_scene(tsr::tunnel(), [](lw::Frame frame) { return frame.index() - 1; });
  rig.robot.path = rig_trajectory();
  return rig.robot;
}

/// A model does not give its rows back, so they are repeated here. The check of agreement fails if
/// they differ from the example's.
Robot arm() {
  const auto row = [](double a, double alpha, double d, double theta, const lw::Body& body) {
    return lw::DhRow{.a = a, .alpha = deg(alpha), .d = d, .theta = deg(theta), .body = body};
  };
  const std::array rows{
      row(0.0415, 90, 0.223, 90, {15.943, {-0.0415, -0.1115, 0}, {0.2029, 0.2737, 0.2029}}),
      row(0.238, 0, 0, 90, {2.1, {-0.119, 0, 0}, {0.001, 0.0104, 0.0104}}),
      row(0.04, 90, 0, 0, {4.1, {-0.04, 0, -0.0625}, {0.0079, 0.0079, 0.0051}}),
      row(0, -90, 0.30491, 0, {2.63, {0, 0.24754, 0}, {0.02, 0.0074, 0.02}}),
      row(0, 90, 0, 0, {2.75, {0, 0, 0.07815}, {0.0095, 0.0095, 0.0078}}),
      row(0, 0, 0.18659, 0, {0.5, {0, 0, -0.01}, {0.00033, 0.00033, 0.00063}})};
  Describer arm("6-axis arm", lw::Dh::standard, rows);
  arm.add_link(0, row(0.125, 0, 0, 180, {0.427, {-0.0625, 0, 0}, {5e-5, 58e-5, 58e-5}}));
  arm.add_link(6, row(0.238, 0, 0, -90, {0.643, {-0.119, 0, 0}, {5e-5, 306e-5, 306e-5}}));
  arm.robot.coupling = {1, 0,  0,  0, 0, 0,   // turret
                        0, 1,  0,  0, 0, 0,   // shoulder
                        0, -1, 1,  0, 0, 0,   // elbow
                        0, 0,  0,  1, 0, 0,   // roll
                        0, 0,  0,  0, 1, 0,   // pitch
                        0, 0,  0,  0, 0, 1,   // flange
                        0, 0,  1,  0, 0, 0,   // crank
                        0, 1,  -1, 0, 0, 0};  // rod
  for (const lw::Spring& spring : arm_springs()) {
    arm.robot.springs.push_back({spring.coordinate, spring.rate, spring.free_position});
  }
  arm.add_scene(arm_cell(),
                [](lw::Frame frame) { return bare_arm.joint(bare_arm.frame_name(frame)); });
  arm.robot.path = arm_trajectory();
  return arm.robot;
}

}  // namespace

std::vector<Robot> describe_robots() {
  return {Describer("UR5", lw::Dh::standard, robots::ur5_rows).robot,
          Describer("Panda", lw::Dh::modified, robots::panda_rows).robot,
          Describer("chain30", lw::Dh::standard, chain_rows(30)).robot,
          puma560(),
          arm(),
          rig()};
}

}  // namespace bench
