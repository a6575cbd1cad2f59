// The order of coordinates, mimic joints, limits, friction and the loader's options.

#include <linkwork/dynamics/friction.hpp>

#include "io/urdf_text.hpp"

using namespace support;
using namespace urdf_text;

namespace {

/// Three sliders along x, each on the base: c = 3 b + 0.25 and b = -2 a + 0.5, followers first.
std::string sliders() {
  const std::string common = "<limit lower='-9' upper='9'/><dynamics damping='0.5' friction='2'/>";
  return robot(link("base") + link("A", weight()) + link("B", weight()) + link("C", weight()) +
               joint("c", "prismatic", "base", "C",
                     common + "<mimic joint='b' multiplier='3' offset='0.25'/>") +
               joint("b", "prismatic", "base", "B",
                     common + "<mimic joint='a' multiplier='-2' offset='0.5'/>") +
               joint("a", "prismatic", "base", "A", common));
}

MatrixXd pose_of(const lw::Model<>& model, const char* frame, const VectorXd& q) {
  return subject_of(model)->pose({q, q, q, {}}, model.frame(frame));
}

}  // namespace

TEST_CASE("A URDF's coordinates are depth first, in the order of the joints in the file",
          "[urdf]") {
  const lw::Model<> model = parse(
      robot(link("a") + link("b") + link("hand") + link("z") + link("root") +
            joint("wrist", "continuous", "z", "hand") + joint("zeta", "continuous", "root", "z") +
            joint("alpha", "continuous", "root", "a") + joint("beta", "continuous", "z", "b")));
  for (int i = 0; const char* name : {"zeta", "wrist", "beta", "alpha"})
    CHECK(model.coordinate(name) == i++);
  for (int i = 0; const char* name : {"root", "z", "hand", "b", "a"})
    CHECK(model.frame(name).index() == i++);
}

TEST_CASE("Mimic joints follow in chains and before their leader", "[urdf]") {
  const lw::Model<> model = parse(sliders());
  REQUIRE(model.dof() == 1);
  CHECK(model.coordinate_name(0) == "a");
  CHECK(pose_of(model, "B", column({1}))(0, 3) == -2 + 0.5);
  CHECK(pose_of(model, "C", column({1}))(0, 3) == 3 * (-2 + 0.5) + 0.25);
}

TEST_CASE("Locking a joint locks all that mimic it, and keeps their mass", "[urdf]") {
  const lw::Model<> all = parse(sliders(), {.locked = {{"a", 1}}});
  CHECK(all.joint_count() == 0);
  CHECK(all.total_mass() == 6);
  CHECK(pose_of(all, "C", {})(0, 3) == 3 * (-2 + 0.5) + 0.25);

  const lw::Model<> some = parse(sliders(), {.locked = {{"b", 2}}});
  CHECK(some.joint_count() == 1);
  CHECK(pose_of(some, "C", column({7}))(0, 3) == 3 * 2 + 0.25);
}

TEST_CASE("A locked joint gives the robot that is held still there", "[urdf]") {
  const std::string urdf =
      pendulum(weight(), "<axis xyz='0 1 0'/>",
               link("hand", weight()) +
                   joint("wrist", "continuous", "arm", "hand",
                         "<origin xyz='1 2 3' rpy='0.3 0.2 0.1'/><axis xyz='1 -2 2'/>"));
  const lw::Model<> free = parse(urdf);
  const lw::Model<> locked = parse(urdf, {.locked = {{"wrist", 0.7}}});
  const State both{column({0.4, 0.7}), column({2, 0}), column({3, 0}), {}};
  const State one{column({0.4}), column({2}), column({3}), {}};
  CHECK(difference(pose_of(locked, "hand", one.q), pose_of(free, "hand", both.q)) <= 1e-12);
  CHECK(difference(subject_of(locked)->inverse_dynamics(one),
                   column({subject_of(free)->inverse_dynamics(both)(0)})) <= 1e-12);
}

TEST_CASE("Floating and planar joints lock only at zero", "[urdf]") {
  for (const char* type : {"floating", "planar"}) {
    const std::string urdf = pendulum(
        "", "", link("world") + joint("free", type, "world", "base", "<origin xyz='0 0 2'/>"));
    check_says(refusal(urdf, {.locked = {{"free", 1}}}), {"'free'", "only at 0"});
    CHECK(pose_of(parse(urdf, {.locked = {{"free"}}}), "arm", column({0}))(2, 3) == 2);
  }
}

TEST_CASE("A robot on a floating joint loads as a floating one", "[urdf]") {
  const std::string ball = "<collision><geometry><sphere radius='1'/></geometry></collision>";
  const std::string hanger = joint("free", "floating", "odom", "base") + link("odom") +
                             joint("drift", "fixed", "world", "odom");
  const std::string urdf = pendulum(weight() + ball, "", link("world") + hanger);
  check_says(refusal(urdf), {"line 6", "'free'", "load_floating", "lock"});
  const lw::Urdf file = read(urdf);
  CHECK(file.floats());
  check_same_robot(file.floating().model(), parse(pendulum(weight() + ball)));
  CHECK(file.floating().model().frame_name(file.shapes().shapes.at(0).frame) == "arm");

  check_says(refusal(pendulum("", "", link("world", ball) + hanger)), {"'world'", "lost"});
  check_says(refusal(pendulum("", "", link("ball") + joint("free", "floating", "arm", "ball"))),
             {"'free'", "whole robot"});
}

TEST_CASE("A planar joint is two slides and a turn", "[urdf]") {
  const std::string ball = "<collision><geometry><sphere radius='1'/></geometry></collision>";
  const auto cart = [&](Text inside) {
    return pendulum(ball, "", link("world") + joint("floor", "planar", "world", "base", inside));
  };
  const std::string level = cart("<origin xyz='0 0 2'/><axis xyz='0 0 1'/>");
  const lw::Model<> model = parse(level);
  CHECK(model.coordinate("floor_x") == 0);
  CHECK(model.coordinate("floor_y") == 1);
  CHECK(model.coordinate("floor_angle") == 2);
  const Eigen::Isometry3d moved =
      Eigen::Translation3d(3, 4, 2) * Eigen::AngleAxisd(0.5, Eigen::Vector3d::UnitZ());
  CHECK(difference(pose_of(model, "base", column({3, 4, 0.5, 0})).topRows(3), moved.affine()) <
        1e-15);
  CHECK(model.frame_name(shapes(level).shapes.at(0).frame) == "arm");

  // The normal is x unless it is given.
  CHECK(difference(pose_of(parse(cart("")), "base", column({3, 4, 0, 0})).block(0, 3, 3, 1),
                   column({0, 3, 4})) < 1e-15);
  const lw::Model<> slope = parse(cart("<axis xyz='1 2 3'/><limit lower='0' upper='1'/>"));
  const VectorXd shift = pose_of(slope, "base", column({3, 4, 1, 0})).block(0, 3, 3, 1);
  CHECK(std::abs(shift.dot(column({1, 2, 3}))) + std::abs(shift.norm() - 5) < 1e-14);
  check_says(slope.warnings().back(), {"'floor'", "<limit>", "not read"});
}

TEST_CASE("Bad URDF options are refused", "[urdf]") {
  check_says(refusal(sliders(), {.locked = {{"d"}}}), {"'d'", "no such joint"});
  check_says(refusal(sliders(), {.locked = {{"a"}, {"a"}}}), {"'a'", "twice"});
  check_says(refusal(sliders(), {.locked = {{"a", support::nan}}}), {"'a'", "finite"});
  check_says(refusal(sliders(), {.gravity = {0, 0, infinity}}), {"gravity"});
  for (const double tolerance : {-1e-3, 0.02, support::nan})
    check_says(refusal(sliders(), {.snap_tolerance = tolerance}), {"snap_tolerance"});
}

TEST_CASE("Snapping rounds what is within its tolerance and nothing else", "[urdf]") {
  const auto arm = [](Text roll, Text axis, double tolerance) {
    return parse(pendulum(weight(), "<origin xyz='1e-4 0 0' rpy='" + roll + " 0.3 0'/><axis xyz='" +
                                        axis + "'/>"),
                 {.snap_tolerance = tolerance});
  };
  const lw::Model<> square = arm("-1.5707963267948966", "0 -1 0", 0);
  check_same_robot(arm("-1.57", "0.008 -10 0", 1e-3), square);
  check_same_robot(arm("-1.57", "0.008 -10 0", 7e-4), arm("-1.57", "0.008 -10 0", 0));
  CHECK(difference(pose_of(arm("-1.57", "0 -1 0", 0), "arm", column({0})),
                   pose_of(square, "arm", column({0}))) > 7e-4);
}

TEST_CASE("A URDF's limits have the specification's defaults", "[urdf]") {
  const auto limits = [](Text type, Text limit) {
    const lw::Limits got =
        parse(robot(link("a") + link("b") + joint("j", type, "a", "b", limit))).limits(0);
    return std::vector{got.lower, got.upper, got.velocity, got.effort};
  };
  const std::string full = "<limit lower='-1' upper='2' velocity='3' effort='4' vendor='5'/>";
  CHECK(limits("revolute", full) == std::vector<double>{-1, 2, 3, 4});
  CHECK(limits("continuous", full) == std::vector<double>{-infinity, infinity, 3, 4});
  CHECK(limits("continuous", "") == std::vector{-infinity, infinity, infinity, infinity});
  CHECK(limits("prismatic", "<limit velocity='3' effort='4'/>") == std::vector<double>{0, 0, 3, 4});
}

TEST_CASE("Friction resists at every joint, mimic joints included", "[urdf]") {
  const lw::Model<> model = parse(sliders());
  const auto friction = [&](const VectorXd& v) { return dense(lw::friction_torque(model, v)); };
  // The joints move at 1, -2 and -6 times the coordinate.
  const double resistance = 0.5 * (1 + 4 + 36) * 3 + 2 * (1 + 2 + 6);
  CHECK(friction(column({3}))(0) == -resistance);
  CHECK(friction(column({-3}))(0) == resistance);
  CHECK(friction(column({0}))(0) == 0);
  CHECK(all_nan(friction(column({support::nan}))));

  const lw::Model<> plain = parse(pendulum("", "<dynamics damping='0.25'/>"));
  CHECK(lw::friction_torque(plain, column({2}))[0] == -0.5);
}
