// Moves whose answers are known, on a gantry above a table.

#include <linkwork/collision/latch.hpp>

#include "simple_shapes.hpp"
#include "support/catch.hpp"
#include "support/cell.hpp"

using namespace support;

namespace {

/// The rod stops when its axis is 0.25 m above the wall.
Cell rod_above(const lw::Shape& wall) { return {gantry(), tool_and_wall(rod, wall, 0.125)}; }

}  // namespace

TEST_CASE("A move through a sheet is blocked where it reaches the threshold", "[collision]") {
  const Cell cell = rod_above(table);
  const VectorXd above = column({0, 0, 1, 0}), below = column({0, 0, -1, 0});
  REQUIRE_FALSE(cell.check(above).stop());
  REQUIRE_FALSE(cell.check(below).stop());
  const lw::Certificate certificate = cell.certify(above, below);
  CHECK(certificate.verdict == lw::Verdict::blocked);
  CHECK(certificate.pair == lw::WatchedPair{0, 1});
  CHECK(certificate.proven < 0.375);
  CHECK(certificate.proven > 0.375 - 1e-9);

  CHECK_FALSE(cell.certify(above, column({0, 0, 0.25, 0})).clear());  // The end counts.
  CHECK(cell.certify(above, below, {.max_evaluations = 0}).verdict == lw::Verdict::undecided);
}

TEST_CASE("A whole turn of a long tool does not miss a point", "[collision]") {
  const lw::Capsule needle{{0, 0, 0}, {100, 0, 0}, 0};
  const VectorXd start = column({0, 0, 0, 0}), end = column({0, 0, 0, lw::deg(360)});
  const auto turn_past = [&](double y) {
    return Cell(gantry(), tool_and_wall(needle, lw::Sphere{{-99, y, 0}, 0}, 0)).certify(start, end);
  };
  CHECK(turn_past(0).verdict == lw::Verdict::blocked);
  CHECK(turn_past(1e-3).clear());
}

TEST_CASE("A long slide just above the threshold is proven in a few steps", "[collision]") {
  const lw::Certificate certificate =
      rod_above(table).certify(column({-2, -2, 0.25 + 1e-9, 0}), column({2, 2, 0.25 + 1e-9, 0}));
  CHECK(certificate.clear());
  CHECK(certificate.evaluations <= 3);
}

TEST_CASE("From a parallel stop the rod may back away or slide, but not pitch", "[collision]") {
  const lw::Capsule rail{{-3, 0, 0}, {3, 0, 0}, 0};
  const VectorXd stop = column({0, 0, 0.24, 0});
  for (const lw::Shape& wall : {lw::Shape(table), lw::Shape(rail), lw::Shape(lw::HalfSpace<>{})}) {
    const Cell cell = rod_above(wall);
    CHECK(cell.retreat(stop, stop).clear());
    CHECK(cell.retreat(stop, column({0, 0, 1, 0})).clear());
    CHECK(cell.retreat(stop, column({1, 0, 0.24, 0})).clear());
    CHECK(cell.retreat(stop, column({0, 0, 1, 0.5})).clear());
    for (const double pitch : {-0.1, -1e-6, 1e-6, 0.1})
      CHECK(cell.retreat(stop, column({0, 0, 0.24, pitch})).verdict == lw::Verdict::blocked);
    CHECK_FALSE(cell.retreat(stop, column({0, 0, 0.24 - 2e-9, 0})).clear());
    CHECK_FALSE(cell.retreat(stop, column({0, 0, -1, 0})).clear());
  }
}

TEST_CASE("A slide along a surface is a retreat", "[collision]") {
  // Shoulder, elbow and wrist are half a metre apart, and every joint turns about y.
  Robot arm = gantry();
  for (int i = 1; i <= 3; ++i) {
    arm.parts[i].joint = lw::JointType::revolute;
    arm.parts[i].axis = Vector3d::UnitY();
    arm.parts[i].placement = Eigen::Translation3d(i > 1 ? 0.5 : 0, 0, 0);
  }
  arm.parts[0].placement = Random(1).placement() * Eigen::AngleAxisd(0.3, Vector3d::UnitX());
  const auto slide = [&](const lw::Shape& tool, const lw::Shape& wall, const VectorXd& end) {
    const Cell cell(arm, tool_and_wall(tool, moved(arm.parts[0].placement, wall), 1));
    REQUIRE(cell.check(VectorXd::Zero(4)).stop());
    return cell.retreat(VectorXd::Zero(4), end);
  };
  const auto quick = [](const lw::Certificate& found) {
    return found.clear() && found.evaluations <= 20;
  };

  // Across a wall that is normal to the axes.
  const lw::Box slab{{0, -1, 0}, {9, 0, 0}, {0, 0.5, 0}, {0, 0, 9}};
  for (const lw::Shape& wall : {lw::Shape(slab), lw::Shape(lw::HalfSpace{{0, 1, 0}, -0.5})}) {
    CHECK(quick(slide(rod, wall, column({3, -2, 5, 1}))));
    CHECK(
        quick(slide(lw::Rectangle{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, wall, column({3, -2, 5, 1}))));
  }

  // Around a post on the first axis, while the ball spins about its centre.
  const lw::Capsule post{{0, -1, 0}, {0, 1, 0}, 0.5};
  CHECK(quick(slide(ball, post, column({6, 0, 0, 0}))));
  CHECK(quick(slide(ball, post, column({6, 0, 2, -1}))));
  CHECK(slide(ball, post, column({6, 1e-3, 0, 0})).verdict == lw::Verdict::blocked);

  // Folding the elbow at twice the shoulder's rate draws the ball along a straight line.
  const lw::HalfSpace floor{{0, 0, 1}, -0.5};
  CHECK(slide(ball, floor, column({1.5, -3, 0, 0})).clear());
  CHECK(slide(ball, floor, column({1.5, -3 + 1e-7, 0, 0})).verdict == lw::Verdict::blocked);
}

TEST_CASE("A retreat is refused where the cores meet", "[collision]") {
  const VectorXd pierced = column({0, 0, 0.1, 1}), away = column({0, 0, 3, 1});
  CHECK(rod_above(table).retreat(pierced, away).verdict == lw::Verdict::blocked);
  CHECK(rod_above(lw::HalfSpace<>{}).retreat(pierced, away).clear());  // Its distance is signed.
}

TEST_CASE("Rounding never widens a retreat's tolerance", "[collision]") {
  const lw::Scene scene = tool_and_wall(lw::Sphere{{0, 0, 0}, 0.125}, lw::HalfSpace<>{}, 0.125);
  const Cell cell(gantry(), scene);
  for (const double angle : {1e9, 1e15, 1.7e308}) {
    CAPTURE(angle);
    CHECK_FALSE(
        cell.retreat(column({0, 0, 0.24, angle}), column({0, 0, 0.24 - 1e-7, angle})).clear());
  }

  const lw::Monitor single(model_of(gantry()).cast<float>(), scene);
  const VectorXd stop = column({0, 0, 0.24, 0});
  CHECK_FALSE(single.certify_retreat(stop, column({0, 0, 0.24 - 1e-7, 0})).clear());
  CHECK(single.certify_retreat(stop, column({0, 0, 1, 0})).clear());
}

TEST_CASE("Braking gives the speed whose stopping distance fits", "[collision]") {
  // With 1 m to spare, 0.5 s to react and 1 m/s^2, the limit is 1 m/s.
  const Cell cell = rod_above(table);
  const auto descend = [&](double speed) {
    return cell.brake(column({0, 0, 1.25, 0}), column({0, 0, -speed, 0}), 0.5, VectorXd::Ones(4));
  };
  CHECK(descend(0).clear());
  CHECK(descend(0.999).clear());
  CHECK_FALSE(descend(1.001).clear());
  CHECK(4 * descend(4).speed_scale < 1);
  CHECK(4 * descend(4).speed_scale > 0.99);
}

TEST_CASE("The latch holds its first stop until it is reset", "[collision]") {
  const Cell cell = rod_above(table);
  const VectorXd high = column({0, 0, 1, 0}), low = column({0, 0, 0.2, 0});
  const VectorXd wrong = column({0, 0, support::nan, 0});
  lw::StopLatch latch;
  const auto holds = [&](lw::StopCause cause, lw::WatchedPair pair) {
    CHECK(latch.observe(cell.check(high)));
    CHECK(latch.observe(cell.certify(high, high)));
    CHECK(latch.trip("later"));
    const bool held = latch.cause() == cause && latch.pair() == pair && latch.reason() != "later";
    latch.reset();
    return held && !latch.stopped();
  };
  CHECK_FALSE(latch.observe(cell.check(high)));
  CHECK_FALSE(latch.observe(cell.certify(high, high)));
  latch.observe(cell.check(low));
  CHECK(holds(lw::StopCause::too_close, {0, 1}));
  latch.observe(cell.certify(high, low));
  CHECK(holds(lw::StopCause::move_blocked, {0, 1}));
  latch.observe(cell.certify(high, low, {.max_evaluations = 0}));
  CHECK(holds(lw::StopCause::move_unproven, {0, 1}));
  latch.observe(cell.check(wrong));
  CHECK(holds(lw::StopCause::invalid_input, {}));
  latch.observe(cell.certify(high, wrong));
  CHECK(holds(lw::StopCause::invalid_input, {}));
  latch.trip("overload");
  CHECK(latch.reason() == "overload");
  CHECK(holds(lw::StopCause::external, {}));
}

template <class Latch>
constexpr bool lends_reason = requires { std::declval<Latch>().reason(); };
static_assert(lends_reason<lw::StopLatch&> && !lends_reason<lw::StopLatch>);

TEST_CASE("A latch and its copies keep their own reasons", "[collision]") {
  std::string text(300, 'a');
  lw::StopLatch latch;
  latch.trip(text);
  text.assign(300, 'b');
  const lw::StopLatch next = std::move(latch);
  CHECK(latch.stopped());  // NOLINT(bugprone-use-after-move)
  latch.reset();
  CHECK(latch.reason().empty());
  latch.trip({});
  CHECK(latch.stopped());
  CHECK(next.reason() == std::string(lw::StopLatch::max_reason_size, 'a'));
}
