// Pinocchio's side of the comparison on robots that it loads from URDF files. It is not charged for
// bringing states into its own order and form, nor for folding its results onto the coordinates.

// Pinocchio requires its forward header to come before any of Boost's.
#include <pinocchio/fwd.hpp>

#include <urdf_parser/urdf_parser.h>

#include <Eigen/Cholesky>
#include <algorithm>
#include <memory>
#include <pinocchio/algorithm/aba.hpp>
#include <pinocchio/algorithm/crba.hpp>
#include <pinocchio/algorithm/rnea-derivatives.hpp>
#include <pinocchio/algorithm/rnea.hpp>
#include <pinocchio/parsers/urdf.hpp>

#include "../comparison/sweep.hpp"
#include "pinocchio_poses.hpp"

namespace bench {
namespace {

namespace pin = pinocchio;
using Eigen::Index, Eigen::MatrixXd, Eigen::VectorXd;
using enum pin::Convention;

/// A locked joint is read as a fixed one, so Pinocchio merges its link into the parent.
urdf::ModelInterfaceSharedPtr tree_of(const RobotFile& robot) {
  auto tree = urdf::parseURDFFile(robot.file);
  if (!tree) throw std::runtime_error("urdfdom cannot read it");
  for (const std::string& name : robot.locked) {
    tree->joints_.at(name)->type = urdf::Joint::FIXED;
    tree->joints_.at(name)->mimic.reset();
  }
  return tree;
}

/// A joint's position is `ratio` times a coordinate, plus `offset`.
struct Drive {
  Index coordinate = 0;
  double ratio = 1;
  double offset = 0;
};

Drive drive_of(const RobotFile& robot, const urdf::ModelInterface& tree, const std::string& joint) {
  const auto found = std::ranges::find(robot.coordinates, joint);
  if (found != robot.coordinates.end()) return {found - robot.coordinates.begin()};
  const auto& mimic = tree.joints_.at(joint)->mimic;
  if (!mimic) throw std::runtime_error("no coordinate moves its joint " + joint);
  const Drive leader = drive_of(robot, tree, mimic->joint_name);
  return {leader.coordinate, mimic->multiplier * leader.ratio,
          mimic->multiplier * leader.offset + mimic->offset};
}

MatrixXd symmetric(const MatrixXd& upper) { return upper.selfadjointView<Eigen::Upper>(); }

/// A model, its storage and the robot's trajectory in the model's terms, a state in each column.
struct Workspace {
  /// Without `mimic`, the joints that mimic others are independent ones that move in step.
  Workspace(const RobotFile& file, bool mimic) : robot(&file) {
    const auto tree = tree_of(file);
    pin::urdf::buildModel(tree, model, /*verbose=*/false, mimic);
    model.gravity.linear() = Eigen::Vector3d(0, 0, -9.81);
    data = pin::Data(model);

    const Batch<> states(file.path);
    G.setZero(model.nv, file.path.dof);
    q.resize(model.nq, state_count);
    for (std::size_t j = 1; j < model.joints.size(); ++j) {
      if (model.nvs[j] == 0) continue;  // A mimic joint has no entries of its own.
      const Drive drive = drive_of(file, *tree, model.names[j]);
      G(model.idx_vs[j], drive.coordinate) = drive.ratio;
      const auto position = drive.ratio * states.q.row(drive.coordinate).array() + drive.offset;
      if (model.nqs[j] == 1) {
        q.row(model.idx_qs[j]) = position;
      } else {  // A continuous joint.
        q.row(model.idx_qs[j]) = position.cos();
        q.row(model.idx_qs[j] + 1) = position.sin();
      }
    }
    v = G * states.v;
    a = G * states.a;
    tau = G * states.tau;
    if (has_spare_joints()) keep_in_step(states.tau);
  }

  [[nodiscard]] bool has_spare_joints() const { return G.rows() > G.cols(); }

  /// Shares the coordinates' torques among independent joints so that these accelerate in step.
  void keep_in_step(const MatrixXd& torques) {
    for (Index i = 0; i < state_count; ++i) {
      const MatrixXd MG = symmetric(pin::crba(model, data, q.col(i), LOCAL)) * G;
      const VectorXd bias = pin::nonLinearEffects(model, data, q.col(i), v.col(i));
      factors.compute(G.transpose() * MG);
      tau.col(i) = MG * factors.solve(torques.col(i) - G.transpose() * bias) + bias;
    }
  }

  void give_torques(const VectorXd& torques, Sink& sink) const {
    sink.recording() ? sink(VectorXd(G.transpose() * torques)) : sink(torques);
  }

  /// Each column of G belongs to other joints, so its pseudo-inverse is a scaled transpose.
  void give_accelerations(const VectorXd& accelerations, Sink& sink) const {
    if (!sink.recording()) return sink(accelerations);
    const VectorXd sums = G.transpose() * accelerations;
    sink(VectorXd(sums.cwiseQuotient(G.colwise().squaredNorm().transpose())));
  }

  [[nodiscard]] MatrixXd folded(const MatrixXd& matrix) const { return G.transpose() * matrix * G; }

  const RobotFile* robot;
  pin::Model model;
  pin::Data data;
  MatrixXd G;  ///< Gives the model's velocities from those of the robot's coordinates.
  MatrixXd q, v, a, tau;
  Eigen::LLT<MatrixXd, Eigen::Upper> factors;
};

void gravity_torque(Workspace& w, Index i, Sink& sink) {
  w.give_torques(pin::computeGeneralizedGravity(w.model, w.data, w.q.col(i)), sink);
}

void inverse_dynamics(Workspace& w, Index i, Sink& sink) {
  w.give_torques(pin::rnea(w.model, w.data, w.q.col(i), w.v.col(i), w.a.col(i)), sink);
}

/// Pinocchio fills the upper triangle only, and is not charged for the other.
template <pin::Convention convention>
void mass_matrix(Workspace& w, Index i, Sink& sink) {
  const auto& M = pin::crba(w.model, w.data, w.q.col(i), convention);
  sink.recording() ? sink(w.folded(symmetric(M))) : sink(M);
}

template <pin::Convention convention>
void forward_dynamics(Workspace& w, Index i, Sink& sink) {
  w.give_accelerations(pin::aba(w.model, w.data, w.q.col(i), w.v.col(i), w.tau.col(i), convention),
                       sink);
}

/// The way to forward dynamics with mimic joints, which `aba` does not take.
void forward_by_factors(Workspace& w, Index i, Sink& sink) {
  w.factors.compute(pin::crba(w.model, w.data, w.q.col(i), LOCAL));
  w.data.ddq = w.tau.col(i) - pin::nonLinearEffects(w.model, w.data, w.q.col(i), w.v.col(i));
  w.factors.solveInPlace(w.data.ddq);
  w.give_accelerations(w.data.ddq, sink);
}

void derivatives(Workspace& w, Index i, Sink& sink) {
  pin::computeRNEADerivatives(w.model, w.data, w.q.col(i), w.v.col(i), w.a.col(i));
  if (!sink.recording()) return sink(w.data.dtau_dq, w.data.dtau_dv);
  sink(w.folded(w.data.dtau_dq), w.folded(w.data.dtau_dv));
}

/// Enters `function(workspace, index, sink)` with a workspace of its own.
template <auto function>
void enter(Contest& contest, const Workspace& original, const char* call, const std::string& form) {
  const std::optional<Entry> entry = original.robot->entry(call);
  if (!entry) return;
  const auto w = std::make_shared<Workspace>(original);
  contest.contenders.push_back(
      {.entry = *entry,
       .robot = w->robot->name,
       .library = "Pinocchio " PINOCCHIO_VERSION,
       .form = form,
       .sweep = sweep_of([w](Index i, Sink& sink) { function(*w, i, sink); })});
}

/// Enters the calls that take any model. `note` follows the name of each.
void enter_common(Contest& contest, const Workspace& w, const std::string& note) {
  enter<poses<Workspace>>(contest, w, "`poses`", "forwardKinematics" + note);
  enter<gravity_torque>(contest, w, "Gravity", "computeGeneralizedGravity" + note);
  enter<inverse_dynamics>(contest, w, "Inverse", "rnea" + note);
  enter<mass_matrix<LOCAL>>(contest, w, "M", "crba, LOCAL" + note);
  enter<mass_matrix<WORLD>>(contest, w, "M", "crba, WORLD" + note);
}

void enter_robot(Contest& contest, const RobotFile& robot) {
  const char* refusal = ": Pinocchio refuses it: ";
  try {
    const Workspace independent(robot, false);
    enter_common(contest, independent, "");
    enter<forward_dynamics<LOCAL>>(contest, independent, "Forward", "aba, LOCAL");
    enter<forward_dynamics<WORLD>>(contest, independent, "Forward", "aba, WORLD");
    enter<derivatives>(contest, independent, "Derivatives", "computeRNEADerivatives");
    if (!independent.has_spare_joints()) return;

    refusal = ": Pinocchio is timed with independent joints only, as it refuses the mimics: ";
    const Workspace coupled(robot, true);
    enter_common(contest, coupled, ", mimic joint");
    enter<forward_by_factors>(contest, coupled, "Forward", "crba and Cholesky, mimic joint");
  } catch (const std::exception& error) {
    contest.remarks.push_back(robot.name + refusal + error.what());
  }
}

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  for (const bench::RobotFile& robot : contest.files) {
    if (!robot.floats()) bench::enter_robot(contest, robot);
  }
}
