// Models cast to float.

#include "support/catch.hpp"
#include "support/model_subject.hpp"
#include "support/random.hpp"
#include "support/reference.hpp"

using namespace support;

// About 100 epsilon. Rounding an angle of 10 rad to float already moves it by 4 epsilon.
constexpr double float_tolerance = 1e-5;

TEST_CASE("Every DH model gives the reference values in float", "[reference]") {
  for (const std::string& name : reference_names()) {
    CAPTURE(name);
    const Reference reference = read_reference(name);
    const lw::Model<> model = reference.model();
    check_reference(*make_subject(model.cast<float>()), reference, model.frame(reference.tip),
                    float_tolerance);
  }
}

TEST_CASE("Random trees agree with the textbook in float", "[random]") {
  // Up to 18 joints, which is more than the widest pack.
  for (int seed = 0; seed < 36; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Robot robot = random.robot({.joints = 1 + seed % 18});
    const AnySubject expected = textbook(robot);
    check_same(*make_subject(model_of(robot).cast<float>()), *expected, random.state(*expected),
               float_tolerance);
  }
}
