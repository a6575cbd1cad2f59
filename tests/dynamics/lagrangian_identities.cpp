// What the Lagrangian terms owe to each other and to the textbook recursion, on random robots.

#include <functional>

#include "support/catch.hpp"
#include "support/lagrangian.hpp"

using namespace support;

namespace {

constexpr double tolerance = 1e-12;

struct Case {
  lw::Model<> model;
  AnySubject textbook;
  AnyLagrangian subject;
  Driven x;
  int n;

  MatrixXd operator[](Term term) const { return subject->get(term, x); }
};

void for_each_case(const std::function<void(const Case&)>& check) {
  int index = 0;
  for (const Robot& robot : varied_robots()) {
    const lw::Model<> model = model_of(robot);
    CAPTURE(index, model.dof(), model.joint_count());
    Random random(index++);
    check({model, textbook(robot), lagrangian_of(model), random_state(random, model), model.dof()});
  }
}

}  // namespace

TEST_CASE("The links' shares and the rotors add up to M", "[lagrangian]") {
  for_each_case([](const Case& c) {
    MatrixXd total = MatrixXd::Zero(c.n, c.n);
    for (int k = 0; k < c.n; ++k) total(k, k) = c.model.rotor_inertia(k);
    const MatrixXd shares = c[Term::link_masses];
    for (int i = 0; i < c.model.joint_count(); ++i) total = sum(total, part(shares, i, c.n));
    CHECK(difference(c[Term::mass], total) <= tolerance);
  });
}

TEST_CASE("M is symmetric and positive definite", "[lagrangian]") {
  for_each_case([](const Case& c) {
    const MatrixXd M = c[Term::mass];
    CHECK(difference(M, transposed(M)) <= tolerance);
    CHECK_NOTHROW(solve(M, c.x.tau));
  });
}

TEST_CASE("M a + C v + g is the Newton-Euler torque", "[lagrangian]") {
  for_each_case([](const Case& c) {
    const MatrixXd bias = sum(times(c[Term::coriolis], c.x.v), c.textbook->gravity_torque(c.x));
    CHECK(difference(c[Term::bias], bias) <= tolerance);
    CHECK(difference(sum(times(c[Term::mass], c.x.a), bias), c.textbook->inverse_dynamics(c.x)) <=
          tolerance);
  });
}

TEST_CASE("dM/dt is C + C^T, and the symbols give the same C", "[lagrangian]") {
  for_each_case([](const Case& c) {
    const MatrixXd C = c[Term::coriolis];
    const MatrixXd dM = c[Term::mass_derivatives];
    MatrixXd rate = MatrixXd::Zero(c.n, c.n);
    for (int k = 0; k < c.n; ++k) rate = sum(rate, part(dM, k, c.n), c.x.v[k]);
    CHECK(difference(rate, sum(C, transposed(C))) <= tolerance);
    CHECK(difference(c[Term::symbols_coriolis], C) <= tolerance);
  });
}

TEST_CASE("The symbols are symmetric in their last two indices", "[lagrangian]") {
  for_each_case([](const Case& c) {
    const MatrixXd symbols = c[Term::symbols];
    MatrixXd swapped = symbols;
    for (int i = 0; i < c.n; ++i) {
      for (int jk = 0; jk < c.n * c.n; ++jk) swapped(i, jk) = symbols(i, jk % c.n * c.n + jk / c.n);
    }
    CHECK(difference(symbols, swapped) <= tolerance);
  });
}

TEST_CASE("Momentum is M v and kinetic energy v^T M v / 2", "[lagrangian]") {
  for_each_case([](const Case& c) {
    const MatrixXd p = times(c[Term::mass], c.x.v);
    CHECK(difference(c[Term::momentum], p) <= tolerance);
    CHECK(difference(c[Term::kinetic], column({times(transposed(p), c.x.v)(0) / 2})) <= tolerance);
  });
}

TEST_CASE("Centres of mass and potential energy follow from the bodies", "[lagrangian]") {
  Random random(36);
  for (const Robot& robot : varied_robots()) {
    const lw::Model<> model = model_of(robot);
    const int n = model.dof();
    CAPTURE(n, model.joint_count());
    const AnySubject frames = textbook(robot);
    const Driven x = random_state(random, model);

    // Each link's integrals of dm, r dm and J dm. The base comes first.
    struct Link {
      double mass;
      MatrixXd moment, jacobian;
    };
    const Link none{0, MatrixXd::Zero(3, 1), MatrixXd::Zero(6, n)};
    List<Link> links{none};
    Link total = none;
    List<int> link_of_part;
    for (const Robot::Part& body : robot.parts) {
      const lw::Frame frame(static_cast<int>(link_of_part.size()));
      if (body.joint) {
        link_of_part.push_back(static_cast<int>(links.size()));
        links.push_back(none);
      } else {
        link_of_part.push_back(body.parent < 0 ? 0 : link_of_part[body.parent]);
      }
      const Eigen::Isometry3d X(Eigen::Matrix4d(frames->pose(x, frame)));
      for (const auto& [mass, placement] : body.masses) {
        const Eigen::Vector3d centre =
            X * (placement * Eigen::Vector3d(mass.com.x, mass.com.y, mass.com.z));
        MatrixXd J = frames->jacobian(x, frame);
        for (int k = 0; k < n; ++k) {
          J.block<3, 1>(0, k) += J.block<3, 1>(3, k).cross(centre - X.translation());
        }
        for (Link* link : {&links[link_of_part.back()], &total}) {
          *link = {link->mass + mass.mass, sum(link->moment, dense(centre), mass.mass),
                   sum(link->jacobian, J, mass.mass)};
        }
      }
    }

    const AnyLagrangian subject = lagrangian_of(model);
    const MatrixXd jacobians = subject->get(Term::link_jacobians, x);
    for (int i = 0; i < model.joint_count(); ++i) {
      CHECK(difference(part(jacobians, i, n), links[i + 1].jacobian / links[i + 1].mass) <=
            tolerance);
    }
    CHECK(difference(subject->get(Term::centre, x), total.moment / total.mass) <= tolerance);
    total.jacobian /= total.mass;
    CHECK(difference(subject->get(Term::centre_jacobian, x), dense(total.jacobian.topRows(3))) <=
          tolerance);
    const MatrixXd less_moving = sum(links[0].moment, total.moment, -1);
    CHECK(difference(subject->get(Term::potential, x),
                     times(transposed(less_moving), dense(robot.gravity))) <= tolerance);
  }
}

TEST_CASE("Forward dynamics inverts inverse dynamics, also under loads", "[lagrangian]") {
  for_each_case([](const Case& c) {
    const MatrixXd M = c[Term::mass];
    const double allowed = 1e-12 + 1e-14 * condition(M);
    CHECK(difference(c[Term::acceleration], solve(M, sum(c.x.tau, c[Term::bias], -1))) <= allowed);

    Driven x = c.x;
    x.tau = c.textbook->inverse_dynamics(x);
    CHECK(difference(c.subject->get(Term::acceleration, x), x.a) <= allowed);
    x.tau = c.textbook->loaded_inverse_dynamics(x);
    CHECK(difference(c.subject->get(Term::loaded_acceleration, x), x.a) <= allowed);
  });
}

TEST_CASE("cycle_terms equals the separate calls", "[lagrangian]") {
  for_each_case([](const Case& c) {
    const lw::Frame last(c.model.frame_count() - 1);
    MatrixXd expected;
    append(expected, c.textbook->pose(c.x, last), c.n + 6);
    append(expected, c.textbook->jacobian(c.x, last), c.n + 6);
    append(expected, c[Term::mass], c.n + 6);
    append(expected, c[Term::bias], c.n + 6);
    CHECK(difference(c[Term::cycle], expected) <= tolerance);
  });
}

TEST_CASE("Writing to a block fills it and touches nothing else", "[lagrangian][storage]") {
  for_each_case([](const Case& c) {
    for (const Term term :
         {Term::mass, Term::coriolis, Term::torque_derivatives, Term::acceleration_derivatives,
          Term::link_masses, Term::link_jacobians, Term::centre_jacobian}) {
      CAPTURE(term);
      const MatrixXd result = c[term];
      MatrixXd actual = MatrixXd::Constant(result.rows() + 17, result.cols() + 2, 0.5);
      MatrixXd expected = actual;
      expected.block(8, 1, result.rows(), result.cols()) = result;
      write_term(c.model, term, c.x, actual.block(8, 1, result.rows(), result.cols()));
      CHECK(difference(actual, expected) == 0);
    }
  });
}
