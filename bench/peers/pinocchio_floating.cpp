// Pinocchio's side of the comparison on floating robots. It is not charged for changing states and
// results between its convention and linkwork's.

// Pinocchio requires its forward header to come before any of Boost's.
#include <pinocchio/fwd.hpp>

#include <memory>
#include <pinocchio/algorithm/aba.hpp>
#include <pinocchio/algorithm/centroidal.hpp>
#include <pinocchio/algorithm/compute-all-terms.hpp>
#include <pinocchio/algorithm/constrained-dynamics.hpp>
#include <pinocchio/algorithm/contact-dynamics.hpp>
#include <pinocchio/algorithm/crba.hpp>
#include <pinocchio/algorithm/frames.hpp>
#include <pinocchio/algorithm/impulse-dynamics.hpp>
#include <pinocchio/algorithm/pv.hpp>
#include <pinocchio/algorithm/rnea-derivatives.hpp>
#include <pinocchio/algorithm/rnea.hpp>
#include <pinocchio/parsers/urdf.hpp>

#include "../comparison/floating_states.hpp"
#include "../comparison/sweep.hpp"
#include "pinocchio_poses.hpp"

namespace bench {
namespace {

namespace pin = pinocchio;
using Eigen::Index, Eigen::MatrixXd, Eigen::VectorXd;
using enum pin::Convention;

/// A model, its storage and the robot's trajectory in the model's terms.
struct Workspace : FloatingStates {
  explicit Workspace(const RobotFile& file) : FloatingStates(file), robot(&file) {
    pin::urdf::buildModel(file.file, pin::JointModelFreeFlyer(), model);
    model.gravity.linear() = Eigen::Vector3d(0, 0, -9.81);
    data = pin::Data(model);
    for (const std::string& foot : file.feet) {
      const pin::Frame& frame =
          model.frames[frames.emplace_back(model.getFrameId(foot, pin::BODY))];
      feet.emplace_back(file.has_flat_feet ? pin::CONTACT_6D : pin::CONTACT_3D, model,
                        frame.parentJoint, frame.placement, pin::LOCAL);
      feet_data.emplace_back(feet.back());
    }
    pin::initConstraintDynamics(model, data, feet);
    J.setZero(feet[0].size() * std::ssize(feet), model.nv);
    J_foot.setZero(6, model.nv);
    bias.setZero(J.rows());

    order = MatrixXd::Zero(model.nv, model.nv);
    for (Index k = 6; const std::string& name : file.coordinates)
      order(model.idx_vs[model.getJointId(name)], k++) = 1;
    q.bottomRows(model.nv - 6) = (order * q.bottomRows(model.nv)).bottomRows(model.nv - 6).eval();
    v_held = v;
    for (Index i = 0; i < state_count; ++i) {
      v.col(i) = T(i) * v.col(i);
      a.col(i) = T(i) * a.col(i) - turning(v.col(i));
      tau.col(i) = T(i) * tau.col(i);
      v_held.col(i) =
          pin::impulseDynamics(model, data, q.col(i), v.col(i), feet, feet_data, 0.0, exact);
    }
  }

  /// Takes linkwork's velocities and torques to Pinocchio's.
  [[nodiscard]] MatrixXd T(Index i) const {
    MatrixXd change = order;
    change.block<3, 3>(0, 0) = change.block<3, 3>(3, 3) =
        Eigen::Quaterniond(&q(3, i)).toRotationMatrix().transpose();
    return change;
  }

  /// What an acceleration in the root's own axes lacks.
  [[nodiscard]] static VectorXd turning(const VectorXd& rates) {
    VectorXd term = VectorXd::Zero(rates.size());
    term.head<3>() = rates.segment<3>(3).cross(rates.head<3>());
    return term;
  }

  void give(Index i, const VectorXd& vector, Sink& sink) const {
    sink.recording() ? sink(VectorXd(T(i).transpose() * vector)) : sink(vector);
  }

  void give_acceleration(Index i, const MatrixXd& rates, const VectorXd& change, Sink& sink) const {
    sink.recording() ? give(i, change + turning(rates.col(i)), sink) : sink(change);
  }

  /// After the joints' Jacobians have been computed.
  void stack_jacobians() {
    for (Index row = 0; const pin::FrameIndex frame : frames) {
      J_foot.setZero();
      pin::getFrameJacobian(model, data, frame, pin::LOCAL, J_foot);
      J.middleRows(row, feet[0].size()) = J_foot.topRows(feet[0].size());
      row += feet[0].size();
    }
  }

  const RobotFile* robot;
  pin::Model model;
  pin::Data data;
  std::vector<pin::FrameIndex> frames;
  PINOCCHIO_STD_VECTOR_WITH_EIGEN_ALLOCATOR(pin::RigidConstraintModel) feet;
  PINOCCHIO_STD_VECTOR_WITH_EIGEN_ALLOCATOR(pin::RigidConstraintData) feet_data;
  pin::ProximalSettings exact{1e-12, 0, 1};
  MatrixXd order, v_held, J;
  pin::Data::Matrix6x J_foot;
  VectorXd bias;
};

void gravity_torque(Workspace& w, Index i, Sink& sink) {
  w.give(i, pin::computeGeneralizedGravity(w.model, w.data, w.q.col(i)), sink);
}

void inverse_dynamics(Workspace& w, Index i, Sink& sink) {
  w.give(i, pin::rnea(w.model, w.data, w.q.col(i), w.v.col(i), w.a.col(i)), sink);
}

template <pin::Convention convention>
void mass_matrix(Workspace& w, Index i, Sink& sink) {
  const auto& M = pin::crba(w.model, w.data, w.q.col(i), convention);
  if (!sink.recording()) return sink(M);
  sink(
      MatrixXd(w.T(i).transpose() * MatrixXd(M.template selfadjointView<Eigen::Upper>()) * w.T(i)));
}

template <pin::Convention convention>
void forward_dynamics(Workspace& w, Index i, Sink& sink) {
  w.give_acceleration(
      i, w.v, pin::aba(w.model, w.data, w.q.col(i), w.v.col(i), w.tau.col(i), convention), sink);
}

void derivatives(Workspace& w, Index i, Sink& sink) {
  pin::computeRNEADerivatives(w.model, w.data, w.q.col(i), w.v.col(i), w.a.col(i));
  if (!sink.recording()) return sink(w.data.dtau_dq, w.data.dtau_dv);
  const MatrixXd joints = w.order.rightCols(w.model.nv - 6);
  sink(MatrixXd(joints.transpose() * w.data.dtau_dq * joints),
       MatrixXd(joints.transpose() * w.data.dtau_dv * joints));
}

void centroidal(Workspace& w, Index i, Sink& sink) {
  const auto& A = pin::ccrba(w.model, w.data, w.q.col(i), w.v.col(i));
  sink.recording() ? sink(MatrixXd(A * w.T(i))) : sink(A);
}

void centroidal_map(Workspace& w, Index i, Sink& sink) {
  const auto& A = pin::computeCentroidalMap(w.model, w.data, w.q.col(i));
  sink.recording() ? sink(MatrixXd(A * w.T(i))) : sink(A);
}

void constrained(Workspace& w, Index i, Sink& sink) {
  w.give_acceleration(i, w.v_held,
                      pin::constraintDynamics(w.model, w.data, w.q.col(i), w.v_held.col(i),
                                              w.tau.col(i), w.feet, w.feet_data, w.exact),
                      sink);
}

void constrained_by_recursion(Workspace& w, Index i, Sink& sink) {
  w.give_acceleration(i, w.v_held,
                      pin::pv(w.model, w.data, w.q.col(i), w.v_held.col(i), w.tau.col(i), w.feet,
                              w.feet_data, w.exact),
                      sink);
}

void constrained_by_jacobian(Workspace& w, Index i, Sink& sink) {
  pin::computeAllTerms(w.model, w.data, w.q.col(i), w.v_held.col(i));
  w.stack_jacobians();
  const Index size = w.feet[0].size();
  for (Index row = 0; const pin::FrameIndex frame : w.frames) {
    w.bias.segment(row, size) =
        pin::getFrameClassicalAcceleration(w.model, w.data, frame).toVector().head(size);
    row += size;
  }
  w.give_acceleration(i, w.v_held, pin::forwardDynamics(w.model, w.data, w.tau.col(i), w.J, w.bias),
                      sink);
}

void impact(Workspace& w, Index i, Sink& sink) {
  w.give(i,
         pin::impulseDynamics(w.model, w.data, w.q.col(i), w.v.col(i), w.feet, w.feet_data, 0.0,
                              w.exact),
         sink);
}

void impact_by_jacobian(Workspace& w, Index i, Sink& sink) {
  pin::computeJointJacobians(w.model, w.data, w.q.col(i));
  w.stack_jacobians();
  w.give(i, pin::impulseDynamics(w.model, w.data, w.q.col(i), w.v.col(i), w.J), sink);
}

/// Enters `function(workspace, index, sink)` with a workspace of its own, and returns that.
template <auto function>
Workspace& enter(Contest& contest, const RobotFile& robot, const char* call, const char* form) {
  const auto w = std::make_shared<Workspace>(robot);
  contest.contenders.push_back(
      {.entry = *robot.entry(call),
       .robot = robot.name,
       .library = "Pinocchio " PINOCCHIO_VERSION,
       .form = form,
       .tolerance = 1e-8,
       .sweep = sweep_of([w](Index i, Sink& sink) { function(*w, i, sink); })});
  return *w;
}

void enter_robot(Contest& contest, const RobotFile& robot) {
  enter<poses<Workspace>>(contest, robot, "`poses`", "forwardKinematics");
  enter<gravity_torque>(contest, robot, "Gravity", "computeGeneralizedGravity");
  enter<inverse_dynamics>(contest, robot, "Inverse", "rnea");
  enter<mass_matrix<LOCAL>>(contest, robot, "M", "crba, LOCAL");
  enter<mass_matrix<WORLD>>(contest, robot, "M", "crba, WORLD");
  enter<forward_dynamics<LOCAL>>(contest, robot, "Forward", "aba, LOCAL");
  enter<forward_dynamics<WORLD>>(contest, robot, "Forward", "aba, WORLD");
  enter<derivatives>(contest, robot, "Derivatives", "computeRNEADerivatives");
  enter<centroidal>(contest, robot, "Centroidal", "ccrba");
  enter<centroidal_map>(contest, robot, "Centroidal", "computeCentroidalMap");
  enter<constrained>(contest, robot, "Constrained", "constraintDynamics");
  enter<constrained_by_jacobian>(contest, robot, "Constrained", "forwardDynamics");
  Workspace& w = enter<constrained_by_recursion>(contest, robot, "Constrained", "pv");
  pin::initPvSolver(w.model, w.data, w.feet);
  enter<impact>(contest, robot, "Impact", "impulseDynamics");
  enter<impact_by_jacobian>(contest, robot, "Impact", "impulseDynamics with a Jacobian");
}

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  for (const bench::RobotFile& robot : contest.files) {
    if (robot.floats()) bench::enter_robot(contest, robot);
  }
}
