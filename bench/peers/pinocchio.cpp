// Pinocchio's side of the comparison. Where it has several ways to one result, each is entered
// and the table shows the fastest.

// Pinocchio requires its forward header to come before any of Boost's.
#include <pinocchio/fwd.hpp>

#include <cmath>
#include <memory>
#include <numbers>
#include <pinocchio/algorithm/aba.hpp>
#include <pinocchio/algorithm/crba.hpp>
#include <pinocchio/algorithm/frames.hpp>
#include <pinocchio/algorithm/jacobian.hpp>
#include <pinocchio/algorithm/kinematics.hpp>
#include <pinocchio/algorithm/rnea-derivatives.hpp>
#include <pinocchio/algorithm/rnea.hpp>
#include <string>

#include "../comparison/sweep.hpp"

namespace bench {
namespace {

namespace pin = pinocchio;

/// A screw about a coordinate axis. Right angles are exact, as they are in linkwork.
pin::SE3 screw(const Eigen::Vector3d& axis, double angle, double advance) {
  Eigen::Matrix3d rotation = Eigen::AngleAxisd(angle, axis).toRotationMatrix();
  if (std::remainder(angle, std::numbers::pi / 2) == 0) rotation = rotation.array().round();
  return {rotation, Eigen::Vector3d(advance * axis)};
}

pin::Inertia inertia_of(const Link& link) {
  const auto [xx, yy, zz, xy, xz, yz] = link.inertia;
  const Eigen::Matrix3d tensor{{xx, xy, xz}, {xy, yy, yz}, {xz, yz, zz}};
  return {link.mass, Eigen::Vector3d(link.com.data()), tensor};
}

/// Every joint is about or along z, for which Pinocchio has specialised code.
pin::Model model_of(const Robot& robot) {
  pin::Model model;
  model.gravity.linear() = Eigen::Vector3d(0, 0, -9.81);
  pin::JointIndex joint = 0;
  pin::SE3 link_in_joint = pin::SE3::Identity();
  for (const Link& link : robot.links) {
    const pin::SE3 along_x = screw(Eigen::Vector3d::UnitX(), link.alpha, link.a);
    const pin::SE3 along_z = screw(Eigen::Vector3d::UnitZ(), link.theta, link.d);
    const pin::SE3 placement = robot.modified_dh ? along_x * along_z : link_in_joint;
    if (!robot.modified_dh) link_in_joint = along_z * along_x;

    const pin::JointModel type = link.prismatic ? pin::JointModel(pin::JointModelPZ())
                                                : pin::JointModel(pin::JointModelRZ());
    joint = model.addJoint(joint, type, placement, "joint" + std::to_string(joint + 1));
    model.appendBodyToJoint(joint, inertia_of(link), link_in_joint);
  }
  model.addFrame(pin::Frame("tool", joint, link_in_joint, pin::OP_FRAME));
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

void pose(Workspace& w, const State<>& s, Sink& sink) {
  pin::forwardKinematics(w.model, w.data, s.q);
  const pin::SE3& X = pin::updateFramePlacement(w.model, w.data, w.tool);
  sink(X.rotation(), X.translation());
}

void jacobian_direct(Workspace& w, const State<>& s, Sink& sink) {
  pin::computeFrameJacobian(w.model, w.data, s.q, w.tool, pin::LOCAL_WORLD_ALIGNED, w.jacobian);
  sink(w.jacobian);
}

void jacobian_from_joints(Workspace& w, const State<>& s, Sink& sink) {
  pin::computeJointJacobians(w.model, w.data, s.q);
  pin::getFrameJacobian(w.model, w.data, w.tool, pin::LOCAL_WORLD_ALIGNED, w.jacobian);
  sink(w.jacobian);
}

void gravity_torque(Workspace& w, const State<>& s, Sink& sink) {
  sink(pin::computeGeneralizedGravity(w.model, w.data, s.q));
}

void inverse_dynamics(Workspace& w, const State<>& s, Sink& sink) {
  sink(pin::rnea(w.model, w.data, s.q, s.v, s.a));
}

/// Pinocchio fills the upper triangle only, and is not charged for the other.
template <pin::Convention convention>
void mass_matrix(Workspace& w, const State<>& s, Sink& sink) {
  const auto& M = pin::crba(w.model, w.data, s.q, convention);
  if (sink.recording()) {
    sink(Eigen::MatrixXd(M.template selfadjointView<Eigen::Upper>()));
  } else {
    sink(M);
  }
}

void coriolis_matrix(Workspace& w, const State<>& s, Sink& sink) {
  sink(pin::computeCoriolisMatrix(w.model, w.data, s.q, s.v));
}

template <pin::Convention convention>
void forward_dynamics(Workspace& w, const State<>& s, Sink& sink) {
  sink(pin::aba(w.model, w.data, s.q, s.v, s.tau, convention));
}

void derivatives(Workspace& w, const State<>& s, Sink& sink) {
  pin::computeRNEADerivatives(w.model, w.data, s.q, s.v, s.a);
  sink(w.data.dtau_dq, w.data.dtau_dv);
}

template <auto function>
void enter(Contest& contest, const char* call, const char* form) {
  for (const Robot& robot : contest.robots) {
    const auto workspace = std::make_shared<Workspace>(robot);
    const auto step = [workspace](const State<>& s, Sink& sink) { function(*workspace, s, sink); };
    contest.contenders.push_back({.call = call,
                                  .robot = robot.name,
                                  .library = "Pinocchio " PINOCCHIO_VERSION,
                                  .form = form,
                                  .sweep = sweep_over(robot.path, step)});
  }
}

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  using namespace bench;
  using enum pinocchio::Convention;
  enter<pose>(contest, "pose", "forwardKinematics");
  enter<jacobian_direct>(contest, "Jacobian", "computeFrameJacobian");
  enter<jacobian_from_joints>(contest, "Jacobian", "computeJointJacobians");
  enter<gravity_torque>(contest, "gravity torque", "computeGeneralizedGravity");
  enter<inverse_dynamics>(contest, "inverse dynamics", "rnea");
  enter<mass_matrix<LOCAL>>(contest, "mass matrix", "crba, LOCAL");
  enter<mass_matrix<WORLD>>(contest, "mass matrix", "crba, WORLD");
  enter<coriolis_matrix>(contest, "Coriolis matrix", "computeCoriolisMatrix");
  enter<forward_dynamics<LOCAL>>(contest, "forward dynamics", "aba, LOCAL");
  enter<forward_dynamics<WORLD>>(contest, "forward dynamics", "aba, WORLD");
  enter<derivatives>(contest, "inverse-dynamics derivatives", "computeRNEADerivatives");
}
