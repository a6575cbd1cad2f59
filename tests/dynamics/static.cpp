// Robots that the compiler knows, against Pinocchio's values and the run-time path.

#include "robots/panda.hpp"
#include "robots/stanford.hpp"
#include "robots/ur5.hpp"
#include "support/catch.hpp"
#include "support/model_subject.hpp"
#include "support/random.hpp"
#include "support/reference.hpp"

using namespace support;

namespace {

void check(const Subject& subject, const std::string& name) {
  const Reference reference = read_reference(name);
  const lw::Model<> model = reference.model();
  check_reference(subject, reference, model.frame(reference.tip));
  check_same(subject, *subject_of(model), Random(1).state(subject));
}

}  // namespace

TEST_CASE("A Static UR5 gives the reference values", "[reference]") {
  check(*make_subject(lw::Static<robots::ur5>{}), "dh/ur5");
}

TEST_CASE("A Static Panda gives the reference values", "[reference]") {
  check(*make_subject<Calls::main>(lw::Static<robots::panda>{}), "dh/panda");
}

TEST_CASE("A Static Stanford arm gives the reference values", "[reference]") {
  check(*make_subject<Calls::main>(lw::Static<robots::stanford>{}), "dh/stanford");
}
