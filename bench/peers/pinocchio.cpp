// Pinocchio's side of the comparison. Where it has several ways to one result, each is entered
// and the table shows the fastest.

#include "pinocchio_model.hpp"

// The header above must come first.
#include <pinocchio/algorithm/aba.hpp>
#include <pinocchio/algorithm/cholesky.hpp>
#include <pinocchio/algorithm/crba.hpp>
#include <pinocchio/algorithm/frames.hpp>
#include <pinocchio/algorithm/jacobian.hpp>
#include <pinocchio/algorithm/kinematics.hpp>
#include <pinocchio/algorithm/regressor.hpp>
#include <pinocchio/algorithm/rnea-derivatives.hpp>
#include <pinocchio/algorithm/rnea.hpp>

namespace bench {
namespace {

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

void jacobian_rate(Workspace& w, const State<>& s, Sink& sink) {
  pin::computeJointJacobiansTimeVariation(w.model, w.data, s.q, s.v);
  pin::getFrameJacobianTimeVariation(w.model, w.data, w.tool, pin::LOCAL_WORLD_ALIGNED, w.jacobian);
  sink(w.jacobian);
}

/// Pinocchio fills the upper triangle only, and is not charged for the other.
void mass_inverse(Workspace& w, const State<>& s, Sink& sink) {
  const auto& inverse = pin::computeMinverse(w.model, w.data, s.q);
  if (sink.recording()) {
    sink(Eigen::MatrixXd(inverse.selfadjointView<Eigen::Upper>()));
  } else {
    sink(inverse);
  }
}

void mass_inverse_by_factors(Workspace& w, const State<>& s, Sink& sink) {
  pin::crba(w.model, w.data, s.q);
  pin::cholesky::decompose(w.model, w.data);
  sink(pin::cholesky::computeMinv(w.model, w.data));
}

/// The libraries' parameters are in different frames, so the torques that they give are compared.
void regressor(Workspace& w, const State<>& s, Sink& sink) {
  const auto& Y = pin::computeJointTorqueRegressor(w.model, w.data, s.q, s.v, s.a);
  if (!sink.recording()) return sink(Y);
  Eigen::VectorXd tau = Eigen::VectorXd::Zero(w.model.nv);
  for (int j = 1; j < w.model.njoints; ++j)
    tau += Y.middleCols<10>(10 * (j - 1)) * w.model.inertias[j].toDynamicParameters();
  sink(tau);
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
  enter<jacobian_rate>(contest, "Jacobian's rate", "computeJointJacobiansTimeVariation");
  enter<mass_inverse>(contest, "inverse of M", "computeMinverse");
  enter<mass_inverse_by_factors>(contest, "inverse of M", "crba and computeMinv");
  enter<regressor>(contest, "regressor", "computeJointTorqueRegressor");
  enter<derivatives>(contest, "inverse-dynamics derivatives", "computeRNEADerivatives");
}
