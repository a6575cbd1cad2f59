// What a model keeps of its description: names, order, limits, and the base and tool of a DH table.

#include <linkwork/model/dh.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

using namespace support;

TEST_CASE("A model answers for its coordinates, joints and frames", "[model]") {
  lw::Builder builder({.gravity = {1, 2, 3}, .base_name = "floor"});
  builder.add_body(lw::Builder::base(), {.mass = 10});
  const lw::Frame palm = builder.add_joint(
      lw::Builder::base(),
      {.name = std::string("wrist"), .link = "palm", .body = {.mass = 2}, .limits = {-1, 2, 3, 4}});
  builder.add_joint(
      palm, {.name = "finger", .type = lw::JointType::prismatic, .limits = {.upper = 0.04}});
  builder.add_coordinate({.name = "motor", .limits = {.lower = -9}, .rotor_inertia = 0.5});
  builder.couple("finger", {{"motor", 0.01}});
  const lw::Model<> model = builder.build();

  CHECK(model.dof() == 2);
  CHECK(model.coordinate("motor") == 1);
  CHECK(model.coordinate_name(0) == "wrist");
  CHECK(model.rotor_inertia(0) == 0);
  CHECK(model.rotor_inertia(1) == 0.5);
  CHECK(model.limits(0).velocity == 3);
  CHECK(model.limits(0).effort == 4);
  CHECK(model.limits(1).lower == -9);
  CHECK(model.limits(1).upper == infinity);

  CHECK(model.joint_count() == 2);
  CHECK(model.joint("finger") == 1);
  CHECK(model.joint_name(1) == "finger");
  CHECK(model.joint_type(0) == lw::JointType::revolute);
  CHECK(model.joint_type(1) == lw::JointType::prismatic);
  CHECK(model.joint_limits(1).upper == 0.04);
  CHECK_THROWS_AS(model.coordinate("finger"), lw::Error);

  CHECK(model.frame_count() == 3);
  CHECK(model.frame("floor") == lw::Builder::base());
  CHECK(model.frame("palm") == palm);
  CHECK(model.frame_name(lw::Frame(2)) == "finger");

  CHECK(model.total_mass() == 12);
  CHECK(difference(dense(model.gravity().vector()), column({1, 2, 3})) == 0);
  CHECK(model.warnings().empty());
}

TEST_CASE("A DH table's joints and links are numbered from one", "[model]") {
  const lw::Model<> model = lw::from_dh(lw::Dh::standard, std::vector<lw::DhRow>(12));
  for (int i = 1; i <= 12; ++i) {
    CHECK(model.coordinate("joint" + std::to_string(i)) == i - 1);
    CHECK(model.frame("link" + std::to_string(i)).index() == i);
  }
  CHECK(model.frame("base").index() == 0);
  CHECK(model.frame("tool").index() == 13);
  CHECK(difference(dense(model.gravity().vector()), column({0, 0, -9.81})) == 0);
}

TEST_CASE("A DH table with base, tool and rotors is the robot that it spells out", "[model]") {
  using Eigen::Vector3d;
  const auto screw = [](const Vector3d& axis, double angle, double shift) {
    return Eigen::Isometry3d(Eigen::Translation3d(shift * axis) * Eigen::AngleAxisd(angle, axis));
  };

  for (int seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const lw::Dh convention = seed % 2 == 0 ? lw::Dh::standard : lw::Dh::modified;
    const Eigen::Isometry3d tool = random.placement();
    Robot robot = random.robot({.joints = 0});

    // A joint about z between two fixed frames, the second being the row's DH frame.
    List<lw::DhRow> table;
    for (int i = 0; i < 5; ++i) {
      const VectorXd p = random.vector(4, 1);
      const auto type = random.chance(0.3) ? lw::JointType::prismatic : lw::JointType::revolute;
      table.push_back({type, p[0], 3 * p[1], p[2], 3 * p[3], random.body(), {}, 0.1 * i});
      const Eigen::Isometry3d along_x = screw(Vector3d::UnitX(), table[i].alpha, table[i].a);
      const Eigen::Isometry3d along_z = screw(Vector3d::UnitZ(), table[i].theta, table[i].d);
      const bool standard = convention == lw::Dh::standard;
      robot.parts.push_back({"", 2 * i, standard ? along_z : along_x * along_z, type});
      robot.parts.push_back({.name = "", .parent = 2 * i + 1, .masses = {{table[i].body}}});
      if (standard) robot.parts.back().placement = along_x;
      robot.variables.push_back({.name = "", .part = 2 * i + 1, .rotor_inertia = 0.1 * i});
    }
    robot.parts.push_back({"tool", 10, tool});

    const lw::Model<> model =
        lw::from_dh(convention, table,
                    {.gravity = robot.gravity, .base = robot.parts[0].placement, .tool = tool});
    const AnySubject actual = subject_of(model);
    const AnySubject expected = textbook(robot);
    State x = random.state(*expected);
    x.loads.clear();
    for (int i = 0; i <= 6; ++i) {
      const lw::Frame same(std::min(2 * i, 11));
      CHECK(difference(actual->pose(x, lw::Frame(i)), expected->pose(x, same)) <= 1e-12);
    }
    CHECK(difference(actual->inverse_dynamics(x), expected->inverse_dynamics(x)) <= 1e-12);
  }
}
