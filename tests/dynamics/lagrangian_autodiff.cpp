// Analytic derivatives against automatic ones. This file is compiled without optimisation.

#include <linkwork/linkwork.hpp>
#include <unsupported/Eigen/AutoDiff>

#include "support/catch.hpp"
#include "support/lagrangian.hpp"

using namespace support;

namespace {

/// A number and its derivative in one direction.
using Dual = Eigen::AutoDiffScalar<Eigen::Matrix<double, 1, 1>>;
using DualVector = Eigen::VectorX<Dual>;

/// x, changing at the given rate.
DualVector moving(const VectorXd& x, const VectorXd& rate) {
  DualVector result(x.size());
  for (Eigen::Index i = 0; i < x.size(); ++i) result[i] = Dual(x[i], Dual::DerType(rate[i]));
  return result;
}

MatrixXd rate_of(const auto& matrix) {
  MatrixXd rate(matrix.rows(), matrix.cols());
  for (Eigen::Index i = 0; i < matrix.size(); ++i) rate(i) = matrix(i).derivatives()[0];
  return rate;
}

/// The derivatives of both kinds of dynamics, along a random direction of all their inputs.
void check_dynamics(const auto& differentiated, const lw::Model<>& model, Random& random) {
  const int n = model.dof();
  CAPTURE(n, model.joint_count());
  const AnyLagrangian subject = lagrangian_of(model);
  const Driven x = random_state(random, model);
  const Driven dx = random_state(random, model);
  const DualVector q = moving(x.q, dx.q), v = moving(x.v, dx.v);
  const auto along = [&](const MatrixXd& derivatives, const MatrixXd& last) {
    return sum(sum(times(part(derivatives, 0, n), dx.q), times(part(derivatives, 1, n), dx.v)),
               last);
  };

  const MatrixXd M = subject->get(Term::mass, x);
  CHECK(difference(along(subject->get(Term::torque_derivatives, x), times(M, dx.a)),
                   rate_of(lw::inverse_dynamics(differentiated, q, v, moving(x.a, dx.a)))) <=
        1e-12);

  const auto a = lw::forward_dynamics(differentiated, q, v, moving(x.tau, dx.tau));
  REQUIRE(a);
  const MatrixXd d = subject->get(Term::acceleration_derivatives, x);
  CHECK(difference(along(d, times(part(d, 2, n), dx.tau)), rate_of(*a)) <=
        1e-12 + 1e-14 * condition(M));
}

}  // namespace

TEST_CASE("The analytic derivatives match automatic ones", "[lagrangian][autodiff]") {
  Random random(46);
  for (const Robot& robot : varied_robots()) {
    const lw::Model<> model = model_of(robot);
    check_dynamics(model, model, random);
    check_dynamics(model.cast<Dual>(), model, random);
  }
}

TEST_CASE("The symbols match their definition", "[lagrangian][autodiff]") {
  Random random(47);
  for (const Robot& robot : varied_robots()) {
    const lw::Model<> model = model_of(robot);
    const int n = model.dof();
    if (model.joint_count() > 17) continue;
    CAPTURE(n, model.joint_count());
    const Driven x = random_state(random, model);

    MatrixXd dM;
    for (int k = 0; k < n; ++k) {
      append(dM, rate_of(lw::mass_matrix(model, moving(x.q, VectorXd::Unit(n, k)))));
    }
    MatrixXd symbols(n, n * n);
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j < n; ++j) {
        for (int k = 0; k < n; ++k) {
          symbols(i, j * n + k) = (dM(i, k * n + j) + dM(i, j * n + k) - dM(j, i * n + k)) / 2;
        }
      }
    }
    CHECK(difference(lagrangian_of(model)->get(Term::mass_derivatives, x), dM) <= 1e-12);
    CHECK(difference(lagrangian_of(model)->get(Term::symbols, x), symbols) <= 1e-12);
  }
}

TEST_CASE("Energy and the centre of mass change as their terms say", "[lagrangian][autodiff]") {
  Random random(48);
  for (const Robot& robot : varied_robots()) {
    const lw::Model<> model = model_of(robot);
    CAPTURE(model.dof(), model.joint_count());
    const AnyLagrangian subject = lagrangian_of(model);
    const Driven x = random_state(random, model);
    const DualVector q = moving(x.q, x.v), v = moving(x.v, x.a);

    const double power = lw::kinetic_energy(model, q, v).derivatives()[0] +
                         lw::potential_energy(model, q).derivatives()[0];
    const MatrixXd tau = subject_of(model)->inverse_dynamics(x);
    CHECK(difference(column({power}), times(transposed(tau), x.v)) <= 1e-12);
    CHECK(difference(rate_of(lw::centre_of_mass(model, q)),
                     times(subject->get(Term::centre_jacobian, x), x.v)) <= 1e-12);

    // C is linear in v, so its rate at a fixed q is C(q, dv/dt).
    Driven other = x;
    other.v = x.a;
    const DualVector fixed = moving(x.q, VectorXd::Zero(model.dof()));
    CHECK(difference(rate_of(lw::coriolis_matrix(model, fixed, v)),
                     subject->get(Term::coriolis, other)) <= 1e-12);
  }
}
