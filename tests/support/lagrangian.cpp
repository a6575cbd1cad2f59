#include "support/lagrangian.hpp"

#include <Eigen/Cholesky>
#include <array>
#include <ostream>
#include <stdexcept>

#include "support/catch.hpp"

namespace support {
namespace {

constexpr std::array term_names{"mass",
                                "coriolis",
                                "symbols",
                                "bias",
                                "kinetic",
                                "potential",
                                "acceleration",
                                "torque_derivatives",
                                "acceleration_derivatives",
                                "momentum",
                                "loaded_acceleration",
                                "mass_derivatives",
                                "symbols_coriolis",
                                "link_masses",
                                "link_jacobians",
                                "centre",
                                "centre_jacobian",
                                "cycle"};

std::vector<Term> terms_up_to(Term last) {
  std::vector<Term> terms;
  for (int i = 0; i <= static_cast<int>(last); ++i) terms.push_back(static_cast<Term>(i));
  return terms;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, Term term) {
  return out << term_names.at(static_cast<std::size_t>(term));
}

const std::vector<Term>& every_term() {
  static const std::vector<Term> terms = terms_up_to(Term::cycle);
  return terms;
}

const std::vector<Term>& main_terms() {
  static const std::vector<Term> terms = terms_up_to(Term::acceleration_derivatives);
  return terms;
}

Driven random_state(Random& random, const lw::Model<>& model) {
  return {random.state(*subject_of(model)), random.vector(model.dof(), 20)};
}

void check_same(const Lagrangian& actual, const Lagrangian& expected, const Driven& x,
                const std::vector<Term>& terms, double tolerance) {
  const double inverting = 1 + condition(expected.get(Term::mass, x)) / 100;
  for (const Term term : terms) {
    CAPTURE(term);
    const bool inverts = term == Term::acceleration || term == Term::loaded_acceleration ||
                         term == Term::acceleration_derivatives;
    const MatrixXd result = actual.get(term, x);
    CHECK(result.size() > 0);
    CHECK(difference(result, expected.get(term, x)) <= tolerance * (inverts ? inverting : 1));
  }
}

void check_batches(const Lagrangian& subject, const lw::Model<>& model, Random& random, int count,
                   double tolerance) {
  const AnySubject newton_euler = subject_of(model);
  const AnyLagrangian single = lagrangian_of(model);
  MatrixXd q(model.dof(), 0);
  MatrixXd v = q, a = q, tau = q, gravity = q, torques = q, accelerations = q;
  double worst_condition = 0;
  for (int i = 0; i < count; ++i) {
    const Driven x = random_state(random, model);
    append(q, x.q);
    append(v, x.v);
    append(a, x.a);
    append(tau, x.tau);
    append(gravity, newton_euler->gravity_torque(x));
    append(torques, newton_euler->inverse_dynamics(x));
    append(accelerations, single->get(Term::acceleration, x));
    worst_condition = std::max(worst_condition, condition(single->get(Term::mass, x)));
  }

  const auto check = [&](Batch kind, MatrixXd& last, const MatrixXd& expected, double allowed) {
    CAPTURE(count, kind);
    // The result goes in the middle of a larger matrix, whose border must stay.
    MatrixXd actual = MatrixXd::Constant(q.rows() + 2, count + 2, 0.5);
    MatrixXd wanted = actual;
    wanted.block(1, 1, q.rows(), count) = expected;
    subject.batch(kind, q, v, last, actual.block(1, 1, q.rows(), count));
    CHECK(difference(actual, wanted) <= allowed);

    MatrixXd in_place = q;
    subject.batch(kind, in_place, v, last, in_place);
    CHECK(difference(in_place, expected) <= allowed);
  };
  check(Batch::gravity, a, gravity, tolerance);
  check(Batch::inverse, a, torques, tolerance);
  check(Batch::forward, tau, accelerations, tolerance * (1 + worst_condition / 100));
}

Robot plain_chain(Random& random, int joints) {
  return random.robot({.joints = joints, .branch = 0, .prismatic = 0, .coupled = 0, .massless = 0});
}

const std::vector<Robot>& varied_robots() {
  static const std::vector<Robot> robots = [] {
    std::vector<Robot> result;
    Random random(30);
    for (const int joints : {1, 2, 3, 4, 5, 6, 6, 7, 7, 8, 9, 12, 16, 17, 21, 30}) {
      result.push_back(plain_chain(random, joints));
      result.push_back(random.robot({.joints = joints, .branch = 0, .coupled = 0, .massless = 0}));
      result.push_back(random.robot({.joints = joints, .coupled = 0, .massless = 0}));
      result.push_back(random.robot({.joints = joints, .branch = 0, .massless = 0}));
      result.push_back(random.robot({.joints = joints, .massless = 0}));
      result.push_back(
          random.robot({.joints = joints, .branch = 0.7, .coupled = 0.6, .massless = 0}));
    }
    return result;
  }();
  return robots;
}

MatrixXd times(const MatrixXd& A, const MatrixXd& B) {
  if (A.cols() != B.rows()) throw std::logic_error("a product of matrices that do not fit");
  return A.lazyProduct(B);
}

MatrixXd transposed(const MatrixXd& A) { return A.transpose(); }

MatrixXd sum(const MatrixXd& A, const MatrixXd& B, double factor_of_B) {
  if (A.rows() != B.rows() || A.cols() != B.cols()) throw std::logic_error("a sum of two sizes");
  return A + factor_of_B * B;
}

MatrixXd solve(const MatrixXd& A, const MatrixXd& B) {
  const Eigen::LDLT<MatrixXd> factors(A);
  if (!(factors.vectorD().minCoeff() > 0)) throw std::logic_error("not positive definite");
  return factors.solve(B);
}

double condition(const MatrixXd& A) {
  return A.norm() * solve(A, MatrixXd::Identity(A.rows(), A.rows())).norm();
}

void append(MatrixXd& matrices, const MatrixXd& next, Eigen::Index rows) {
  MatrixXd result = MatrixXd::Zero(std::max(rows, next.rows()), matrices.cols() + next.cols());
  if (matrices.cols() > 0 && matrices.rows() != result.rows())
    throw std::logic_error("two heights");
  std::copy_n(matrices.data(), matrices.size(), result.data());
  result.topRightCorner(next.rows(), next.cols()) = next;
  matrices.swap(result);
}

MatrixXd part(const MatrixXd& matrices, Eigen::Index index, Eigen::Index width) {
  if ((index + 1) * width > matrices.cols()) throw std::logic_error("no such part");
  return matrices.middleCols(index * width, width);
}

}  // namespace support
