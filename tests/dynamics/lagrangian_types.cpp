// Other types of model and scalar, against Model<>. This file is compiled without optimisation.

#include "robots/stanford.hpp"
#include "support/catch.hpp"
#include "support/model_lagrangian.hpp"

using namespace support;

namespace {

/// A branch, a prismatic joint, a coupling and a rotor.
constexpr lw::Builder describe() {
  constexpr lw::Body body{2, {0.1, 0, -0.2}, {0.03, 0.04, 0.05, 0.001, 0, -0.002}};
  constexpr lw::Placement skew = lw::translation({0.1, 0.2, 0.3}) * lw::rotation_rpy(0.4, -1, 2);
  lw::Builder tree({.gravity = {1, 0, -9}, .base = skew});
  const lw::Frame hub =
      tree.add_joint(lw::Builder::base(), {.name = "hub", .body = body, .rotor_inertia = 0.5});
  const lw::Frame rail = tree.add_joint(
      hub, {.name = "rail", .type = lw::JointType::prismatic, .axis = {1, 0, 0}, .body = body});
  tree.add_joint(hub, {.name = "left", .placement = skew, .body = body});
  tree.add_joint(rail, {.name = "right", .axis = {0, 1, 0}, .body = body});
  tree.couple("right", {{"left", -0.5}}, 0.25);
  return tree;
}

constexpr auto tree = describe().build<3, 4>();

void check(const Lagrangian& subject, const lw::Model<>& model, const std::vector<Term>& terms,
           double tolerance = 1e-12) {
  Random random(31);
  for (int i = 0; i < 3; ++i) {
    check_same(subject, *lagrangian_of(model), random_state(random, model), terms, tolerance);
  }
  check_batches(subject, model, random, 19, tolerance);
}

}  // namespace

TEST_CASE("A Static tree has the run-time model's Lagrangian terms", "[lagrangian][static]") {
  check(*make_lagrangian(lw::Static<tree>{}), tree, every_term());
}

TEST_CASE("A Static Stanford arm has the run-time model's terms", "[lagrangian][static]") {
  check(*make_lagrangian<Calls::main>(lw::Static<robots::stanford>{}), robots::stanford,
        main_terms());
}

TEST_CASE("A fixed-size model has the run-time model's terms", "[lagrangian][sizes]") {
  check(*make_lagrangian<Calls::main>(tree), tree, main_terms());
}

TEST_CASE("A payload adds to the terms as a body does", "[lagrangian][payload]") {
  Random random(32);
  for (Robot robot : varied_robots()) {
    if (robot.variables.size() > 21) continue;
    const lw::Model<> model = model_of(robot);
    const int frame = random.below(model.frame_count());
    const lw::Body body = random.body();
    robot.parts[frame].masses.push_back({body});
    CAPTURE(model.dof(), model.joint_count(), frame);
    const AnyLagrangian laden = make_lagrangian(lw::with_payload(model, {lw::Frame(frame), body}));
    const lw::Model<> heavier = model_of(robot);
    check_same(*laden, *lagrangian_of(heavier), random_state(random, model), every_term());
    check_batches(*laden, heavier, random, 3);
  }
}

TEST_CASE("Float and long double give the terms of double", "[lagrangian][scalars]") {
  Random random(33);
  for (const Recipe& recipe : {Recipe{.joints = 6, .branch = 0, .coupled = 0, .massless = 0},
                               Recipe{.joints = 9, .coupled = 0.5, .massless = 0},
                               Recipe{.joints = 18, .coupled = 0, .massless = 0}}) {
    CAPTURE(recipe.joints);
    const lw::Model<> model = model_of(random.robot(recipe));
    check(*make_lagrangian<Calls::main>(model.cast<float>()), model, main_terms(), 1e-5);
    check(*make_lagrangian<Calls::main>(model.cast<long double>()), model, main_terms());
  }
}

TEST_CASE("Row-major storage gets the same matrices", "[lagrangian][storage]") {
  Random random(34);
  const Driven x = random_state(random, tree);
  for (const Term term :
       {Term::mass, Term::coriolis, Term::torque_derivatives, Term::acceleration_derivatives,
        Term::link_masses, Term::link_jacobians, Term::centre_jacobian}) {
    CAPTURE(term);
    const MatrixXd expected = lagrangian_of(tree)->get(term, x);
    Eigen::Matrix<double, -1, -1, Eigen::RowMajor> actual(expected.rows(), expected.cols());
    write_to(tree, term, x, actual);
    CHECK(difference(dense(actual), expected) <= 1e-12);
  }

  Eigen::Matrix<double, 3, 5, Eigen::RowMajor> q, tau;
  for (int i = 0; i < q.size(); ++i) q(i) = random.between(-3, 3);
  lw::gravity_torque_batch(tree, q, tau);
  for (int i = 0; i < q.cols(); ++i) {
    CHECK(difference(dense(tau.col(i)), dense(lw::gravity_torque(tree, q.col(i)))) <= 1e-12);
  }
}

TEST_CASE("200 joints work through the caller's storage", "[lagrangian][sizes]") {
  Random random(35);
  for (const double coupled : {0.0, 0.25}) {
    CAPTURE(coupled);
    Robot robot;
    do {
      robot = random.robot({.joints = 200, .branch = 0.1, .coupled = coupled, .massless = 0});
    } while (coupled > 0 && textbook(robot)->dof() == 200);
    const auto model = builder_of(robot).build<lw::Dynamic, 200>();
    const AnySubject expected = textbook(robot);
    State x = random.state(*expected);
    const MatrixXd tau = expected->inverse_dynamics(x);

    const int n = model.dof();
    MatrixXd M(n, n), C(n, n), dq(n, n), dv(n, n);
    lw::mass_matrix(model, x.q, M);
    lw::coriolis_matrix(model, x.q, x.v, C);
    lw::inverse_dynamics_derivatives(model, x.q, x.v, x.a, dq, dv);
    CHECK(difference(sum(sum(times(M, x.a), times(C, x.v)), expected->gravity_torque(x)), tau) <=
          1e-12);
    CHECK(difference(dv, sum(C, C)) <= 1e-12);

    const auto a = lw::forward_dynamics(model, x.q, x.v, VectorXd(tau));
    REQUIRE(a);
    x.a = dense(*a);
    CHECK(difference(expected->inverse_dynamics(x), tau) <= 1e-12);
  }
}
