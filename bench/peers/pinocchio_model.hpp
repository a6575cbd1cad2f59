// Builds Pinocchio's model of a robot, and enters calls on it in the contest.
#pragma once

// Pinocchio requires its forward header to come before any of Boost's.
#include <pinocchio/fwd.hpp>

#include <memory>
#include <pinocchio/multibody/data.hpp>
#include <pinocchio/multibody/model.hpp>
#include <string>

#include "../comparison/sweep.hpp"

namespace bench {

namespace pin = pinocchio;

inline pin::SE3 to_pinocchio(const Pose& pose) {
  return {Eigen::Matrix3d(pose.rotation.data()), Eigen::Vector3d(pose.position.data())};
}

inline pin::Inertia inertia_of(const Link& link) {
  const auto [xx, yy, zz, xy, xz, yz] = link.inertia;
  const Eigen::Matrix3d tensor{{xx, xy, xz}, {xy, yy, yz}, {xz, yz, zz}};
  return {link.mass, Eigen::Vector3d(link.com.data()), tensor};
}

/// Every joint is about or along z, for which Pinocchio has specialised code. Its joint 0 is the
/// world, so link i is joint i + 1.
inline pin::Model model_of(const Robot& robot) {
  pin::Model model;
  model.gravity.linear() = Eigen::Vector3d(0, 0, -9.81);
  for (const Link& link : robot.links) {
    const pin::JointModel type = link.prismatic ? pin::JointModel(pin::JointModelPZ())
                                                : pin::JointModel(pin::JointModelRZ());
    const pin::JointIndex joint = model.addJoint(link.parent + 1, type, to_pinocchio(link.joint),
                                                 "joint" + std::to_string(model.njoints));
    model.appendBodyToJoint(joint, inertia_of(link), to_pinocchio(link.frame));
  }
  model.addFrame(pin::Frame("tool", robot.tool_link + 1, to_pinocchio(robot.tool), pin::OP_FRAME));
  return model;
}

/// A robot with all the storage that its calls need, allocated before the timing.
struct Workspace {
  explicit Workspace(const Robot& robot)
      : model(model_of(robot)),
        data(model),
        tool(model.getFrameId("tool")),
        jacobian(pin::Data::Matrix6x::Zero(6, model.nv)) {}

  pin::Model model;
  pin::Data data;
  pin::FrameIndex tool;
  pin::Data::Matrix6x jacobian;
};

/// Enters `function(workspace, state, sink)` for each robot without couplings.
template <auto function>
void enter(Contest& contest, const char* call, const char* form) {
  for (const Robot& robot : contest.robots) {
    if (!robot.coupling.empty()) continue;
    const auto workspace = std::make_shared<Workspace>(robot);
    const auto step = [workspace](const State<>& s, Sink& sink) { function(*workspace, s, sink); };
    contest.contenders.push_back({.entry = {call},
                                  .robot = robot.name,
                                  .library = "Pinocchio " PINOCCHIO_VERSION,
                                  .form = form,
                                  .sweep = sweep_over(robot.path, step)});
  }
}

}  // namespace bench
