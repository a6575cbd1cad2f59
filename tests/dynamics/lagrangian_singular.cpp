// Forward dynamics where M is singular or badly scaled, by both of its algorithms.

#include <linkwork/dynamics/detail/mass_solver.hpp>

#include "support/catch.hpp"
#include "support/lagrangian.hpp"

using namespace support;

namespace {

/// With the joints that the tests add, these lie on both sides of the switch of algorithms.
constexpr std::array lengths{0, 1, 4, 5, 6, 10, lw::detail::most_joints_factored, 25};

Robot::Part& add_joint(Robot& robot, const Eigen::Isometry3d& placement,
                       const Eigen::Vector3d& axis) {
  const auto index = static_cast<int>(robot.parts.size());
  const std::string name = "added" + std::to_string(index);
  robot.variables.push_back({name, index});
  robot.parts.push_back({name, index - 1, placement, lw::JointType::revolute, axis});
  return robot.parts.back();
}

void check_no_answer(const Robot& robot, Random& random) {
  const lw::Model<> model = model_of(robot);
  const AnyLagrangian subject = lagrangian_of(model);
  Driven x = random_state(random, model);
  CHECK(subject->get(Term::acceleration, x).size() == 0);
  CHECK(subject->get(Term::loaded_acceleration, x).size() == 0);
  CHECK(subject->get(Term::acceleration_derivatives, x).size() == 0);

  MatrixXd a = MatrixXd::Zero(model.dof(), 1);
  subject->batch(Batch::forward, x.q, x.v, x.tau, a);
  CHECK(all_nan(a));
  MatrixXd derivatives = MatrixXd::Zero(model.dof(), Eigen::Index{3} * model.dof());
  write_term(model, Term::acceleration_derivatives, x, derivatives);
  CHECK(all_nan(derivatives));
}

}  // namespace

TEST_CASE("Forward dynamics has no answer where M is singular", "[lagrangian][singular]") {
  for (const int length : lengths) {
    for (int seed = 0; seed < 10; ++seed) {
      CAPTURE(length, seed);
      Random random(100 * length + seed);
      const Robot arm = plain_chain(random, length);
      const Eigen::Vector3d axis{random.between(0.1, 1), random.between(-1, 1),
                                 random.between(-1, 1)};
      {
        INFO("a massless tip");
        Robot robot = arm;
        add_joint(robot, random.placement(), axis);
        check_no_answer(robot, random);
      }
      {
        INFO("a point mass on the axis");
        Robot robot = arm;
        add_joint(robot, random.placement(), axis).masses = {{{.mass = 3, .com = 0.7 * axis}}};
        check_no_answer(robot, random);
      }
      {
        INFO("two joints on one line with no mass between them");
        Robot robot = arm;
        add_joint(robot, random.placement(), axis);
        add_joint(robot, Eigen::Isometry3d(Eigen::Translation3d(0.3 * axis)), axis).masses = {
            {random.body()}};
        check_no_answer(robot, random);
      }
    }
  }
}

TEST_CASE("A rotor alone makes a massless joint solvable", "[lagrangian][singular]") {
  Random random(40);
  for (const int length : lengths) {
    CAPTURE(length);
    Robot robot = plain_chain(random, length);
    add_joint(robot, random.placement(), {0, 0, 1});
    robot.variables.back().rotor_inertia = 0.25;
    const lw::Model<> model = model_of(robot);
    const Driven x = random_state(random, model);
    const MatrixXd a = lagrangian_of(model)->get(Term::acceleration, x);
    REQUIRE(a.size() == length + 1);
    CHECK(a(length) == Catch::Approx(x.tau[length] / 0.25).margin(1e-12).epsilon(1e-12));
  }
}

TEST_CASE("A 1 g finger on a 100 kg arm still solves", "[lagrangian][singular]") {
  Random random(41);
  for (const int length : lengths) {
    CAPTURE(length);
    Robot robot = plain_chain(random, length);
    add_joint(robot, random.placement(), {0, 1, 0}).masses = {{{100, {1, 0, 0}, {10, 20, 20}}}};
    add_joint(robot, Eigen::Isometry3d(Eigen::Translation3d(2, 0, 0)), {0, 0, 1}).masses = {
        {{1e-3, {0.005, 0, 0}, {1e-9, 1e-8, 1e-8}}}};
    const lw::Model<> model = model_of(robot);
    Driven x = random_state(random, model);
    x.tau = subject_of(model)->inverse_dynamics(x);

    // What limits the accuracy is the condition of M once its diagonal is scaled to 1.
    const AnyLagrangian subject = lagrangian_of(model);
    const MatrixXd M = subject->get(Term::mass, x);
    MatrixXd scaled = M;
    for (int i = 0; i < M.rows(); ++i) {
      for (int j = 0; j < M.cols(); ++j) scaled(i, j) /= std::sqrt(M(i, i) * M(j, j));
    }
    CHECK(difference(subject->get(Term::acceleration, x), x.a) <= 1e-12 * condition(scaled));
    CHECK(subject->get(Term::acceleration_derivatives, x).size() > 0);
  }
}

TEST_CASE("A singular state spoils only its own column of a batch", "[lagrangian][batch]") {
  // A point mass on a slide, which lies on the axis of the joint before it at q = 0.
  Random random(42);
  for (const int length : lengths) {
    Robot robot = plain_chain(random, length);
    add_joint(robot, random.placement(), {0, 0, 1});
    Robot::Part& slide = add_joint(robot, Eigen::Isometry3d::Identity(), {1, 0, 0});
    slide.joint = lw::JointType::prismatic;
    slide.masses = {{{.mass = 2}}};
    const lw::Model<> model = model_of(robot);
    const AnyLagrangian subject = lagrangian_of(model);

    MatrixXd q, v, tau;
    List<MatrixXd> expected;
    for (int i = 0; i < 10; ++i) {
      Driven x = random_state(random, model);
      x.q[length + 1] = i % 3 == 0 ? 0 : 0.5;
      append(q, x.q);
      append(v, x.v);
      append(tau, x.tau);
      expected.push_back(subject->get(Term::acceleration, x));
    }
    subject->batch(Batch::forward, q, v, tau, tau);
    for (int i = 0; i < 10; ++i) {
      CAPTURE(length, i);
      if (i % 3 == 0) {
        CHECK(expected[i].size() == 0);
        CHECK(all_nan(part(tau, i, 1)));
      } else {
        CHECK(difference(part(tau, i, 1), expected[i]) <= 1e-10);
      }
    }
  }
}

TEST_CASE("The O(n) algorithm agrees with factoring M at any length", "[lagrangian]") {
  Random random(43);
  for (int joints = 1; joints <= 24; ++joints) {
    for (const double branch : {0.0, 0.4}) {
      CAPTURE(joints, branch);
      const lw::Model<> model =
          model_of(random.robot({.joints = joints, .branch = branch, .coupled = 0, .massless = 0}));
      const Driven x = random_state(random, model);
      const auto tree = lw::detail::tree_of(model);
      VectorXd a = x.tau;
      lw::detail::articulated_solve(lw::detail::FixedRoot{}, tree,
                                    lw::detail::Posture(tree, x.q.data()), a.data());
      const MatrixXd M = lagrangian_of(model)->get(Term::mass, x);
      CHECK(difference(a, solve(M, x.tau)) <= 1e-12 + 1e-14 * condition(M));
    }
  }
}

TEST_CASE("Forward dynamics does not depend on the unit of mass", "[lagrangian]") {
  for (const int joints : {2, 6, 9, 14}) {
    for (const double unit : {1e-170, 1e-30, 1e30, 1e170}) {
      CAPTURE(joints, unit);
      Random random(joints);
      Robot robot = plain_chain(random, joints);
      Driven x = random_state(random, model_of(robot));
      const MatrixXd expected = lagrangian_of(model_of(robot))->get(Term::acceleration, x);

      for (Robot::Part& part : robot.parts) {
        for (auto& [body, placement] : part.masses) {
          auto& [xx, yy, zz, xy, xz, yz] = body.inertia;
          for (double* number : {&body.mass, &xx, &yy, &zz, &xy, &xz, &yz}) *number *= unit;
        }
      }
      for (Robot::Variable& variable : robot.variables) variable.rotor_inertia *= unit;
      x.tau *= unit;
      CHECK(difference(lagrangian_of(model_of(robot))->get(Term::acceleration, x), expected) <=
            1e-10);
    }
  }
}
