// The Lagrangian terms of run-time models against Pinocchio's values.

#include "support/catch.hpp"
#include "support/lagrangian.hpp"
#include "support/reference.hpp"

using namespace support;

namespace {

void check_state(const Lagrangian& subject, const Records& expected, const Driven& x) {
  const auto check = [&](const std::string& key, const MatrixXd& actual) {
    CAPTURE(key);
    CHECK(difference(actual, expected.at(key)) <= 1e-12);
  };
  check("mass", subject.get(Term::mass, x));
  check("coriolis", subject.get(Term::coriolis, x));
  check("coriolis", subject.get(Term::symbols_coriolis, x));
  check("kinetic", subject.get(Term::kinetic, x));
  check("potential", subject.get(Term::potential, x));

  const Eigen::Index n = x.q.size();
  if (n <= 7) {
    check("dtau_dq", part(subject.get(Term::torque_derivatives, x), 0, n));
    check("dtau_dv", part(subject.get(Term::torque_derivatives, x), 1, n));
  }
  if (expected.contains("christoffel")) check("christoffel", subject.get(Term::symbols, x));

  const MatrixXd a = subject.get(Term::acceleration, x);
  if (expected.contains("fd_a")) {
    CHECK(difference(a, expected.at("fd_a")) <= 1e-12 + 1e-14 * expected.at("mass_condition")(0));
  } else {
    CHECK(a.size() == 0);
  }
}

}  // namespace

TEST_CASE("Every DH model gives the reference Lagrangian terms", "[lagrangian][reference]") {
  int with_symbols = 0;
  for (const std::string& name : reference_names()) {
    const Reference reference = read_reference(name);
    const lw::Model<> model = reference.model();
    for (std::size_t state = 0; state < reference.states.size(); ++state) {
      CAPTURE(name, state);
      const Records& expected = reference.states[state];
      check_state(*lagrangian_of(model), expected,
                  {state_of(expected, model.frame(reference.tip)), expected.at("fd_tau")});
      with_symbols += expected.contains("christoffel") ? 1 : 0;
    }
  }
  CHECK(with_symbols > 0);
}
