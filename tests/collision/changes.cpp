// Grasping, pairs and shapes that come and go, and obstacles that move.

#include "plain_loop.hpp"
#include "simple_shapes.hpp"

using namespace support;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

namespace {

const double no_number = std::nan("");

Isometry3d shift(double x, double y, double z) { return Isometry3d(Eigen::Translation3d(x, y, z)); }

/// The tool is shape 0, the table 1, and a rod that lies 1 above it 2.
lw::Scene rod_over_table() {
  lw::Scene scene = tool_and_wall(ball, table, 0.125);
  scene.groups.push_back({"work", 0, {{"rod", moved(shift(0, 0, 1), rod), 0, true}}});
  scene.ignored = {{"tool", "rod"}};
  return scene;
}

}  // namespace

TEST_CASE("After any changes a monitor answers as one that is built in that state", "[collision]") {
  int compared = 0, attached = 0;
  for (int seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Cell cell = random_cell(
        random, {1 + random.below(7), 1 + random.below(10),
                 1 + random.below(seed % 15 == 0 ? 150 : 8), 0.25, seed % 3 == 0 ? 0.3 : 0, true});
    for (int round = 0; round < 4; ++round) {
      const VectorXd q = random.vector(cell.dof(), 3), next = q + random.vector(cell.dof(), 0.1);
      for (int i = 0; i < (seed % 15 == 0 ? 30 : 6); ++i)
        cell.change_somehow(random, random.vector(cell.dof(), 3));
      check_against_plain_loop(cell, q);
      if (cell.measure(q).empty()) continue;
      for (const Measured& entry : cell.measure(q)) {
        CHECK(cell.monitor().watches(entry.pair));
        attached += cell.monitor().is_attached(entry.pair.moving) ? 1 : 0;
      }

      const Cell fresh = cell.rebuilt();
      const lw::Clearance ours = cell.check(q), theirs = fresh.check(q);
      CHECK(ours.stop() == theirs.stop());
      for (std::size_t group = 0; group < ours.groups().size(); ++group)
        CHECK(ours.groups()[group].distance ==
              Approx(theirs.groups()[group].distance).margin(1e-9).epsilon(0));
      const lw::Certificate step = cell.certify(q, next, {.duration = 0.01});
      const lw::Certificate fresh_step = fresh.certify(q, next, {.duration = 0.01});
      CHECK(step.verdict == fresh_step.verdict);
      CHECK(step.proven == Approx(fresh_step.proven).margin(1e-6));
      ++compared;
    }
  }
  CHECK(compared > 400);
  CHECK(attached > 1000);
}

TEST_CASE("An attached part is swung into the table, and stays where it is let go", "[collision]") {
  Cell cell(gantry(), rod_over_table());
  const VectorXd level = column({0, 0, 1, 0}), upright = column({0, 0, 1, 1.5});
  REQUIRE(cell.certify(level, upright).clear());
  REQUIRE(cell.attach(2, gantry_tip, level));
  const lw::Certificate swing = cell.certify(level, upright);
  CHECK(swing.verdict == lw::Verdict::blocked);
  CHECK(swing.pair == lw::WatchedPair{2, 1});
  CHECK(std::sin(1.5 * swing.proven) == Approx(0.75));
  const lw::Clearance deep = cell.check(upright);
  CHECK(deep.too_close(2));
  CHECK_FALSE(deep.too_close(0));

  REQUIRE(cell.set_ignored(1, 2, true));
  REQUIRE(cell.detach(2, column({0, 5, 1, 0})));
  CHECK(cell.monitor().separation(level, {0, 2}).distance == Approx(4.75));
  REQUIRE(cell.set_pose(2, Isometry3d::Identity()));
  REQUIRE(cell.attach(2, gantry_tip, level));
  CHECK(cell.monitor().separation(level, {2, 1}).distance == Approx(0.875));
  CHECK(cell.certify(level, upright).clear());
}

TEST_CASE("A part keeps its shape through many grasps", "[collision]") {
  Cell cell(gantry(), rod_over_table());
  lw::Monitor<> monitor = cell.monitor();
  const VectorXd q = column({0.1, 0.2, 0.3, 0.7}), far_off = column({9, 0, 1, 0});
  for (int i = 0; i < 20'000; ++i)
    REQUIRE((monitor.attach(2, gantry_tip, q) && monitor.detach(2, q)));
  CHECK(monitor.separation(far_off, {0, 2}).distance == Approx(7.75).margin(1e-10).epsilon(0));
}

TEST_CASE("A bad change is a stop until a good one follows", "[collision]") {
  Cell cell(gantry(), rod_over_table());
  const VectorXd q = column({0, 0, 1, 0});
  const auto stops_until = [&](bool bad, const auto& good) {
    CHECK_FALSE(bad);
    CHECK(cell.check(q).stop());
    CHECK(cell.certify(q, q, {.duration = 0.001}).verdict == lw::Verdict::undecided);
    CHECK(cell.near_pairs(q, 1, {}) == -1);
    CHECK(cell.steer(q, q).hasNaN());
    CHECK(good());
    CHECK_FALSE(cell.check(q).stop());
  };
  const auto attach = [&] { return cell.attach(2, gantry_tip, q); };
  stops_until(cell.attach(2, gantry_tip, column({0, 0, no_number, 0})), attach);
  stops_until(cell.attach(2, gantry_tip, column({0, 0})), attach);
  stops_until(cell.attach(2, lw::Frame(99), q), attach);
  stops_until(cell.set_pose(2, Isometry3d::Identity()), attach);
  stops_until(cell.detach(2, column({infinity, 0, 0, 0})), [&] { return cell.detach(2, q); });
  for (const double bad : {-1.0, no_number, infinity}) {
    stops_until(cell.set_speed(1, bad), [&] { return cell.set_speed(1, 0); });
    stops_until(cell.set_age(1, bad), [&] { return cell.set_age(1, 0); });
  }
  stops_until(cell.set_pose(1, shift(no_number, 0, 0)), [&] { return cell.set_enabled(1, false); });
  stops_until(cell.set_enabled(1, true), [&] { return cell.set_pose(1, shift(0, 0, 0)); });
}

TEST_CASE("A change to an unsuitable shape is a stop for good", "[collision]") {
  const VectorXd q = column({0, 0, 1, 0});
  lw::Scene scene = rod_over_table();
  scene.groups[1].obstacles.push_back({"post", moved(shift(9, 0, 0), ball)});
  Cell cell(gantry(), scene);
  const int mistake = GENERATE(range(0, 9));
  CHECK_FALSE((mistake == 0   ? cell.attach(1, gantry_tip, q)
               : mistake == 1 ? cell.attach(0, gantry_tip, q)
               : mistake == 2 ? cell.detach(4, q)
               : mistake == 3 ? cell.set_ignored(1, 3, true)
               : mistake == 4 ? cell.set_ignored(2, 2, true)
               : mistake == 5 ? cell.set_enabled(-1, false)
               : mistake == 6 ? cell.set_speed(0, 1)
               : mistake == 7 ? cell.set_age(4, 1)
                              : cell.set_points(1, Eigen::Matrix3Xd(3, 0))));
  CHECK(cell.check(q).stop());
}

TEST_CASE("Parts are attached up to the limit, and only solid ones are graspable", "[collision]") {
  lw::Scene scene = tool_and_wall(ball, table, 0);
  for (int i = 0; i <= lw::max_attached_parts; ++i)
    scene.groups[0].obstacles.push_back(
        {std::to_string(i), moved(shift(0, 0, 9 - i / 32.0), ball), 0, true});
  lw::Monitor<> monitor = Cell(gantry(), scene).monitor();
  const VectorXd q = column({0, 0, 20, 0});
  const int last = 2 + lw::max_attached_parts;
  for (int part = 2; part < last; ++part) REQUIRE(monitor.attach(part, gantry_tip, q));
  CHECK_FALSE(monitor.attach(last, gantry_tip, q));
  CHECK(monitor.detach(2, q));
  CHECK(monitor.attach(last, gantry_tip, q));
  CHECK(monitor.set_enabled(2, false));
  const lw::Clearance lowered = monitor.check(column({0, 0, 19.12, 0}));
  CHECK(lowered.too_close(last));
  CHECK_FALSE(lowered.too_close(last - 1));

  for (const lw::Shape& shape : {lw::Shape(lw::HalfSpace<>()), lw::Shape(lw::PointCloud{10})}) {
    scene.groups[0].obstacles = {{"odd", shape, 0, true}};
    CHECK_THROWS_WITH(Cell(gantry(), scene),
                      ContainsSubstring("'odd'") && ContainsSubstring("cannot move"));
  }
}

TEST_CASE("A proof allows for an obstacle's speed over the duration and its age", "[collision]") {
  Cell cell(gantry(), tool_and_wall(ball, table, 0.125));
  const VectorXd q = column({0, 0, 1.25, 0}), aside = column({1, 0, 1.25, 0});  // 1 to spare
  REQUIRE(cell.set_speed(1, 2));
  CHECK(cell.certify(q, aside, {.duration = 0.499}).clear());
  CHECK(cell.certify(q, aside, {.duration = 0.501}).verdict == lw::Verdict::blocked);
  for (const double missing : {0.0, -1.0, no_number, infinity}) {
    CHECK(cell.certify(q, aside, {.duration = missing}).verdict == lw::Verdict::undecided);
    CHECK(cell.retreat(q, aside, {.duration = missing}).verdict == lw::Verdict::undecided);
  }

  // From 1 m/s the stop takes 0.1 + 0.5 s. The table allows 0.5 s, which is enough from 0.8 m/s.
  const VectorXd v = column({1, 0, 0, 0}), limits = VectorXd::Constant(4, 2);
  CHECK(cell.brake(q, 0.79 * v, 0.1, limits).clear());
  CHECK(cell.brake(q, v, 0.1, limits).speed_scale == Approx(0.795).margin(0.005));

  REQUIRE(cell.set_age(1, 0.25));
  CHECK(cell.certify(q, aside, {.duration = 0.249}).clear());
  CHECK_FALSE(cell.certify(q, aside, {.duration = 0.251}).clear());
  CHECK_FALSE(cell.check(column({0, 0, 0.3, 0})).stop());

  const VectorXd low = column({0, 0, 0.7, 0}), high = column({0, 0, 1.7, 0});
  CHECK(cell.retreat(low, high, {.duration = 0.49}).clear());
  CHECK(cell.retreat(low, high, {.duration = 0.51}).verdict == lw::Verdict::blocked);
  REQUIRE(cell.set_speed(1, 0));
  CHECK(cell.certify(q, aside).clear());
}

TEST_CASE("No obstacle that runs straight at a certified move reaches its threshold",
          "[collision]") {
  int clear = 0, close_calls = 0;
  for (int seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Robot robot = random.robot({.joints = 4});
    lw::Scene scene =
        tool_and_wall(random_shape(random, seed % 5, 0.3).shape(),
                      moved(random.placement(), random_shape(random, seed % 6, 0.5).shape()), 0.02);
    // Far and still, these put the runner into a tree of bounds.
    for (int i = 0; i < 40; ++i)
      scene.groups[0].obstacles.push_back({std::to_string(i), moved(shift(30 + i, 0, 0), ball)});
    Cell cell(robot, scene), truth = cell;
    const VectorXd q0 = random.vector(cell.dof(), 3), change = random.vector(cell.dof(), 0.1);
    const double age = 0.033, duration = 0.1;
    const double speed =
        random.between(0.7, 1.1) * cell.measure(q0, {0, 1}).slack / (age + duration);
    if (speed <= 0) continue;
    REQUIRE((cell.set_speed(1, speed) && cell.set_age(1, age)));
    if (!cell.certify(q0, q0 + change, {.duration = duration}).clear()) continue;
    ++clear;
    for (int i = 0; i <= 20; ++i) {
      const VectorXd q = q0 + i / 20.0 * change;
      const Vector3d run =
          -speed * (age + i / 20.0 * duration) * cell.monitor().separation(q, {0, 1}).normal;
      REQUIRE(truth.set_pose(1, shift(run.x(), run.y(), run.z())));
      const double slack = truth.measure(q, {0, 1}).slack;
      CHECK(slack > 0);
      close_calls += slack < 0.02 ? 1 : 0;
    }
  }
  CHECK(clear > 100);
  CHECK(close_calls > 5);
}

TEST_CASE("A thin disc keeps its axis when it is placed", "[collision]") {
  Cell cell(gantry(), tool_and_wall(ball, lw::Cylinder{{0, 0, -1e-12}, {0, 0, 1e-12}, 1}, 0));
  const Isometry3d X = shift(3, 2, 1) * Eigen::AngleAxisd(0.7, Vector3d::UnitY());
  REQUIRE(cell.set_pose(1, X));
  const Vector3d p = X * Vector3d(0.9, 0, 1.125);
  CHECK(cell.monitor().separation(column({p.x(), p.y(), p.z(), 0}), {0, 1}).distance ==
        Approx(1).epsilon(1e-9));
}
