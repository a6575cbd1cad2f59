// Run-time models against Pinocchio's values.

#include "support/reference.hpp"

#include "support/catch.hpp"

using namespace support;

TEST_CASE("Every DH model gives the reference values", "[reference]") {
  const std::vector<std::string> names = reference_names();
  REQUIRE(names.size() >= 7);
  for (const std::string& name : names) {
    CAPTURE(name);
    const Reference reference = read_reference(name);
    const lw::Model<> model = reference.model();
    check_reference(*subject_of(model), reference, model.frame(reference.tip));
    check_reference(*subject_of(model), reference, model.frame("tool"));
  }
}
