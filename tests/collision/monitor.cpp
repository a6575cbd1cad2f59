// Checks at one posture, gradients, and changes to the scene.

#include "plain_loop.hpp"
#include "simple_shapes.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/cell.hpp"
#include "support/sanitizers.hpp"

using namespace support;

namespace {

constexpr double tolerance = 1e-12;

}  // namespace

TEST_CASE("The monitor equals a plain loop over all pairs", "[collision]") {
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    // The later scenes have iterated shapes, and some have groups that need a tree of bounds.
    const CellRecipe recipe{1 + random.below(12), 1 + random.below(18),
                            1 + random.below(seed % 20 == 0 ? 200 : 8), 0.25, seed < 200 ? 0 : 0.4};
    Cell cell = random_cell(random, recipe);
    for (int i = 0; i < 4; ++i) {
      check_against_plain_loop(cell, random.vector(cell.dof(), 3));
      const int obstacle = recipe.moving + random.below(recipe.obstacles);
      REQUIRE(cell.set_pose(obstacle, random.placement()));
      const int any = random.below(recipe.moving + recipe.obstacles);
      REQUIRE(cell.set_margin(any, random.between(0, 0.1)));
    }
  }
}

TEST_CASE("Among thousands of obstacles the nearest is found, also after it moves", "[collision]") {
  Random random(0);
  lw::Scene scene = tool_and_wall(rod, lw::HalfSpace{{0, 0, 1}, -60}, 0.5);
  scene.moving.push_back({"can", gantry_tip, lw::Cylinder{{0, 0, 0}, {0, 1, 0}, 0.2}});
  const auto anywhere = [&] { return Isometry3d(Eigen::Translation3d(random.vector(3, 50))); };
  for (int i = 0; i < 2000; ++i) {
    const Isometry3d X = anywhere();
    scene.groups[0].obstacles.push_back({std::to_string(i), moved(X, ball)});
  }
  Cell cell(gantry(), scene);
  for (int i = 0; i < 20; ++i) {
    const VectorXd q = random.vector(4, 50);
    check_against_plain_loop(cell, q);
    const int chosen = 3 + random.below(2000);
    const Vector3d centre =
        std::get<lw::Sphere<>>(
            scene.groups[0].obstacles[static_cast<std::size_t>(chosen) - 2].shape)
            .centre;
    REQUIRE(cell.set_pose(chosen, Isometry3d(Eigen::Translation3d(q.head(3) - centre))));
    CHECK(cell.check(q).stop());
    CHECK_FALSE(cell.certify(q - column({9, 0, 0, 0}), q + column({9, 0, 0, 0})).clear());
    check_against_plain_loop(cell, q);
    REQUIRE(cell.set_margin(3 + random.below(2000), random.between(0, 5)));
  }
}

TEST_CASE("Ties go to the lowest pair", "[collision]") {
  // The box is measured last, since it takes no part in the SIMD pass.
  const lw::Box cube{{0, 0, 0}, {0.125, 0, 0}, {0, 0.125, 0}, {0, 0, 0.125}};
  for (const lw::Shape& first : {lw::Shape(ball), lw::Shape(cube)}) {
    lw::Scene scene = tool_and_wall(first, table, 0);
    for (int i = 0; i < 10; ++i) scene.moving.push_back({std::to_string(i), gantry_tip, rod});
    scene.groups[0].obstacles.push_back({"floor", lw::HalfSpace<>{}});
    const lw::Clearance clearance = Cell(gantry(), scene).check(column({0.1, 0.2, 0.7, 0}));
    CHECK(clearance.groups()[0].pair == lw::WatchedPair{0, 11});
  }
}

TEST_CASE("A distance at its threshold stops, and one just above does not", "[collision]") {
  Cell cell(gantry(), tool_and_wall(rod, table, 0.125));
  const VectorXd just_above = column({0, 0, 0.25 + 1e-11, 0});
  CHECK(cell.check(column({0, 0, 0.25, 0})).stop());
  CHECK_FALSE(cell.check(just_above).stop());

  SECTION("also after an obstacle has been far away") {
    cell.set_pose(1, Isometry3d(Eigen::Translation3d(1e15, 0, 0)));
    cell.set_pose(1, Isometry3d::Identity());
    CHECK_FALSE(cell.check(just_above).stop());
  }
  SECTION("also after a margin has been huge") {
    cell.set_margin(0, 1e15);
    cell.set_margin(0, support::nan);
    cell.set_margin(0, 0);
    CHECK_FALSE(cell.check(just_above).stop());
  }
}

TEST_CASE("A far or huge obstacle widens the allowance of its own pairs only", "[collision]") {
  const lw::Box cube{{0, 0, 0}, {0.125, 0, 0}, {0, 0.125, 0}, {0, 0, 0.125}};
  const VectorXd just_above = column({0, 0, 0.25 + 1e-11, 0}), low = column({0, 0, 0.2, 0});
  for (const lw::Shape& tool : {lw::Shape(ball), lw::Shape(cube)}) {
    lw::Scene scene = tool_and_wall(tool, table, 0.125);
    auto& obstacles = scene.groups[0].obstacles;
    obstacles.insert(obstacles.begin(), {"spare", lw::Sphere{{1e15, 0, 0}, 1}});
    Cell cell(gantry(), scene);
    const lw::Clearance above = cell.check(just_above);
    CHECK_FALSE(above.stop());
    CHECK(above.groups()[0].pair == lw::WatchedPair{0, 2});
    CHECK(cell.certify(just_above, column({1, 0, 1, 0})).clear());
    CHECK(cell.retreat(low, just_above).clear());

    // Now its surface is a metre away, give or take its rounding, which is more than that.
    cell.set_margin(1, 1e15 - 2);
    CHECK(cell.check(just_above).stop());
    CHECK_FALSE(cell.certify(just_above, just_above).clear());
  }
}

TEST_CASE("Gradients match finite differences", "[collision]") {
  int compared = 0, missing = 0;
  for (int seed = 0; seed < 250; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Cell cell = random_cell(random, {1 + random.below(8), 3, 2, 0.4, seed < 150 ? 0 : 0.6});
    // No coordinate is zero, which would often leave shapes parallel.
    VectorXd q(cell.dof());
    for (double& x : q) x = random.between(-2, 2);
    const VectorXd direction = random.vector(cell.dof(), 1);
    constexpr double h = 1e-6;
    const List<Measured> behind = cell.measure(q - h * direction);
    const List<Measured> ahead = cell.measure(q + h * direction);
    for (std::size_t i = 0; i < ahead.size(); ++i) {
      const std::optional<VectorXd> gradient = cell.gradient(q, ahead[i].pair);
      ++(gradient ? compared : missing);
      if (!gradient) continue;
      const double slope = (ahead[i].distance - behind[i].distance) / (2 * h);
      CHECK(std::abs(gradient->dot(direction) - slope) <= 1e-7 + std::sqrt(ahead[i].doubt));
    }
  }
  CHECK(compared > 3 * missing);
}

TEST_CASE("There is a gradient only where the nearest points are unique", "[collision]") {
  const lw::WatchedPair pair{0, 1};
  const lw::Capsule rail{{-2, 0, 0}, {2, 0, 0}, 0};
  for (const lw::Shape& wall : {lw::Shape(table), lw::Shape(rail), lw::Shape(lw::HalfSpace<>{})}) {
    const Cell cell(gantry(), tool_and_wall(rod, wall, 0));
    CHECK_FALSE(cell.gradient(column({0, 0, 1, 0}), pair));
    CHECK(cell.gradient(column({0, 0, 1, 1e-6}), pair));
  }

  const Cell cell(gantry(), tool_and_wall(rod, table, 0));
  CHECK_FALSE(cell.gradient(column({0, 0, 0.1, 1}), pair));  // The cores cross.
  for (const lw::WatchedPair unknown : {lw::WatchedPair{}, {1, 0}, {0, 2}, {0, 0}})
    CHECK_FALSE(cell.gradient(column({0, 0, 2, 1}), unknown));

  // Seen along the normal, these segments cross at a shallow angle.
  for (const double angle : {1e-1, 1e-2, 1e-3}) {
    CAPTURE(angle);
    const lw::Capsule askew{{-1, -angle, 0}, {1, angle, 0}, 0};
    const auto gradient =
        Cell(gantry(), tool_and_wall(rod, askew, 0)).gradient(column({0, 0, 1, 0}), pair);
    REQUIRE(gradient);
    CHECK(difference(*gradient, column({0, 0, 1, 0})) <= 1e-9);
  }
}

#if defined(__GLIBC__) && !defined(TESTS_SANITIZED)
#if __GLIBC_PREREQ(2, 33)
TEST_CASE("Memory is linear in the obstacles", "[collision]") {
  const lw::Model<> model = model_of(gantry());
  const auto bytes_for = [&](int obstacles) {
    lw::Scene scene = tool_and_wall(rod, table, 0);
    scene.moving.push_back({"plate", gantry_tip, table});
    for (int i = 1; i < obstacles; ++i)
      scene.groups[0].obstacles.push_back({std::to_string(i), ball});
    const auto in_use = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
    const std::size_t before = in_use();
    const lw::Monitor monitor(model, scene);
    return static_cast<double>(in_use() - before);
  };
  // Both counts fill lists that grow by doubling to the same degree.
  const double few = bytes_for(250);
  CHECK(few > 0);
  CHECK(bytes_for(4000) <= 1.1 * 16 * few);
}
#endif
#endif

TEST_CASE("Large coordinates that cancel in a coupling hide no stop", "[collision]") {
  Robot robot = gantry();
  robot.variables.push_back({"first_motor"});
  robot.variables.push_back({"second_motor"});
  robot.variables[1].leaders = {{4, 0.3}, {5, -0.3}};
  robot.variables[2].leaders = {{4, 0.1}, {5, -0.1}};
  const Cell cell(robot, tool_and_wall(ball, table, 0.125));
  Random random(6);
  for (int i = 0; i < 50; ++i) {
    const double turns = std::round(random.between(1e6, 1e7));
    CHECK(cell.check(column({0, 0, turns + 2.5, turns})).stop());
  }
}
