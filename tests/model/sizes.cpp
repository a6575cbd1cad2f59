// Fixed sizes, raised capacities, and robots with no joints or very many frames.

#include "robots/ur5.hpp"
#include "support/catch.hpp"
#include "support/model_subject.hpp"
#include "support/random.hpp"
#include "support/reference.hpp"

using namespace support;

TEST_CASE("A fixed-size model gives the reference values", "[sizes][reference]") {
  const lw::Frame tool = robots::ur5.frame("tool");
  check_reference(*make_subject(robots::ur5), read_reference("dh/ur5"), tool);
  check_reference(*subject_of(lw::Model<>(robots::ur5)), read_reference("dh/ur5"), tool);
}

TEST_CASE("A fixed-size model holds any tree that fits", "[sizes]") {
  for (int seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Robot robot = random.robot({.joints = 6, .coupled = 0});
    const AnySubject expected = textbook(robot);
    check_same(*make_subject(lw::Model<double, 6>(model_of(robot))), *expected,
               random.state(*expected));
  }
}

TEST_CASE("A model of one coordinate can have a fixed size", "[sizes]") {
  for (int seed = 0; seed < 10; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Robot robot = random.robot({.joints = 1, .prismatic = 0.5, .coupled = 1});
    const AnySubject expected = textbook(robot);
    check_same(*make_subject(lw::Model<double, 1>(model_of(robot))), *expected,
               random.state(*expected));
  }
}

TEST_CASE("A raised MaxJoints holds 200 joints", "[sizes]") {
  Random random(16);
  for (const Recipe& recipe :
       {Recipe{.joints = 200, .branch = 0.05}, Recipe{.joints = 200, .branch = 0, .coupled = 0}}) {
    const Robot robot = random.robot(recipe);
    const AnySubject expected = textbook(robot);
    check_same(*make_subject(builder_of(robot).build<lw::Dynamic, 200>()), *expected,
               random.state(*expected));
  }
}

TEST_CASE("A robot without joints still has frames", "[sizes]") {
  Random random(17);
  Robot robot = random.robot({.joints = 0});
  robot.parts.push_back({"camera", 0, random.placement()});
  const lw::Model<> model = model_of(robot);
  const AnySubject expected = textbook(robot);
  const State x = random.state(*expected);
  check_same(*subject_of(model), *expected, x);
  check_same(*subject_of(lw::with_payload(model, {lw::Frame(1), random.body()})), *expected, x);
}

TEST_CASE("A default model is empty", "[sizes]") {
  const lw::Model<> model;
  CHECK(model.dof() == 0);
  CHECK(model.frame_count() == 0);
  CHECK(model.total_mass() == 0);
  CHECK(subject_of(model)->inverse_dynamics({}).size() == 0);
  CHECK(all_nan(subject_of(model)->pose({}, lw::Frame(0))));
}

TEST_CASE("A model holds 300 frames with names of 200 characters", "[sizes]") {
  Random random(18);
  Robot robot = random.robot({});
  while (robot.parts.size() < 300) {
    const int parent = random.below(static_cast<int>(robot.parts.size()));
    robot.parts.push_back({"", parent, random.placement()});
  }
  // The names differ only at their ends.
  for (int i = 0; i < 300; ++i)
    robot.parts[i].name = std::string(197, 'x') + std::to_string(100 + i);

  const lw::Model<> model = model_of(robot);
  for (int i = 0; i < 300; ++i) {
    CHECK(model.frame(robot.parts[i].name).index() == i);
    CHECK(model.frame_name(lw::Frame(i)) == robot.parts[i].name);
  }
  const AnySubject expected = textbook(robot);
  check_same(*subject_of(model), *expected, random.state(*expected));
}
