// Set-up refuses a bad scene by name, and bad numbers in a cycle are a stop.

#include "simple_shapes.hpp"
#include "support/catch.hpp"
#include "support/cell.hpp"

using namespace support;

namespace {

lw::Scene good_scene() { return tool_and_wall(ball, lw::HalfSpace<>{}, 0.125); }

/// Whether the monitor refuses the scene with both texts in its message.
bool refuses(const lw::Scene& scene, const char* name, const char* reason) {
  try {
    const Cell cell(gantry(), scene);
  } catch (const lw::Error& error) {
    const std::string message = error.what();
    UNSCOPED_INFO(message);
    return message.find(name) != std::string::npos && message.find(reason) != std::string::npos;
  }
  return false;
}

/// Whether every call answers with a stop.
bool all_stop(const Cell& cell, const VectorXd& q) {
  const VectorXd good = column({0, 0, 1, 0}), ones = VectorXd::Ones(4);
  const lw::Clearance clearance = cell.check(q);
  bool stop = clearance.stop() && !clearance.valid() && clearance.too_close(0) &&
              clearance.groups()[0].stop && std::isnan(clearance.groups()[0].distance);
  for (const lw::Certificate& certificate :
       {cell.certify(q, good), cell.certify(good, q), cell.retreat(q, good), cell.retreat(good, q)})
    stop = stop && certificate.verdict == lw::Verdict::undecided && certificate.proven == 0;
  for (const auto& braking : {cell.brake(q, ones, 0.1, ones), cell.brake(good, q, 0.1, ones)})
    stop = stop && !braking.clear() && braking.speed_scale == 0;
  return stop && !cell.gradient(q, {0, 1});
}

}  // namespace

TEST_CASE("A non-finite number in any shape is refused by name", "[collision]") {
  Random random(5);
  for (int kind = 0; kind < kind_count; ++kind) {
    for (int field = 0; field < Numbers::count(kind); ++field) {
      Numbers spoilt = random_shape(random, kind, 1);
      spoilt.values[field] = field % 2 == 0 ? support::nan : infinity;
      CHECK(refuses(tool_and_wall(spoilt.shape(), ball, 0), "'tool'", "finite"));
      CHECK(refuses(tool_and_wall(ball, spoilt.shape(), 0), "'wall'", "finite"));
    }
  }
}

TEST_CASE("A bad scene is refused by name", "[collision]") {
  const lw::Rectangle skewed{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}};
  CHECK(refuses(tool_and_wall(ball, skewed, 0), "'wall'", "orthogonal"));
  CHECK(refuses(tool_and_wall(ball, lw::HalfSpace{{0, 0, 0}, 0}, 0), "'wall'", "zero"));
  CHECK(refuses(tool_and_wall(ball, lw::Sphere{{1e99, 0, 0}, 0}, 0), "'wall'", "below"));
  CHECK(refuses(tool_and_wall(lw::Sphere{{0, 0, 0}, -1}, ball, 0), "'tool'", "radius"));
  CHECK(refuses(tool_and_wall(lw::HalfSpace<>{}, ball, 0), "'tool'", "half-space"));
  for (const double bad : {-1.0, support::nan, infinity})
    CHECK(refuses(tool_and_wall(ball, ball, bad), "'room'", "threshold"));
  CHECK(refuses({}, "scene", "no moving shape"));

  lw::Scene scene = good_scene();
  const auto refuses_edit = [&](const char* name, const char* reason) {
    return refuses(std::exchange(scene, good_scene()), name, reason);
  };
  scene.moving[0].margin = -1;
  CHECK(refuses_edit("'tool'", "margin"));
  scene.moving[0].frame = lw::Frame(5);
  CHECK(refuses_edit("'tool'", "frame"));
  scene.moving[0].name = "wall";
  CHECK(refuses_edit("'wall'", "twice"));
  scene.moving[0].name = "";
  CHECK(refuses_edit("shape 0", "name"));
  scene.groups.push_back({"room"});
  CHECK(refuses_edit("'room'", "twice"));
  for (int i = 1; i <= lw::max_obstacle_groups; ++i) scene.groups.push_back({std::to_string(i)});
  CHECK(refuses_edit("'32'", "at most"));
  scene.ignored.push_back({"tool", "door"});
  CHECK(refuses_edit("'door'", "no shape"));
  scene.ignored.push_back({"tool", "tool"});
  CHECK(refuses_edit("'tool'", "cannot ignore"));
  scene.self_collision = {.threshold = -1};
  CHECK(refuses_edit("'self'", "threshold"));
}

TEST_CASE("A scene that watches no pair is refused", "[collision]") {
  for (const lw::Shape& tool : {lw::Shape(ball), lw::Shape(table)}) {
    lw::Scene scene = tool_and_wall(tool, ball, 0);
    scene.ignored.push_back({"wall", "tool"});
    CHECK(refuses(scene, "scene", "no pair"));
    scene.ignored.clear();
    scene.groups[0].obstacles.clear();
    CHECK(refuses(scene, "scene", "no pair"));
    scene.self_collision = {.ignore_adjacent = true};
    scene.moving.push_back({"on the same link", gantry_tip, ball});
    scene.moving.push_back({"on the next link", lw::Frame(3), ball});
    CHECK(refuses(scene, "scene", "no pair"));
    scene.self_collision->ignore_adjacent = false;
    CHECK_FALSE(refuses(scene, "", ""));
  }
}

TEST_CASE("A shape or an uncovered link of another robot is refused", "[collision]") {
  Robot other = gantry();
  other.parts[2].name = "carriage";
  const lw::Frame foreign = model_of(other).frame("link3");
  lw::Scene scene = good_scene();
  scene.moving[0].frame = model_of(other).frame("link0");  // The robots agree up to here.
  CHECK_FALSE(refuses(scene, "", ""));
  scene.moving[0].frame = foreign;
  CHECK(refuses(scene, "'tool'", "another model"));
  scene = good_scene();
  scene.from_file = {.shapes = {{"cover", foreign, ball}}};
  CHECK(refuses(scene, "'cover'", "another model"));
  scene.from_file = {.uncovered = {{"hand", foreign}}};
  CHECK(refuses(scene, "'hand'", "another model"));
}

TEST_CASE("A point covers no link", "[collision]") {
  const Vector3d p(1, 2, 3), zero = Vector3d::Zero();
  for (const lw::Shape& point : std::initializer_list<lw::Shape>{
           lw::Sphere(p, 0), lw::Capsule(p, p, 0), lw::Triangle(p, p, p),
           lw::Rectangle(p, zero, zero), lw::Box(p, zero, zero, zero)}) {
    lw::Scene scene = tool_and_wall(point, ball, 0);
    scene.from_file.uncovered.push_back({"hand", gantry_tip});
    CHECK(refuses(scene, "'hand'", "more than a point"));
    scene.moving[0].margin = 0.1;
    CHECK_FALSE(refuses(scene, "", ""));
  }
}

template <class Monitor>
constexpr bool lends_shape_name = requires { std::declval<Monitor>().shape_name(0); };
template <class Monitor>
constexpr bool lends_group_name = requires { std::declval<Monitor>().group_name(0); };
static_assert(lends_shape_name<lw::Monitor<>&> && !lends_shape_name<lw::Monitor<>>);
static_assert(lends_group_name<lw::Monitor<>&> && !lends_group_name<lw::Monitor<>>);

TEST_CASE("What was moved from never answers as if it were empty", "[collision]") {
  lw::Scene scene = good_scene();
  lw::Monitor<> monitor(model_of(gantry()), scene);
  const lw::Monitor<> next_monitor = std::move(monitor);
  const lw::Scene next_scene = std::move(scene);
  lw::RobotShapes shapes{next_scene.moving, {{"hand", gantry_tip}}};
  const lw::Scene with_shapes{.from_file = std::move(shapes)};
  // NOLINTBEGIN(bugprone-use-after-move)
  CHECK(monitor.check(column({0, 0, 0.2, 0})).too_close(0));
  CHECK_FALSE(monitor.check(column({0, 0, 1, 0})).too_close(0));
  CHECK(monitor.check(column({0, 0, 1, 0})).too_close(1));  // It is no moving shape.
  CHECK((scene.moving.size() == 1 && scene.groups.size() == 1));
  CHECK((shapes.shapes.size() == 1 && shapes.uncovered.size() == 1));
  // NOLINTEND(bugprone-use-after-move)
}

TEST_CASE("A rounded pose places an obstacle rigidly, and a shear is a stop", "[collision]") {
  const lw::Capsule rail({3, 0, 0}, {3, 4, 0}, 0.1);
  lw::Monitor<> monitor(model_of(gantry()), tool_and_wall(ball, rail, 0.125));
  const auto distance_at = [&](const Isometry3d& X) {
    CHECK(monitor.set_pose(1, X));
    const lw::Clearance clearance = monitor.check(column({0, 0, 1, 0}));
    return clearance.groups()[0].distance;
  };
  for (int k = 1; k <= 100; ++k) {
    const Eigen::Quaterniond exact(
        Eigen::AngleAxisd(k, Eigen::Vector3d(std::sin(k), std::cos(3 * k), 0.5).normalized()));
    const Eigen::Quaterniond typed(((1000 * exact.coeffs()).array().round() / 1000).matrix());
    const Isometry3d X(typed);
    const lw::Capsule placed = X * rail;
    CHECK(std::abs((placed.b - placed.a).norm() - 4) < 1e-13);
    CHECK(std::abs(distance_at(X) - distance_at(Isometry3d(exact))) < 0.02);
  }
  Isometry3d sheared = Isometry3d::Identity();
  sheared(0, 1) = 0.03;
  CHECK_FALSE(monitor.set_pose(1, sheared));
  CHECK(monitor.check(column({0, 0, 1, 0})).stop());
}

TEST_CASE("Shapes and groups are found by name", "[collision]") {
  const Cell cell(gantry(), good_scene());
  const lw::Monitor<>& monitor = cell.monitor();
  CHECK(monitor.shape_name(monitor.shape("wall")) == "wall");
  CHECK(monitor.group_name(monitor.group("room")) == "room");
  CHECK(monitor.shape_name(-1).empty());
  CHECK_THROWS_AS(monitor.shape("room"), lw::Error);
  CHECK_THROWS_AS(monitor.group("wall"), lw::Error);
}

TEST_CASE("A bad number in a cycle is a stop", "[collision]") {
  Cell cell(gantry(), good_scene());
  const VectorXd good = column({0, 0, 1, 0}), ones = VectorXd::Ones(4);
  for (const double bad : {support::nan, infinity, -infinity}) {
    CAPTURE(bad);
    for (int k = 0; k < 4; ++k) {
      VectorXd spoilt = ones;
      spoilt[k] = bad;
      CHECK(all_stop(cell, spoilt));
      CHECK_FALSE(cell.brake(good, ones, 0.1, spoilt).clear());
    }
    CHECK_FALSE(cell.brake(good, VectorXd::Zero(4), bad, ones).clear());
    CHECK_FALSE(cell.retreat(good, good, {.retreat_tolerance = bad}).clear());

    for (int entry = 0; entry < 12; ++entry) {
      Isometry3d X = Isometry3d::Identity();
      X(entry % 3, entry / 3) = bad;
      CHECK_FALSE(cell.set_pose(1, X));
      CHECK(all_stop(cell, good));
    }
    CHECK_FALSE(cell.set_margin(0, bad));
    CHECK(cell.set_pose(1, Isometry3d::Identity()));
    CHECK(all_stop(cell, good));
    CHECK(cell.set_margin(0, 0));
    CHECK_FALSE(cell.check(good).stop());
  }
  CHECK_FALSE(cell.brake(good, ones, -0.1, ones).clear());
  CHECK_FALSE(cell.brake(good, ones, 0.1, VectorXd::Zero(4)).clear());
  for (const int size : {0, 3, 5, 100}) {
    CHECK(all_stop(cell, VectorXd::Ones(size)));
    CHECK_FALSE(cell.brake(good, VectorXd::Zero(4), 0.1, VectorXd::Ones(size)).clear());
  }
  CHECK(std::isnan(separation(lw::Sphere(ones, 1), ball).distance));
  CHECK(all_stop(cell, column({0, 0, 1, 1e300})));

  Isometry3d shrunk = Isometry3d::Identity();
  shrunk.linear() *= 1e-3;
  CHECK_FALSE(cell.set_pose(1, shrunk));
  CHECK(all_stop(cell, good));
  CHECK(cell.set_pose(1, Isometry3d::Identity()));

  CHECK_FALSE(cell.set_pose(0, Isometry3d::Identity()));  // It is no obstacle.
  CHECK(all_stop(cell, good));
}
