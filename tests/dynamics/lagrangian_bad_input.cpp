// What the Lagrangian calls do with input that is wrong.

#include <functional>
#include <linkwork/dynamics/christoffel.hpp>
#include <utility>

#include "support/aborts.hpp"
#include "support/catch.hpp"
#include "support/lagrangian.hpp"

using namespace support;

namespace {

/// Puts NaN and infinities in one number of x. Whatever depends on that number must then be NaN or
/// missing. Returns how many results did depend on it.
int check_spreads(const Lagrangian& subject, Driven& x, double& number) {
  const double original = number;
  int dependent = 0;
  for (const Term term : every_term()) {
    const auto with = [&](double value) {
      number = value;
      return subject.get(term, x);
    };
    const MatrixXd first = with(0.3);
    const MatrixXd second = with(1.1);
    REQUIRE(first.size() == second.size());
    for (const double bad : {support::nan, infinity, -infinity}) {
      const MatrixXd result = with(bad);
      int missed = 0;
      for (Eigen::Index i = 0; i < result.size(); ++i) {
        if (std::abs(first(i) - second(i)) < 1e-9 * (1 + std::abs(first(i)))) continue;
        ++dependent;
        missed += std::isnan(result(i)) ? 0 : 1;
      }
      CAPTURE(term, bad);
      CHECK(missed == 0);
    }
  }
  number = original;
  return dependent;
}

void check_refused(const std::function<MatrixXd()>& call) {
#ifdef NDEBUG
  const MatrixXd result = call();
  CHECK((result.size() == 0 || all_nan(result)));
#else
  CHECK(aborts_with("wrong size", call));
#endif
}

}  // namespace

TEST_CASE("Lagrangian terms that depend on a NaN or an infinity are NaN", "[lagrangian][errors]") {
  for (int seed = 0; seed < 21; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int joints = 1 + seed % 7;
    const lw::Model<> model =
        model_of(seed < 7 ? plain_chain(random, joints)
                          : random.robot({.joints = joints, .prismatic = 0.4, .massless = 0}));
    const AnyLagrangian subject = lagrangian_of(model);
    Driven x = random_state(random, model);
    int dependent = 0;
    int input = 0;
    for (VectorXd* numbers : {&x.q, &x.v, &x.a, &x.tau, &x.loads[1].wrench}) {
      CAPTURE(input++);
      for (double& number : *numbers) dependent += check_spreads(*subject, x, number);
    }
    CHECK(dependent > 0);
  }
}

TEST_CASE("Forward dynamics is empty for any input that is not finite", "[lagrangian][errors]") {
  Random random(44);
  for (const Robot& robot : varied_robots()) {
    const lw::Model<> model = model_of(robot);
    Driven x = random_state(random, model);
    for (VectorXd* numbers : {&x.q, &x.v, &x.tau}) {
      for (const double bad : {support::nan, infinity}) {
        CAPTURE(model.dof(), bad, numbers == &x.q, numbers == &x.v);
        double& number = (*numbers)[random.below(model.dof())];
        const double original = std::exchange(number, bad);
        CHECK(lagrangian_of(model)->get(Term::acceleration, x).size() == 0);
        CHECK(lagrangian_of(model)->get(Term::acceleration_derivatives, x).size() == 0);
        number = original;
      }
    }
    x.loads.back().frame = lw::Frame(model.frame_count());
    CHECK(lagrangian_of(model)->get(Term::loaded_acceleration, x).size() == 0);
  }
}

TEST_CASE("The Lagrangian calls refuse a wrong size", "[lagrangian][errors]") {
  Random random(45);
  const lw::Model<> model = model_of(plain_chain(random, 7));
  const AnyLagrangian subject = lagrangian_of(model);
  const Driven good = random_state(random, model);

  for (const int size : {0, 6, 1000}) {
    const auto check = [&](VectorXd Driven::*input, const std::vector<Term>& terms) {
      Driven x = good;
      x.*input = random.vector(size, 1);
      for (const Term term : terms) {
        CAPTURE(size, term);
        check_refused([&] {
          const MatrixXd result = subject->get(term, x);
          return term == Term::cycle ? dense(result.topRows(4)) : result;  // Without the padding.
        });
      }
    };
    check(&Driven::q, every_term());
    check(&Driven::v, {Term::coriolis, Term::bias, Term::kinetic, Term::momentum,
                       Term::acceleration, Term::loaded_acceleration, Term::torque_derivatives,
                       Term::acceleration_derivatives, Term::symbols_coriolis, Term::cycle});
    check(&Driven::a, {Term::torque_derivatives});
    check(&Driven::tau,
          {Term::acceleration, Term::loaded_acceleration, Term::acceleration_derivatives});
  }

  const auto check_storage = [&](Term term, int rows, int cols) {
    CAPTURE(term, rows, cols);
    check_refused([&] {
      MatrixXd out = MatrixXd::Ones(rows, cols);
      write_term(model, term, good, out);
      return out;
    });
  };
  check_storage(Term::mass, 7, 6);
  check_storage(Term::coriolis, 8, 7);
  check_storage(Term::centre_jacobian, 6, 7);
  check_storage(Term::torque_derivatives, 6, 12);
  check_storage(Term::acceleration_derivatives, 8, 24);
  check_storage(Term::link_masses, 2, 14);
  check_storage(Term::link_jacobians, 3, 49);

  for (const Batch kind : {Batch::gravity, Batch::inverse, Batch::forward}) {
    for (const int wrong : {0, 1, 2, 3}) {
      if (kind == Batch::gravity && (wrong == 1 || wrong == 2)) continue;
      for (const MatrixXd& bad : {MatrixXd(MatrixXd::Ones(6, 5)), MatrixXd(MatrixXd::Ones(7, 4))}) {
        CAPTURE(kind, wrong, bad.rows());
        check_refused([&] {
          List<MatrixXd> matrices(4, MatrixXd::Ones(7, 5));
          matrices[wrong] = bad;
          subject->batch(kind, matrices[0], matrices[1], matrices[2], matrices[3]);
          return matrices[3];
        });
      }
    }
  }
}

TEST_CASE("Symbols that have been moved from give NaN", "[lagrangian]") {
  Random random(5);
  const lw::Model<> model = model_of(plain_chain(random, 3));
  const VectorXd q = random.vector(3, 1);
  lw::Christoffel symbols(model);
  const lw::Christoffel taken = std::move(symbols);

  // NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
  lw::christoffel_symbols(model, q, symbols);
  CHECK(std::isnan(symbols(0, 1, 2)));
  CHECK(all_nan(symbols.mass_derivative(1)));
  CHECK(all_nan(symbols.coriolis_matrix(q)));
  // NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
  CHECK(taken.dof() == 3);
}
