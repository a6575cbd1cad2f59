// Numerical inverse kinematics, damped joint velocities and manipulability.
#include <linkwork/kinematics/differential_ik.hpp>
#include <linkwork/kinematics/inverse_kinematics.hpp>
#include <linkwork/kinematics/pose.hpp>
#include <linkwork/model/static.hpp>

#include "robots/panda.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace {

using namespace support;
using Status = lw::NumericalIkStatus;
using Options = lw::NumericalIkOptions<>;
using Pose = lw::Isometry<>;

using std::numbers::pi;
constexpr lw::AxisWeights<> position_only{1, 1, 1, 0, 0, 0};

bool within(double x, const lw::Limits& limits) { return limits.lower <= x && x <= limits.upper; }

/// A model and the frame to place. Every solve checks the heap and the coordinates' limits.
struct Arm {
  lw::Model<> model;
  lw::Frame tool = model.frame("tool");

  Pose pose(const VectorXd& q) const { return lw::pose(model, q, tool); }

  auto solve(const Pose& X, const VectorXd& start, const Options& options = {}) const {
    lw::NumericalIkResult<lw::Model<>> found;
    const long allocations =
        allocations_during([&] { found = lw::inverse_kinematics(model, tool, X, start, options); });
    REQUIRE(allocations == 0);
    REQUIRE(found.converged == (found.status == Status::converged));
    REQUIRE(static_cast<bool>(found) == found.converged);
    if (found.status == Status::invalid_input || found.status == Status::contradictory_limits) {
      REQUIRE(all_nan(dense(found.q)));
    } else {
      for (int k = 0; k < model.dof(); ++k) REQUIRE(within(found.q[k], model.limits(k)));
    }
    return found;
  }

  /// The largest difference between the entries of X and those of the pose found.
  double miss(const Pose& X, const auto& found) const {
    return difference(dense(pose(dense(found.q)).matrix()), dense(X.matrix()));
  }

  VectorXd posture(Random& random) const {
    VectorXd q(model.dof());
    for (int k = 0; k < model.dof(); ++k) {
      q[k] = random.between(model.limits(k).lower, model.limits(k).upper);
    }
    return q;
  }
};

Arm from_rows(const std::vector<lw::DhRow>& rows) { return {lw::from_dh(lw::Dh::standard, rows)}; }

const Arm& panda() {
  static const Arm arm{robots::panda};
  return arm;
}

VectorXd panda_middle() { return column({0, 0, 0, -1.5708, 0, 1.8675, 0}); }

/// A planar arm of three unit links. Its last joint is u3 - u2, and a finger mimics the first.
Arm linkage(lw::Limits elbow, lw::Limits motors = {}, lw::Limits finger = {}) {
  lw::Builder builder;
  const auto reach = lw::translation({1, 0, 0});
  lw::Frame link = builder.add_joint(builder.base(), {.name = "u1"});
  link = builder.add_joint(link, {.name = "u2", .placement = reach, .limits = motors});
  link = builder.add_joint(link, {.name = "q3", .placement = reach, .limits = elbow});
  builder.add_frame(link, "tool", reach);
  builder.add_coordinate({.name = "u3", .limits = motors});
  builder.couple("q3", {{"u3", 1}, {"u2", -1}});
  builder.add_joint(builder.base(), {.name = "finger", .limits = finger});
  builder.couple("finger", {{"u1", -3}}, 0.1);
  return {builder.build()};
}

}  // namespace

TEST_CASE("numerical IK solves reachable Panda poses within the limits") {
  const Arm& arm = panda();
  Random random(1);
  int at_once = 0, with_restarts = 0;
  for (int i = 0; i < 1000; ++i) {
    const Pose X = arm.pose(arm.posture(random));
    const auto found = arm.solve(X, panda_middle(), {.restarts = 50});
    if (!found.converged) continue;
    CHECK(arm.miss(X, found) <= 1e-9);
    CHECK(std::max(found.position_error, found.angle_error) <= 1e-9);
    ++with_restarts;
    at_once += found.restarts == 0 ? 1 : 0;
  }
  CHECK(with_restarts >= 995);
  CHECK(at_once >= 900);
}

TEST_CASE("numerical IK is bounded and reproducible, and reports what remains") {
  const Arm& arm = panda();
  Pose X = arm.pose(panda_middle());
  CHECK(arm.solve(X, panda_middle()).steps == 0);
  X(0, 3) = 3;

  const auto once = arm.solve(X, panda_middle(), {.max_steps = 2});
  CHECK(once.status == Status::out_of_steps);
  CHECK(once.steps == 2);
  CHECK(once.restarts == 0);
  const Pose reached = arm.pose(dense(once.q));
  CHECK(once.position_error == Catch::Approx((reached.translation() - X.translation()).norm()));
  CHECK(1 + 2 * std::cos(once.angle_error) ==
        Catch::Approx(reached.linear().cwiseProduct(X.linear()).sum()));

  const auto seeded = [&](std::uint64_t seed) {
    const auto found =
        arm.solve(X, -panda_middle(), {.max_steps = 1, .restarts = 30, .seed = seed});
    CHECK(found.restarts == 30);
    CHECK(found.steps == 31);
    return dense(found.q);
  };
  CHECK(difference(seeded(7), seeded(7)) == 0);
  CHECK(difference(seeded(7), seeded(8)) > 0);
}

TEST_CASE("numerical IK measures and removes rotations near pi") {
  const Arm wrist = from_rows({{.alpha = lw::deg(90)}, {.alpha = lw::deg(-90)}, {}});
  const VectorXd start = column({0.3, 1.1, -0.4});
  Random random(2);
  for (const double angle : {1e-8, 1.0, 2.5, pi - 1e-4, pi - 1e-8, pi - 1e-12, pi}) {
    for (int i = 0; i < 12; ++i) {
      CAPTURE(angle, i);
      Eigen::Vector3d axis = random.placement().linear().col(0);
      if (i < 3) axis = Eigen::Vector3d::Unit(i);
      Pose X = wrist.pose(start);
      X.prerotate(Eigen::AngleAxisd(angle, axis));
      CHECK(std::abs(wrist.solve(X, start, {.max_steps = 0}).angle_error - angle) < 1e-14);
      CHECK(wrist.miss(X, wrist.solve(X, start)) <= 1e-9);
    }
  }
}

TEST_CASE("numerical IK goes round the other way when a limit blocks it") {
  const Arm arm = from_rows({{.a = 1, .limits = {.lower = 0.5, .upper = 6}}});
  const Pose X = arm.pose(column({1.5 * pi}));
  std::vector<double> starts{pi / 2, -20, 0, 7};
  for (int i = 0; i <= 110; ++i) starts.push_back(0.5 + i / 20.0);
  for (const double start : starts) {
    CAPTURE(start);
    for (const auto& weights : {Options{}.weights, position_only}) {
      const auto found = arm.solve(X, column({start}), {.weights = weights});
      CHECK(found.converged);
      CHECK(std::abs(found.q[0] - 1.5 * pi) < 2e-9);
    }
  }
  const auto kept = arm.solve(X, column({0.6}), {.whole_turns = false});
  CHECK(kept.status == Status::blocked_by_limits);
  CHECK(kept.q[0] == 0.5);
  CHECK(arm.solve(X, column({-pi / 2})).steps == 0);

  const Arm coupled = linkage({.lower = 0.5, .upper = 6});
  const Pose Y = coupled.pose(column({0, 0, 1.5 * pi}));
  CHECK(coupled.miss(Y, coupled.solve(Y, column({0, 0, 0.6}))) <= 1e-9);
}

TEST_CASE("numerical IK obeys the limits of coupled joints") {
  const lw::Limits elbow{.lower = lw::deg(-60), .upper = lw::deg(60)};
  const lw::Limits finger{.lower = -4, .upper = 2.3};
  const Arm arm = linkage(elbow, {.lower = -2, .upper = 2}, finger);
  Random random(3);
  int reachable = 0, blocked = 0;
  for (int i = 0; i < 300; ++i) {
    CAPTURE(i);
    VectorXd u = random.vector(3, 1.5);
    if (i % 10 == 0) u[2] = u[1] / 2 + elbow.upper, u[1] /= 2;  // on the limit
    const Pose X = arm.pose(u);
    const auto found = arm.solve(X, random.vector(3, 8), {.restarts = 20});
    CHECK(within(found.q[2] - found.q[1], elbow));
    CHECK(within(0.1 - 3 * found.q[0], finger));
    blocked += found.status == Status::blocked_by_limits ? 1 : 0;
    if (!within(u[2] - u[1], elbow) || !within(0.1 - 3 * u[0], finger)) continue;
    ++reachable;
    CHECK(arm.miss(X, found) <= 1e-9);
  }
  CHECK(reachable > 100);
  CHECK(blocked > 20);

  const Arm locked = linkage({.lower = 0.3, .upper = 0.3});
  const Pose X = locked.pose(column({0.2, 0.7, 1}));
  const auto found = locked.solve(X, column({0, 0, 0}));
  CHECK(found.converged);
  CHECK(std::abs(found.q[2] - found.q[1] - 0.3) < 1e-14);

  const Arm impossible = linkage({.lower = 3, .upper = 4}, {.lower = -1, .upper = 1});
  CHECK(impossible.solve(X, column({0, 0, 0})).status == Status::contradictory_limits);
}

TEST_CASE("numerical IK ignores axes of weight zero") {
  const Arm arm = from_rows({{.a = 1}, {.a = 1}});
  Pose X = Pose::Identity();
  X.rotate(Eigen::AngleAxisd(2, Eigen::Vector3d::UnitX()));
  X.translation() << 1.2, 0, 5;
  const VectorXd stretched = column({0, 0});  // a saddle
  const auto found = arm.solve(X, stretched, {.weights = {1, 1, 0, 0, 0, 0}});
  CHECK(found.converged);
  CHECK(found.angle_error == 0);
  CHECK(std::abs(found.q[1]) == Catch::Approx(2 * std::acos(0.6)));
  const auto high = arm.solve(X, stretched, {.weights = position_only});
  CHECK(high.status == Status::stalled);
  CHECK(high.position_error == Catch::Approx(5).epsilon(1e-3));

  // Five joints can meet a pose but for a turn about the vertical.
  const Arm five =
      from_rows({{.alpha = 1.5, .d = 0.3}, {.a = 0.5}, {.a = 0.4}, {.alpha = 1.5}, {.d = 0.1}});
  const VectorXd q = column({0.3, 0.5, -1, 1.5, 0.4});
  Pose Y = five.pose(q);
  Y.linear() = Eigen::AngleAxisd(2.5, Eigen::Vector3d::UnitZ()) * Y.linear();
  const auto turned =
      five.solve(Y, column({0.4, 0.4, -0.9, 1.4, 0.5}), {.weights = {2, 2, 2, 1, 1, 0}});
  CHECK(turned.converged);
  CHECK(turned.steps < 10);
  CHECK(difference(dense(turned.q), q) < 1e-7);
}

TEST_CASE("numerical IK solves unbounded coupled trees and leaves other branches alone") {
  int idle = 0;
  for (int seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const lw::Model<> model = model_of(random.robot({.joints = 1 + seed % 14}));
    const Arm arm{model, lw::Frame(random.below(model.frame_count()))};
    const VectorXd start = random.vector(model.dof(), 1);
    const Pose X = arm.pose(random.vector(model.dof(), 2));
    const auto found = arm.solve(X, start, {.restarts = 100});
    CHECK(arm.miss(X, found) <= 1e-9);
    const MatrixXd J = dense(lw::jacobian(model, start, arm.tool));
    for (int k = 0; k < model.dof(); ++k) {
      if (!J.col(k).isZero(0)) continue;
      CHECK(found.q[k] == start[k]);
      ++idle;
    }
  }
  CHECK(idle > 100);
}

TEST_CASE("numerical IK never moves a coordinate that does not move the frame") {
  // The thumb narrows the finger's range, and the cable ties the finger to the arm.
  lw::Builder builder;
  const lw::Frame link = builder.add_joint(builder.base(), {.name = "arm"});
  const lw::Frame tool = builder.add_frame(link, "tool", lw::translation({1, 0, 0}));
  builder.add_joint(link, {.name = "finger", .limits = {-1, 1}});
  builder.add_joint(link, {.name = "thumb", .limits = {0.2, 0.3}});
  builder.add_joint(link, {.name = "cable", .limits = {-10, 10}});
  builder.couple("thumb", {{"finger", 1}});
  builder.couple("cable", {{"finger", 1}, {"arm", 1}});
  const lw::Model<> model = builder.build();
  const Pose X = lw::pose(model, column({2, 0}), tool);
  for (const Pose& target : {X, Pose(Eigen::Translation3d(0, 0, 1) * X)}) {
    for (const double finger : {0.0, 0.25, 3.0, 6.5, 12.0}) {
      const auto found =
          lw::inverse_kinematics(model, tool, target, column({0, finger}), {.restarts = 5});
      CHECK(found.q[1] == finger);
      CHECK(found.q[0] + finger <= 10);
      if (finger < 8) CHECK(std::abs(std::remainder(found.q[0] - 2, 2 * pi)) < 0.1);
    }
  }
}

TEST_CASE("numerical IK takes the same steps in any unit of length") {
  const auto arm_in = [](double unit) {
    const lw::Limits turn{-2.5, 2.5};
    return from_rows({{.alpha = 1.5, .d = 0.3 * unit, .limits = turn},
                      {.a = 0.4 * unit, .alpha = -1.5, .limits = turn},
                      {.type = lw::JointType::prismatic, .limits = {0, 0.5 * unit}},
                      {.a = 0.3 * unit, .alpha = 1.5, .limits = turn},
                      {.alpha = -1.5, .d = 0.2 * unit, .limits = turn},
                      {.alpha = 1.5, .limits = turn},
                      {.d = 0.1 * unit, .limits = turn}});
  };
  const Arm arm = arm_in(1);
  Random random(6);
  for (const double unit : {1e-3, 1e3}) {
    const Arm scaled = arm_in(unit);
    const auto in_unit = [&](VectorXd q) { return q[2] *= unit, q; };
    for (int i = 0; i < 30; ++i) {
      CAPTURE(unit, i);
      const VectorXd q = arm.posture(random), start = arm.posture(random);
      const auto found = arm.solve(arm.pose(q), start, {.restarts = 20});
      auto same = scaled.solve(scaled.pose(in_unit(q)), in_unit(start),
                               {.position_tolerance = 1e-9 * unit, .restarts = 20});
      same.q[2] /= unit;
      CHECK(same.converged);
      CHECK(same.steps == found.steps);
      CHECK(difference(dense(same.q), dense(found.q)) < 1e-6);
    }
  }
}

TEST_CASE("numerical IK takes every kind of model") {
  const Arm& arm = panda();
  const Eigen::Isometry3d X = arm.pose(column({0.4, -0.5, 0.3, -2, 0.6, 1.4, -0.8}));
  const VectorXd start = panda_middle();
  constexpr lw::Static<robots::panda> fast;
  const auto laden = lw::with_payload(fast, {arm.tool, {.mass = 1}});
  CHECK(arm.miss(X, lw::inverse_kinematics(laden, arm.tool, X, start)) <= 1e-9);
  const auto spoilt = lw::with_payload(fast, {arm.tool, {.mass = -1}});
  CHECK(lw::inverse_kinematics(spoilt, arm.tool, X, start).status == Status::invalid_input);

  const auto single = robots::panda.cast<float>();
  Random random(4);
  for (int i = 0; i < 100; ++i) {
    const Pose Y = arm.pose(arm.posture(random));
    const auto found =
        lw::inverse_kinematics(single, arm.tool, Y, start.cast<float>(), {.restarts = 50});
    CHECK(found.converged);
    CHECK(arm.miss(Y, found) < 1.1e-5);  // the tolerance, and float's own error in the pose
    for (int k = 0; k < 7; ++k) CHECK(within(found.q[k], arm.model.limits(k)));
  }
}

TEST_CASE("numerical IK refuses bad input") {
  const Arm& arm = panda();
  const VectorXd q = panda_middle();
  const Pose X = arm.pose(q);
  for (const double bad : {support::nan, infinity}) {
    for (int i = 0; i < 12; ++i) {
      Pose Y = X;
      Y(i % 3, i / 3) = bad;
      CHECK(arm.solve(Y, q).status == Status::invalid_input);
    }
    CHECK(arm.solve(X, column({0, 0, 0, -1, 0, 1, bad})).status == Status::invalid_input);
  }
  Pose mirrored = X;
  mirrored.linear().col(0) *= -1;
  CHECK(arm.solve(mirrored, q).status == Status::invalid_input);
  for (const Options& options : {Options{.weights = {}},
                                 {.weights = {1, -1}},
                                 {.weights = {1, support::nan}},
                                 {.weights = {infinity}},
                                 {.position_tolerance = support::nan},
                                 {.angle_tolerance = -1},
                                 {.max_steps = -1},
                                 {.restarts = -1}}) {
    CHECK(arm.solve(X, q, options).status == Status::invalid_input);
  }
  for (const lw::Frame frame : {lw::Frame(), lw::Frame(99)}) {
    CHECK(Arm{arm.model, frame}.solve(X, q).status == Status::invalid_input);
    CHECK(std::isnan(lw::manipulability(arm.model, q, frame)));
  }
  CHECK(arm.solve(X, column({0})).status == Status::invalid_input);

  const lw::Frame foreign = linkage({}).model.frame("q3");
  CHECK(Arm{arm.model, foreign}.solve(X, q).status == Status::invalid_input);
  CHECK(std::isnan(lw::manipulability(arm.model, q, foreign)));
  CHECK(all_nan(
      dense(lw::damped_joint_velocity(arm.model, q, VectorXd::Ones(6).eval(), foreign, 0.1))));
}

TEST_CASE("damped joint velocities minimise their cost, also at a singularity") {
  const Arm& arm = panda();
  const lw::AxisWeights<> weights{1, 2, 3, 0.5, 0, 1};
  Random random(5);
  for (int i = 0; i < 20; ++i) {
    const VectorXd q = random.vector(7, i == 0 ? 0 : 2), twist = random.vector(6, 1);
    lw::JointVector<lw::Model<>> v;
    CHECK(allocations_during([&] {
            v = lw::damped_joint_velocity(arm.model, q, twist, arm.tool, 0.1, weights);
          }) == 0);
    const auto J = lw::jacobian(arm.model, q, arm.tool);
    const auto reached = lw::velocity(arm.model, q, v, arm.tool);
    for (int k = 0; k < 7; ++k) {
      double slope = 0.1 * 0.1 * v[k];
      for (int row = 0; const double w : weights) {
        slope += w * w * J(row, k) * (reached[row] - twist[row]);
        ++row;
      }
      CHECK(std::abs(slope) < 1e-12);
    }
  }
  const auto rates = [&](double damping, double speed) {
    return dense(lw::damped_joint_velocity(arm.model, panda_middle(),
                                           column({speed, 0, 0, 0, 0, 0}), arm.tool, damping));
  };
  for (const double bad : {0.0, -1.0, support::nan, infinity}) CHECK(all_nan(rates(bad, 1)));
  for (const double bad : {support::nan, infinity}) CHECK(all_nan(rates(0.1, bad)));
}

TEST_CASE("manipulability is the volume of the Jacobian's rows") {
  const Arm arm = from_rows({{.a = 0.5}, {.a = 0.8}});
  const auto planar = [&](double elbow) {
    return lw::manipulability(arm.model, column({0.7, elbow}), arm.tool, {1, 3, 0, 0, 0, 0});
  };
  for (const double elbow : {0.0, 1e-10, 0.4, -2.0, pi}) {
    CHECK(std::abs(planar(elbow) - 3 * 0.5 * 0.8 * std::abs(std::sin(elbow))) < 1e-14);
  }
  CHECK(std::isnan(planar(support::nan)));
  CHECK(lw::manipulability(arm.model, column({0.7, 1}), arm.tool) == 0);

  const VectorXd q = column({0.4, -0.5, 0.3, -2, 0.6, 1.4, -0.8});
  const MatrixXd J = dense(lw::jacobian(panda().model, q, panda().tool));
  MatrixXd A = J.lazyProduct(J.transpose());
  double determinant = 1;
  for (int i = 0; i < 6; ++i) {
    determinant *= A(i, i);
    for (int row = i + 1; row < 6; ++row) A.row(row) -= A(row, i) / A(i, i) * A.row(i);
  }
  CHECK(std::abs(lw::manipulability(panda().model, q, panda().tool) - std::sqrt(determinant)) <
        1e-14);
}
