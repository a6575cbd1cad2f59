// Models that are appended to one another, and their monitors.

#include <linkwork/collision/append_shapes.hpp>
#include <linkwork/collision/monitor.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

using namespace support;
using Catch::Matchers::ContainsSubstring;

namespace {

/// A column that turns, and a boom on it that slides.
constexpr lw::Builder crane() {
  lw::Builder builder;
  const lw::Frame column = builder.add_joint(
      builder.base(),
      {.name = "slew", .link = "column", .limits = {-3, 3, 2, 9}, .friction = {0.5, 0.25}});
  builder.add_joint(
      column,
      {.name = "reach", .link = "boom", .type = lw::JointType::prismatic, .axis = {1, 0, 0}});
  return builder;
}

lw::RobotShapes shapes_of(const lw::Model<>& robot) {
  return {.shapes = {{"foot", robot.frame("base"), lw::Sphere{{0, 0, 0}, 0.1}},
                     {"jib", robot.frame("column"), lw::Capsule{{0, 0, 0}, {1, 0, 0}, 0.1}},
                     {"hook", robot.frame("boom"), lw::Sphere{{0, 0, 1}, 0.1}}}};
}

const lw::ObstacleGroup room{"room", 0, {{"floor", lw::HalfSpace{{0, 0, 1}, -1}}}};

}  // namespace

TEST_CASE("Appended models give the poses and torques of their parts", "[model]") {
  for (int seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Robot first = random.robot({.joints = 1 + random.below(8), .branch = 0.3});
    Robot second = random.robot({.joints = 1 + random.below(8), .branch = 0.3});
    second.gravity = first.gravity;
    const lw::Placement X = lw::translation({1, 2, 3}) * lw::rotation_x(0.7);
    lw::Builder builder({.gravity = model_of(first).gravity()}), moved(model_of(second));
    builder.append(builder.base(), model_of(first), {}, "a/");
    const lw::Frame base = builder.append(builder.base(), model_of(second), X, "b/");
    moved.set_base(X * model_of(second).base_placement());
    const lw::Model<> both = builder.build(), a = model_of(first), b = moved.build();
    REQUIRE(both.dof() == a.dof() + b.dof());
    CHECK(both.frame_name(base) == "b/base");

    const State x{random.vector(both.dof(), 3),
                  random.vector(both.dof(), 3),
                  random.vector(both.dof(), 3),
                  {}};
    const AnySubject whole = subject_of(both);
    for (const auto& [part, prefix, start] :
         {std::tuple(&a, "a/", 0), std::tuple(&b, "b/", a.dof())}) {
      const int n = part->dof();
      const State own{x.q.segment(start, n), x.v.segment(start, n), x.a.segment(start, n), {}};
      const AnySubject alone = subject_of(*part);
      CHECK(difference(whole->inverse_dynamics(x).middleRows(start, n),
                       alone->inverse_dynamics(own)) < 1e-12);
      const lw::Frame last(part->frame_count() - 1);
      CHECK(
          difference(whole->pose(x, both.frame(std::string(prefix).append(part->frame_name(last)))),
                     alone->pose(own, last)) < 1e-12);
    }
  }
}

TEST_CASE("A model that is appended to a link moves with it, and keeps what it was given",
          "[model]") {
  constexpr auto stacked = [] {
    lw::Builder builder = crane(), top = crane();
    top.add_body(top.frame("boom"), {.mass = 2});
    top.add_coordinate({.name = "motor", .rotor_inertia = 0.5});
    top.couple("reach", {{"motor", 0.25}, {"slew", 1}}, 0.125);
    top.add_warning("It is odd.");
    builder.append(builder.frame("boom"), top.build<2, 2>(), lw::translation({0, 0, 1}), "top ");
    return builder.build<4, 4>();
  }();
  const lw::Model<> model = stacked;
  CHECK(model.coordinate_name(3) == "top motor");
  CHECK(model.rotor_inertia(3) == 0.5);
  CHECK(model.limits(model.coordinate("top slew")).effort == 9);
  CHECK(model.joint_friction(model.joint("top slew")).coulomb == 0.25);
  CHECK(model.warnings().back() == "It is odd.");
  const State x{column({0, 1, 0, 2}), VectorXd::Zero(4), column({0, 1, 0, 0}), {}};
  CHECK(difference(subject_of(model)->pose(x, model.frame("top boom")).topRightCorner(3, 1),
                   column({1.625, 0, 1})) < 1e-15);
  CHECK(difference(subject_of(model)->inverse_dynamics(x), column({0, 2, 2, 0.5})) < 1e-15);

  lw::Builder builder = crane();
  CHECK_THROWS_WITH(builder.append(lw::Frame(9), model, {}, "x"), ContainsSubstring("no frame"));
  CHECK_THROWS_WITH(builder.append(builder.base(), lw::Model<>()), ContainsSubstring("empty"));
  CHECK(builder.build().frame_count() == 3);
  builder.append(builder.base(), model);
  CHECK_THROWS_WITH(builder.build(), ContainsSubstring("used twice"));
}

TEST_CASE("Robots side by side are watched against each other, or refused", "[model][collision]") {
  const lw::Model<> robot = crane().build();
  const bool is_first_appended = GENERATE(false, true);
  const std::string left = is_first_appended ? "left/" : "";
  lw::Builder builder = is_first_appended ? lw::Builder() : crane();
  if (is_first_appended) builder.append(builder.base(), robot, {}, left);
  builder.append(builder.base(), robot, lw::translation({0, 1, 0}), "right/");
  const lw::Model<> cell = builder.build();

  lw::Scene scene{.groups = {room}, .self_collision = {{0, true}}};
  lw::append_shapes(scene, cell, robot, left, shapes_of(robot),
                    {{"hook", "floor"}, {"base", "boom"}});
  CHECK_THROWS_WITH(lw::Monitor(cell, scene), ContainsSubstring("'right/base' has no shape"));
  CHECK_THROWS_WITH(lw::append_shapes(scene, cell, robot, "wrong/", shapes_of(robot)),
                    ContainsSubstring("wrong/base"));
  lw::append_shapes(scene, cell, robot, "right/", shapes_of(robot));

  const lw::Monitor monitor(cell, scene);
  const auto watches = [&](const std::string& a, const std::string& b) {
    return monitor.watches({monitor.shape(a), monitor.shape(b)});
  };
  CHECK_FALSE(watches(left + "hook", "floor"));
  CHECK_FALSE(watches(left + "hook", left + "foot"));
  CHECK_FALSE(watches(left + "jib", left + "foot"));
  CHECK(watches(left + "jib", "right/foot"));
  CHECK(watches("right/hook", "right/foot"));
  scene.self_collision.reset();
  CHECK_THROWS_WITH(lw::Monitor(cell, scene), ContainsSubstring("side by side"));
}

TEST_CASE("A robot that another carries needs no self-collision", "[model][collision]") {
  const lw::Model<> robot = crane().build();
  lw::Builder builder;
  builder.append(builder.base(), robot, {}, "rail/");
  builder.append(builder.frame("rail/boom"), robot, {}, "arm/");
  lw::Scene scene{.groups = {room}};
  for (const char* prefix : {"rail/", "arm/"})
    lw::append_shapes(scene, builder.build(), robot, prefix, shapes_of(robot));
  CHECK(lw::Monitor(builder.build(), scene).moving_count() == 6);
}
