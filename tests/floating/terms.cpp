// The kinematics and dynamics of floating robots, against reference values and identities.

#include "floating/robots.hpp"

using namespace support;

namespace {

void check_states(const std::string& urdf, const std::string& expected) {
  const Flyer robot = lw::load_floating(urdf);
  const Reference reference = read_expected(expected);
  const lw::Frame tip = robot.frame(reference.tip);
  const MatrixXd P = reordering(robot.model(), reference, 6), Pt = P.transpose();
  const MatrixXd Pq = reordering(robot.model(), reference, 7);
  REQUIRE(reference.states.size() >= 6);
  for (const Records& r : reference.states) {
    const VectorXd q = Pq * r.at("q"), v = P * r.at("v"), a = P * r.at("a");
    const auto check = [&](const char* key, const MatrixXd& value, double tolerance = 1e-11) {
      CAPTURE(expected, key, r.at("q"));
      CHECK(difference(value, r.at(key)) <= tolerance);
    };
    const auto vector = [&](const char* key, const VectorXd& x) { check(key, Pt * x); };
    const auto columns = [&](const char* key, const MatrixXd& J) { check(key, J * P); };
    const auto square = [&](const char* key, const MatrixXd& A) { check(key, Pt * A * P); };
    check("pose", lw::pose(robot, q, tip).matrix().topRows(r.at("pose").rows()));
    check("pose", lw::poses(robot, q)[tip].matrix().topRows(r.at("pose").rows()));
    columns("jacobian", lw::jacobian(robot, q, tip));
    columns("jacobian_rate", lw::jacobian_rate(robot, q, v, tip));
    check("jdot_v", lw::bias_acceleration(robot, q, v, tip));
    vector("tau_gravity", lw::gravity_torque(robot, q));
    vector("coriolis_v", lw::bias_torque(robot, q, v) - lw::gravity_torque(robot, q));
    vector("tau", lw::inverse_dynamics(robot, q, v, a));
    const std::array loads{lw::Load<>(tip, VectorXd(r.at("wrench")))};
    vector("tau_wrench", lw::inverse_dynamics(robot, q, v, a, loads));
    square("mass", lw::mass_matrix(robot, q));
    const MatrixXd C = lw::coriolis_matrix(robot, q, v);
    vector("coriolis_v", C * v);
    square("mass_rate", C + C.transpose());
    const VectorXd tau = P * r.at("fd_tau");
    check("fd_a", Pt * VectorXd(lw::forward_dynamics(robot, q, v, tau).value()), 1e-8);
    const auto derivatives = lw::inverse_dynamics_derivatives(robot, q, v, a);
    square("dtau_dq", derivatives.dq);
    square("dtau_dv", derivatives.dv);
    check("com", dense(lw::centre_of_mass(robot, q)));
    columns("centroidal", lw::centroidal_matrix(robot, q));
    check("centroidal_bias", lw::centroidal_bias(robot, q, v));
    check("kinetic", column({lw::kinetic_energy(robot, q, v)}));
    check("potential", column({lw::potential_energy(robot, q)}));

    VectorXd next = lw::integrate(robot, q, VectorXd(P * r.at("step")));
    for (int sign = 0; sign < 2; ++sign) {
      next.segment(3, 4) *= -1;
      vector("difference", lw::difference(robot, q, next));
    }
    if (next.segment(3, 4).dot(r.at("q_next").col(0).segment(3, 4)) < 0) next.segment(3, 4) *= -1;
    check("q_next", Pq.transpose() * next);
  }
}

/// The same robot on three slides and three turns. Its frames are 7 later.
lw::Model<> on_virtual_joints(const Flyer& robot) {
  lw::Builder own(robot.model()), builder({.gravity = robot.gravity(), .base_name = "world"});
  own.set_base({});
  lw::Frame last = lw::Builder::base();
  for (int i = 0; i < 6; ++i) {
    last = builder.add_joint(
        last, {.name = "virtual " + std::to_string(i),
               .type = i < 3 ? lw::JointType::prismatic : lw::JointType::revolute,
               .axis = {i % 3 == 0 ? 1.0 : 0, i % 3 == 1 ? 1.0 : 0, i % 3 == 2 ? 1.0 : 0}});
  }
  builder.append(last, own.build());
  return builder.build();
}

/// Central differences of f by each entry of a step.
MatrixXd slopes(int n, const std::function<VectorXd(const VectorXd&)>& f) {
  MatrixXd result(f(VectorXd::Zero(n)).size(), n);
  for (int k = 0; k < n; ++k)
    result.col(k) = (f(1e-5 * VectorXd::Unit(n, k)) - f(-1e-5 * VectorXd::Unit(n, k))) / 2e-5;
  return result;
}

}  // namespace

TEST_CASE("Floating robots match the reference", "[floating]") {
  for (const std::string name : {"box", "hopper"}) {
    check_states(own_floating_data + "urdf-cases/" + (name + ".urdf"),
                 own_floating_data + "floating/" + (name + ".expected"));
  }
  if (!std::filesystem::exists(foreign_floating_data)) return;
  for (const std::string name : {"solo12", "simple_humanoid"}) {
    check_states(foreign_floating_data + "urdf/" + (name + ".urdf"),
                 foreign_floating_data + "floating/" + (name + ".expected"));
  }
}

TEST_CASE("A floating tree is the same tree on six virtual joints", "[floating]") {
  for (int seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Flyer robot = random_flyer(random, seed);
    const lw::Model<> chain = on_virtual_joints(robot);
    const int n = robot.dof();
    const VectorXd u = random.vector(n, 1), du = random.vector(n, 2), ddu = random.vector(n, 3);
    const lw::Frame root(7), tip = last_frame(robot), chain_tip = last_frame(chain);

    const Eigen::Isometry3d X = lw::pose(chain, u, root);
    VectorXd q(n + 1);
    q << X.translation(), 3 * Eigen::Quaterniond(X.linear()).coeffs(), u.tail(n - 6);
    MatrixXd T = MatrixXd::Identity(n, n);
    T.topRows(6) = lw::jacobian(chain, u, root);
    const MatrixXd Tt = T.transpose();
    const VectorXd v = T * du;
    VectorXd a = T * ddu;
    a.head<6>() += lw::bias_acceleration(chain, u, du, root);

    const VectorXd w = random.vector(6, 5);
    const std::array loads{lw::Load<>(tip, w), lw::Load<>(lw::Frame(0), w)};
    const std::array chain_loads{lw::Load<>(chain_tip, w), lw::Load<>(root, w)};
    const VectorXd tau = lw::inverse_dynamics(robot, q, v, a, loads);
    const MatrixXd M = lw::mass_matrix(robot, q), A = lw::centroidal_matrix(robot, q);
    const auto same_columns = [&](const MatrixXd& ours, const MatrixXd& theirs) {
      return difference(ours * T, theirs) < 1e-12;
    };
    CHECK(difference(Tt * tau, lw::inverse_dynamics(chain, u, du, ddu, chain_loads)) < 1e-12);
    CHECK(same_columns(Tt * M, lw::mass_matrix(chain, u)));
    CHECK(same_columns(lw::jacobian(robot, q, tip), lw::jacobian(chain, u, chain_tip)));
    CHECK(same_columns(lw::local_jacobian(robot, q, tip), lw::local_jacobian(chain, u, chain_tip)));
    CHECK(same_columns(lw::link_jacobian(robot, q, 0), lw::link_jacobian(chain, u, 6)));
    CHECK(same_columns(A, lw::centroidal_matrix(chain, u)));
    CHECK(
        same_columns(lw::centre_of_mass_jacobian(robot, q), lw::centre_of_mass_jacobian(chain, u)));
    CHECK(difference(A * a + VectorXd(lw::centroidal_bias(robot, q, v)),
                     MatrixXd(lw::centroidal_matrix(chain, u)) * ddu +
                         VectorXd(lw::centroidal_bias(chain, u, du))) < 1e-12);
    CHECK(difference(lw::velocity(robot, q, v, tip), lw::velocity(chain, u, du, chain_tip)) <
          1e-12);
    CHECK(difference(lw::joint_wrenches(robot, q, v, a, loads),
                     MatrixXd(lw::joint_wrenches(chain, u, du, ddu, chain_loads))
                         .rightCols(robot.joint_count())) < 1e-12);

    CHECK(difference(lw::forward_dynamics(robot, q, v, tau, loads).value(), a) < 1e-8);
    CHECK(difference(M * MatrixXd(lw::mass_inverse(robot, q).value()), MatrixXd::Identity(n, n)) <
          1e-8);
    const auto terms = lw::cycle_terms(robot, q, v, tip);
    CHECK(difference(terms.mass, M) + difference(terms.bias, lw::bias_torque(robot, q, v)) < 1e-12);
    const MatrixXd J = terms.jacobian;
    CHECK(difference(MatrixXd(lw::task_inertia(robot, q, tip).value()) * J *
                         MatrixXd(lw::mass_inverse(robot, q).value()) * MatrixXd(J.transpose()),
                     MatrixXd::Identity(6, 6)) < 1e-8);
    CHECK(difference(J * VectorXd(lw::damped_joint_velocity(robot, q, w, tip, 1e-6)), w) < 1e-8);
    CHECK(VectorXd(lw::friction_torque(robot, v)).isZero(0));
    CHECK(difference(lw::momentum(robot, q, v), M * v) < 1e-12);
    VectorXd by_bodies = lw::inverse_dynamics(robot, q, v, a);
    for (int k = 6; k < n; ++k) by_bodies[k] -= robot.model().rotor_inertia(k - 6) * a[k];
    CHECK(difference(lw::regressor(robot, q, v, a) * VectorXd(lw::inertial_parameters(robot)),
                     by_bodies) < 1e-12);
  }
}

TEST_CASE("A floating robot's derivatives are slopes along integrate", "[floating]") {
  for (int seed = 0; seed < 8; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Flyer robot = random_flyer(random, seed);
    const int n = robot.dof();
    const VectorXd q = random_position(random, robot);
    const VectorXd v = random.vector(n, 2), a = random.vector(n, 3);
    const VectorXd tau = lw::inverse_dynamics(robot, q, v, a);
    const auto moved = [&](const VectorXd& dq) { return VectorXd(lw::integrate(robot, q, dq)); };
    const MatrixXd by_q = slopes(n, [&](const VectorXd& dq) -> VectorXd {
      return lw::inverse_dynamics(robot, moved(dq), v, a);
    });
    const MatrixXd by_v = slopes(n, [&](const VectorXd& dv) -> VectorXd {
      return lw::inverse_dynamics(robot, q, VectorXd(v + dv), a);
    });
    const auto inverse = lw::inverse_dynamics_derivatives(robot, q, v, a);
    CHECK(difference(inverse.dq, by_q) < 1e-7);
    CHECK(difference(inverse.dv, by_v) < 1e-7);
    const auto forward = lw::forward_dynamics_derivatives(robot, q, v, tau).value();
    const MatrixXd M = lw::mass_matrix(robot, q), C = lw::coriolis_matrix(robot, q, v);
    CHECK(difference(M * MatrixXd(forward.dq), -by_q) < 1e-7);
    CHECK(difference(M * MatrixXd(forward.dv), -by_v) < 1e-7);

    const MatrixXd mass_rate = slopes(1, [&](const VectorXd& t) -> VectorXd {
      return MatrixXd(lw::mass_matrix(robot, moved(t[0] * v))).reshaped();
    });
    CHECK(difference(MatrixXd(C + C.transpose()).reshaped(), mass_rate) < 1e-7);
    CHECK(difference(C * v, lw::bias_torque(robot, q, v) - lw::gravity_torque(robot, q)) < 1e-12);
  }
}

TEST_CASE("In free flight, momentum and energy are kept as the step shrinks", "[floating]") {
  const Flyer robot =
      lw::load_floating(own_floating_data + "urdf-cases/hopper.urdf", {.gravity = {0, 0, 0}});
  const VectorXd none = VectorXd::Zero(robot.dof());
  const auto drift = [&](int steps) {
    VectorXd q = lw::zero_position(robot), v = VectorXd::Constant(robot.dof(), 0.3);
    v[4] = 7;  // It pitches through more than a whole turn.
    const auto kept = [&] {
      VectorXd numbers(7);
      numbers << MatrixXd(lw::centroidal_matrix(robot, q)) * v, lw::kinetic_energy(robot, q, v);
      return numbers;
    };
    const VectorXd before = kept();
    for (int i = 0; i < steps; ++i) {
      const double dt = 1.0 / steps;
      const VectorXd q_half = lw::integrate(robot, q, VectorXd(dt / 2 * v));
      const VectorXd v_half = v + dt / 2 * lw::forward_dynamics(robot, q, v, none).value();
      q = lw::integrate(robot, q, VectorXd(dt * v_half));
      v += dt * lw::forward_dynamics(robot, q_half, v_half, none).value();
    }
    return difference(kept(), before);
  };
  const double coarse = drift(250), fine = drift(1000);
  CHECK(fine < 1e-3);
  CHECK(fine < coarse / 10);
}

TEST_CASE("A floating robot takes payloads, bad input and no heap", "[floating]") {
  Random random(5);
  const Flyer robot = random_flyer(random, 2);
  const int n = robot.dof();
  const VectorXd q = random_position(random, robot), v = random.vector(n, 1);
  const lw::Frame tip = last_frame(robot);
  const std::array held{lw::Constraint{tip}, lw::Constraint{tip, lw::ConstraintType::fixed}};
  const Eigen::Isometry3d target = random.placement();
  const auto count_answers = [&](const VectorXd& at) {
    const auto answers = [](const auto& matrix) { return matrix.array().isNaN().all() ? 0 : 1; };
    return answers(lw::pose(robot, at, tip).matrix()) + answers(lw::jacobian(robot, at, tip)) +
           answers(lw::inverse_dynamics(robot, at, v, v)) + answers(lw::mass_matrix(robot, at)) +
           answers(lw::coriolis_matrix(robot, at, v)) + answers(lw::centroidal_matrix(robot, at)) +
           answers(lw::inverse_dynamics_derivatives(robot, at, v, v).dq) +
           answers(lw::integrate(robot, at, v)) + answers(lw::difference(robot, q, at)) +
           answers(lw::inverse_kinematics(robot, tip, target, at).q) +
           (lw::forward_dynamics(robot, at, v, v) ? 1 : 0) +
           (lw::impact(robot, at, v, held) ? 1 : 0) +
           (lw::constrained_dynamics(robot, at, v, v, std::span(held).first(1)) ? 1 : 0) +
           (lw::close_loops(robot, at, held) ? 1 : 0) +
           (lw::follow_constraints(robot, at, v, v, held) ? 1 : 0);
  };
  int count = 0;
  CHECK(allocations_during([&] { count = count_answers(q); }) == 0);
  CHECK(count == 15);
  for (const double bad : {0.0, support::nan, infinity}) {
    VectorXd at = q;
    at.segment(3, 4).setConstant(bad);
    CHECK(count_answers(at) == 0);
  }
  for (int k = 0; k < 6; ++k) {
    VectorXd bad = v;
    bad[k] = infinity;
    CHECK(lw::inverse_dynamics(robot, q, bad, v).hasNaN());
    CHECK(lw::inverse_dynamics(robot, q, v, bad).hasNaN());
    CHECK(!lw::forward_dynamics(robot, q, bad, v));
    CHECK(!lw::forward_dynamics(robot, q, v, bad));
  }

  const lw::Body body = random.body();
  for (const lw::Frame frame : {lw::Frame(0), tip}) {
    lw::Builder heavier(robot.model());
    heavier.add_body(frame, body);
    CHECK(difference(lw::inverse_dynamics(lw::with_payload(robot, {frame, body}), q, v, v),
                     lw::inverse_dynamics(Flyer(heavier.build()), q, v, v)) < 1e-12);
  }

  CHECK_THROWS_AS(Flyer(lw::Model<>()), lw::Error);

  // A root without mass can turn against its only joint.
  lw::Builder stick;
  stick.add_joint(lw::Builder::base(), {.name = "hinge", .body = body});
  const VectorXd ones = VectorXd::Ones(8), seven = ones.head(7);
  CHECK(!lw::forward_dynamics(Flyer(stick.build()), ones, seven, seven));
  CHECK(!lw::mass_inverse(Flyer(stick.build()), ones));
}

TEST_CASE("Inverse kinematics moves a floating root only if it must", "[floating]") {
  for (const char* name : {"hopper", "box"}) {
    const Flyer robot = lw::load_floating(own_floating_data + "urdf-cases/" + name + ".urdf");
    Random random(1);
    const lw::Frame tip = last_frame(robot);
    VectorXd q = lw::zero_position(robot);
    q.head(7) = column({1, 2, 3, 0.5, -0.5, 0.5, 0.5});
    q = lw::inverse_kinematics(robot, tip, lw::pose(robot, q, tip), q).q;  // within the limits
    VectorXd bent = q;
    bent.tail(robot.dof() - 6).array() += 0.02;
    const auto near = lw::inverse_kinematics(robot, tip, lw::pose(robot, q, tip), bent);
    CHECK(near.converged);
    CHECK(difference(near.q.head(7), q.head(7)) < 1e-15);

    for (const lw::AxisWeights<> weights :
         {lw::AxisWeights<>{1, 1, 1, 1, 1, 1}, {1, 1, 1, 0, 0, 0}, {1, 0, 1, 1, 1, 0}}) {
      const Eigen::Isometry3d target = random.placement();
      const auto far = lw::inverse_kinematics(robot, tip, target, q, {.weights = weights});
      REQUIRE(far.converged);
      const VectorXd error = lw::pose_error(target, lw::pose(robot, VectorXd(far.q), tip));
      CHECK(error.cwiseProduct(VectorXd::Map(weights.data(), 6)).norm() < 1e-9);
    }
  }
}

TEST_CASE("A floating state converts to and from other conventions", "[floating]") {
  using enum lw::RootConvention;
  Random random(3);
  const Flyer robot = random_flyer(random, 2);
  const int n = robot.dof();
  const VectorXd q = random_position(random, robot);
  const VectorXd v = random.vector(n, 2), a = random.vector(n, 2);
  const VectorXd in_own_axes = lw::local_velocity(robot, q, v, lw::Frame(0));
  for (const lw::RootConvention other : {pinocchio, mujoco}) {
    const VectorXd their_q = lw::convert_position(robot, q, linkwork, other);
    const VectorXd their_v = lw::convert_velocity(robot, q, v, linkwork, other);
    const VectorXd their_a = lw::convert_acceleration(robot, q, v, a, linkwork, other);
    const VectorXd their_tau = lw::convert_torque(robot, q, a, linkwork, other);
    CHECK(their_q[other == mujoco ? 3 : 6] == q[6]);
    CHECK(their_q[other == mujoco ? 4 : 3] == q[3]);
    CHECK(difference(their_v.head(3), (other == mujoco ? v : in_own_axes).head(3)) < 1e-14);
    CHECK(difference(their_v.segment(3, 3), in_own_axes.tail(3)) < 1e-14);
    CHECK(std::abs(their_tau.dot(their_v) - a.dot(v)) < 1e-13);
    CHECK(difference(their_a, slopes(1, [&](const VectorXd& t) -> VectorXd {
                       return lw::convert_velocity(
                           robot, VectorXd(lw::integrate(robot, q, VectorXd(t[0] * v))),
                           VectorXd(v + t[0] * a), linkwork, other);
                     })) < 1e-8);

    CHECK(difference(lw::convert_position(robot, their_q, other, linkwork), q) == 0);
    CHECK(difference(lw::convert_velocity(robot, their_q, their_v, other, linkwork), v) < 1e-14);
    CHECK(difference(lw::convert_acceleration(robot, their_q, their_v, their_a, other, linkwork),
                     a) < 1e-14);
  }
}
