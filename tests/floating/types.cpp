// Floating robots of the other kinds of model. This file is compiled without optimisation.

#include <Eigen/Core>
#include <unsupported/Eigen/AutoDiff>

#include "floating/robots.hpp"

using namespace support;

namespace {

constexpr lw::Model<double, 3> make_tripod() {
  lw::Builder builder({.base = lw::translation({1, 2, 3})});
  const lw::Body body{2, {0.1, 0, -0.2}, {0.02, 0.03, 0.04}};
  builder.add_body(lw::Builder::base(), body);
  const lw::Frame hip =
      builder.add_joint(lw::Builder::base(),
                        {.name = "hip", .placement = lw::translation({0.3, 0, 0}), .body = body});
  builder.add_joint(
      hip, {.name = "knee", .type = lw::JointType::prismatic, .axis = {1, 0, 0}, .body = body});
  builder.add_joint(lw::Builder::base(), {.name = "tail", .axis = {0, 1, 0}, .body = body});
  return builder.build<3>();
}
constexpr auto tripod = make_tripod();

template <class Robot>
std::vector<MatrixXd> terms_of(const Robot& robot, const VectorXd& position, const VectorXd& rate) {
  using S = typename Robot::Scalar;
  Eigen::VectorX<S> q, v;
  q = position.cast<S>();
  v = rate.cast<S>();
  const std::array held{lw::Constraint{robot.frame("knee")}};
  return {dense(lw::inverse_dynamics(robot, q, v, v)),
          dense(lw::forward_dynamics(robot, q, v, v).value()),
          dense(lw::inverse_dynamics_derivatives(robot, q, v, v).dq),
          dense(lw::constrained_dynamics(robot, q, v, v, held).value().a),
          dense(lw::integrate(robot, q, v))};
}

}  // namespace

TEST_CASE("Static, float, batches and automatic derivatives all float", "[floating]") {
  Random random(2);
  const Flyer robot{lw::Model<>(tripod)};
  const VectorXd q = random_position(random, robot), v = random.vector(9, 2);
  const auto expected = terms_of(robot, q, v);
  const auto known = terms_of(lw::Floating(lw::Static<tripod>{}), q, v);
  const auto rough = terms_of(lw::Floating(tripod.cast<float>()), q, v);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    CAPTURE(i);
    CHECK(difference(known[i], expected[i]) < 1e-12);
    CHECK(difference(rough[i], expected[i]) < 1e-4);
  }

  const lw::Scene scene{.moving = {{"knee", robot.frame("knee"), lw::Sphere({0, 0, 0}, 0.1)}},
                        .groups = {{"cell", 0, {{"floor", lw::HalfSpace({0, 0, 1}, -9)}}}}};
  const lw::Clearance clearance = lw::Monitor(lw::Floating(tripod.cast<float>()), scene).check(q);
  CHECK(std::abs(clearance.groups()[0].distance - 8.9 -
                 lw::pose(robot, q, robot.frame("knee"))(2, 3)) < 1e-6);

  MatrixXd qs = q.replicate(1, 3), torques(9, 3);
  const MatrixXd vs = v.replicate(1, 3);
  qs.block(3, 1, 4, 1).setZero();
  lw::inverse_dynamics_batch(robot, qs, vs, vs, torques);
  CHECK(difference(torques.col(2), expected[0]) < 1e-12);
  CHECK(all_nan(torques.col(1)));

  // The quaternion's rate is half of w times itself.
  using Dual = Eigen::AutoDiffScalar<Eigen::Matrix<double, 1, 1>>;
  VectorXd rate(10);
  rate << v.head(3),
      (Eigen::Quaterniond(0, v[3], v[4], v[5]) * Eigen::Quaterniond(&q[3])).coeffs() / 2, v.tail(3);
  Eigen::VectorX<Dual> moving(10), still(9);
  for (int k = 0; k < 10; ++k) moving[k] = Dual(q[k], Dual::DerType(rate[k]));
  for (int k = 0; k < 9; ++k) still[k] = Dual(v[k], Dual::DerType(0.0));
  const auto tau = lw::inverse_dynamics(robot, moving, still, still);
  for (int k = 0; k < 9; ++k)
    CHECK(std::abs(tau[k].derivatives()[0] - expected[2].row(k).dot(v)) < 1e-11);
}
