// Seeded random robots against the textbook recursion: every call, on every frame.

#include "support/catch.hpp"
#include "support/random.hpp"

using namespace support;

namespace {

/// With no count of joints in the recipe, it runs from 1 to 12.
void check_robots(int count, Recipe recipe) {
  const bool any_size = recipe.joints == 0;
  for (int seed = 0; seed < count; ++seed) {
    CAPTURE(seed);
    if (any_size) recipe.joints = 1 + seed % 12;
    Random random(seed);
    const Robot robot = random.robot(recipe);
    const AnySubject expected = textbook(robot);
    check_same(*subject_of(model_of(robot)), *expected, random.state(*expected));
  }
}

}  // namespace

TEST_CASE("Random trees agree with the textbook", "[random]") { check_robots(300, {.joints = 0}); }

TEST_CASE("Plain chains agree with the textbook", "[random]") {
  check_robots(60, {.joints = 0, .branch = 0, .prismatic = 0, .coupled = 0});
}

TEST_CASE("The kernel for short chains agrees with the general one", "[random]") {
  for (int seed = 0; seed < 90; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const lw::Model<> model =
        model_of(random.robot({.joints = 1 + seed % 9, .branch = 0, .prismatic = 0, .coupled = 0}));
    const lw::Payload payload{lw::Frame(random.below(model.frame_count())), random.body()};
    const AnySubject subject =
        seed % 2 == 0 ? subject_of(model) : subject_of(lw::with_payload(model, payload));
    State x = random.state(*subject);
    x.loads.clear();  // The overload with loads always takes the general kernel.
    CHECK(difference(subject->inverse_dynamics(x), subject->loaded_inverse_dynamics(x)) <= 1e-12);
  }
}

TEST_CASE("Bushes with several roots agree with the textbook", "[random]") {
  check_robots(60, {.joints = 0, .branch = 1});
}

TEST_CASE("Parallel and opposed axes agree with the textbook", "[random]") {
  check_robots(120, {.joints = 0, .branch = 0.1, .aligned = 1});
}

TEST_CASE("Prismatic robots agree with the textbook", "[random]") {
  check_robots(36, {.joints = 0, .prismatic = 1});
}

TEST_CASE("Chains of followers agree with the textbook", "[random]") {
  check_robots(60, {.joints = 0, .coupled = 0.9});
}

TEST_CASE("Mostly massless robots agree with the textbook", "[random]") {
  check_robots(60, {.joints = 0, .massless = 0.8});
}

TEST_CASE("Robots of one joint agree with the textbook", "[random]") {
  check_robots(60, {.joints = 1, .prismatic = 0.5, .coupled = 1});
}

TEST_CASE("Robots of 64 joints agree with the textbook", "[random]") {
  check_robots(4, {.joints = 64});
  check_robots(2, {.joints = 64, .branch = 0, .prismatic = 0, .coupled = 0});
}

TEST_CASE("Huge angles lose no accuracy", "[random]") {
  // No couplings: rounding a huge sum of angles would be the description's error.
  int seed = 0;
  for (const double size : {1e2, 9e5, 2e6, 1e9, 1e15, 1e300}) {
    for (int joints = 1; joints <= 10; ++joints) {
      Random random(++seed);
      CAPTURE(seed, size);
      const Robot robot = random.robot({.joints = joints, .prismatic = 0, .coupled = 0});
      const AnySubject expected = textbook(robot);
      State x = random.state(*expected);
      x.q = random.vector(joints, size);
      check_same(*subject_of(model_of(robot)), *expected, x);
    }
  }
}
