// The plain C++ path, in one program with the SIMD path, as when a user mixes flags between files.

#define LINKWORK_NO_SIMD 1

#include "support/catch.hpp"
#include "support/model_subject.hpp"
#include "support/random.hpp"

using namespace support;

static_assert(lw::detail::width<double> == 1);

TEST_CASE("A model built in a file with SIMD serves a file without", "[random]") {
  for (int seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Robot robot = random.robot({.joints = 1 + seed % 12});
    const AnySubject expected = textbook(robot);
    check_same(*make_subject(model_of(robot)), *expected, random.state(*expected));
  }
}
