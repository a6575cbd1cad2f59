// What only meshes and whole links bring to a monitor.

#include <linkwork/collision/inseparable.hpp>

#include "simple_shapes.hpp"
#include "support/catch.hpp"
#include "support/soup.hpp"

using namespace support;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

namespace {

/// Its floor is at z = -0.3, and its walls are at 0.4.
lw::Mesh open_bin() { return cuboid({0.4, 0.4, 0.3}, false).mesh(); }

}  // namespace

TEST_CASE("A tool reaches into a bin until it nears the floor, and retreats", "[collision]") {
  const lw::Shape tool =
      GENERATE(lw::Shape(ball), lw::Shape(lw::Cylinder{{0, 0, -0.125}, {0, 0, 0.125}, 0.1}),
               lw::Shape(torus(0.1, 0.125, 8, 4).mesh()));
  const Cell cell(gantry(), tool_and_wall(tool, open_bin(), 0.025));
  const VectorXd above = column({0, 0, 1, 0}), below = column({0, 0, -1, 0});
  const lw::Certificate down = cell.certify(above, below);
  CHECK(down.verdict == lw::Verdict::blocked);
  CHECK(1 - 2 * down.proven >= -0.15);
  CHECK(1 - 2 * down.proven <= -0.15 + 0.002);

  const VectorXd stopped = column({0, 0, -0.16, 0});
  CHECK(cell.check(stopped).stop());
  CHECK(cell.retreat(stopped, above).clear());
  CHECK(cell.retreat(stopped, column({0.1, 0, -0.16, 0})).clear());
  CHECK_FALSE(cell.retreat(stopped, column({0, 0, -0.1601, 0})).clear());
  CHECK_FALSE(cell.retreat(stopped, column({1, 0, 0, 0})).clear());
}

TEST_CASE("A hull causes no stop, even with a threshold beyond the mesh's range", "[collision]") {
  const Cell cell(gantry(), tool_and_wall(lw::Sphere<>{}, open_bin(), 0.25));
  const VectorXd above = column({0, 0, 1, 0}), within = column({0, 0, 0, 0});
  for (const double z : {0.0, 0.3, 0.45, 0.55})
    CHECK_FALSE(cell.check(column({0, 0, z, 0})).stop());
  CHECK(cell.certify(above, within).clear());
  CHECK(cell.check(column({0, 0, -0.06, 0})).stop());
}

TEST_CASE("A mesh obstacle follows set_pose, and outlives its scene", "[collision]") {
  Cell cell(gantry(), tool_and_wall(ball, open_bin(), 0));
  const VectorXd home = VectorXd::Zero(4);
  const lw::Clearance clearance = cell.check(home);
  CHECK(clearance.groups()[0].distance == Approx(0.174).margin(0.001));
  REQUIRE(cell.set_pose(1, Isometry3d(Eigen::Translation3d(0.25, 0, 0))));
  CHECK(cell.monitor().separation(home, {0, 1}).distance == Approx(0.024).margin(0.001));
  CHECK(std::isnan(cell.monitor().separation(home, {0, 2}).distance));
  CHECK_THROWS_WITH(Cell(gantry(), tool_and_wall(ball, lw::Mesh(), 0)), ContainsSubstring("wall"));
}

TEST_CASE("A link's name stands for all its shapes", "[collision]") {
  lw::Scene scene = tool_and_wall(ball, table, 0);
  scene.moving.push_back({"second", gantry_tip, rod});
  scene.moving.push_back({"carriage", lw::Frame(1), ball});
  scene.self_collision = lw::SelfCollision{};
  scene.ignored = {{"wall", "link3"}, {"link0", "second"}, {"link1", "link2"}};
  const lw::Model<> model = model_of(gantry());
  const lw::Monitor monitor(model, scene);
  CHECK_FALSE(monitor.watches({0, 3}));
  CHECK_FALSE(monitor.watches({1, 3}));
  CHECK_FALSE(monitor.watches({2, 1}));
  CHECK(monitor.watches({2, 3}));
  CHECK(monitor.watches({2, 0}));

  scene.ignored = {{"wall", "link9"}};
  CHECK_THROWS_WITH(lw::Monitor(model, scene), ContainsSubstring("link9"));
}

TEST_CASE("Only pairs that no posture parts are inseparable", "[collision]") {
  // The tip turns about y, through the origin of link 3.
  const lw::Frame carriage(3);
  const lw::RobotShapes shapes{
      .shapes = {{"housing", carriage, lw::Cylinder{{0, -0.2, 0}, {0, -0.1, 0}, 0.1}},
                 {"bump", carriage, lw::Sphere{{0.5, 0, 0}, 0.1}},
                 {"far", carriage, lw::Sphere{{0, 5, 0}, 0.1}},
                 {"hub", gantry_tip, lw::Cylinder{{0, -0.097, 0}, {0, 0.1, 0}, 0.1}},
                 {"finger", gantry_tip, lw::Sphere{{0.5, 0, 0}, 0.1}}}};
  const lw::Model<> model = model_of(gantry());
  const std::vector<lw::IgnoredPair> pairs = lw::inseparable_pairs(model, shapes, 0.005);
  REQUIRE(pairs.size() == 1);
  CHECK(pairs[0].first == "housing");
  CHECK(pairs[0].second == "hub");
  CHECK(lw::inseparable_pairs(model, shapes, 0.002).empty());
  CHECK_THROWS_AS(lw::inseparable_pairs(model, shapes, -1), lw::Error);
}

TEST_CASE("Of pairs that cannot all be apart at once, the fewest are inseparable", "[collision]") {
  // As the tip turns, the finger leaves the upper block only by entering the lower one.
  const lw::Frame carriage(3);
  const auto block = [](double z) { return lw::Box{{0, 0, z}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0.5}}; };
  const lw::RobotShapes shapes{.shapes = {{"upper", carriage, block(0.3)},
                                          {"lower", carriage, block(-0.7)},
                                          {"bump", carriage, lw::Sphere{{0.6, 0, 0}, 0.1}},
                                          {"finger", gantry_tip, lw::Sphere{{0.5, 0, 0}, 0.1}}}};
  const std::vector<lw::IgnoredPair> pairs =
      lw::inseparable_pairs(model_of(gantry()), shapes, 0.005);
  REQUIRE(pairs.size() == 1);
  CHECK(pairs[0].first == "upper");
  const Cell cell(gantry(),
                  {.moving = shapes.shapes, .ignored = pairs, .self_collision = {{0.005}}});
  CHECK_FALSE(cell.check(column({0, 0, 0, -1.5})).stop());
}
