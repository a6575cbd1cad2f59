// Reading a model's description back, and building a new model from it.

#include <linkwork/model/dh.hpp>
#include <linkwork/model/tree_table.hpp>

#include "robots/ur5.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

using namespace support;

namespace {

MatrixXd matrix_of(const lw::Placement& placement) { return dense(placement.isometry().matrix()); }

VectorXd numbers_of(const lw::Body& body) {
  const auto [xx, yy, zz, xy, xz, yz] = body.inertia;
  return column({body.mass, body.com.x, body.com.y, body.com.z, xx, yy, zz, xy, xz, yz});
}

/// The robot that a model's queries describe. Its mass is either on each frame, or on the links.
template <class M>
Robot robot_from_queries(const M& model, bool whole_links) {
  Robot robot{model.gravity().vector(), {}, {}};
  for (int i = 0; i < model.frame_count(); ++i) {
    const lw::Frame frame(i);
    Robot::Part part{std::string(model.frame_name(frame)), model.frame_parent(frame).index(),
                     model.frame_placement(frame).isometry()};
    const bool is_link = model.frame_link(frame) == frame;
    if (!whole_links) part.masses.push_back({model.frame_body(frame)});
    if (whole_links && is_link) part.masses.push_back({model.link_body(frame)});
    if (whole_links && !is_link) {
      part.parent = model.frame_link(frame).index();
      part.placement = model.placement_in_link(frame).isometry();
    }
    if (const int j = model.frame_joint(frame); is_link && j >= 0) {
      CHECK(model.joint_link(j) == frame);
      part.parent = model.joint_parent(j).index();
      part.placement = model.joint_placement(j).isometry();
      part.joint = model.joint_type(j);
      part.axis = model.joint_axis(j).vector();
    }
    robot.parts.push_back(part);
  }

  // Joints keep their order, and so do coordinates.
  int joint = 0;
  const auto add_joints_up_to = [&](int end) {
    for (; joint < end; ++joint) {
      robot.variables.push_back(
          {std::string(model.joint_name(joint)), model.joint_link(joint).index()});
    }
  };
  for (int k = 0; k < model.dof(); ++k) {
    add_joints_up_to(model.coordinate_joint(k) + 1);
    if (model.coordinate_joint(k) < 0) {
      robot.variables.push_back({std::string(model.coordinate_name(k))});
    }
    robot.variables.back().rotor_inertia = model.rotor_inertia(k);
  }
  add_joints_up_to(model.joint_count());

  for (Robot::Variable& variable : robot.variables) {
    if (variable.part < 0) continue;
    const lw::Coupling coupling =
        model.joint_coupling(model.joint(variable.name)).value_or(lw::Coupling());
    variable.offset = coupling.offset;
    for (const lw::Leader& leader : coupling.leaders) {
      std::size_t index = 0;
      while (robot.variables[index].name != std::string_view(leader.name)) ++index;
      variable.leaders.push_back({index, leader.ratio});
    }
  }
  return robot;
}

}  // namespace

TEST_CASE("A model's queries describe the same robot again", "[read_back]") {
  for (int seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Robot robot = random.robot({.joints = seed % 12});
    const lw::Model<> model = model_of(robot);
    const AnySubject expected = textbook(robot);
    const State x = random.state(*expected);
    check_same(*textbook(robot_from_queries(model, false)), *expected, x);
    check_same(*textbook(robot_from_queries(model, true)), *expected, x);

    for (int i = 0; i < model.frame_count(); ++i) {
      CHECK(model.frame_parent(lw::Frame(i)).index() == robot.parts[i].parent);
      CHECK(difference(matrix_of(model.frame_placement(lw::Frame(i))),
                       matrix_of(robot.parts[i].placement)) == 0);
    }
  }
}

TEST_CASE("The queries of a DH arm give its poses and its rows' bodies", "[read_back]") {
  Random random(3);
  List<lw::DhRow> rows;
  for (const lw::JointType type :
       {lw::JointType::revolute, lw::JointType::prismatic, lw::JointType::revolute}) {
    const VectorXd row = random.vector(4, 2);
    rows.push_back({type, row[0], row[1], row[2], row[3], random.body()});
  }
  for (const lw::Dh convention : {lw::Dh::standard, lw::Dh::modified}) {
    const lw::Model<> arm = lw::from_dh(convention, rows, {.base = random.placement()});
    const VectorXd q = random.vector(3, 2);
    lw::Placement X_WL = arm.base_placement();
    lw::Placement X_WL_at_zero = X_WL;
    for (int j = 0; j < 3; ++j) {
      const lw::Frame link = arm.joint_link(j);
      const lw::Placement motion = j == 1 ? lw::translation({0, 0, q[j]}) : lw::rotation_z(q[j]);
      X_WL = X_WL * arm.joint_placement(j) * motion * arm.link_placement(j);
      X_WL_at_zero = X_WL_at_zero * arm.frame_placement(link);
      const AnySubject subject = subject_of(arm);
      CHECK(arm.joint_axis(j).z == 1);
      CHECK(difference(matrix_of(X_WL), subject->pose({q, {}, {}, {}}, link)) <= 1e-14);
      CHECK(difference(matrix_of(X_WL_at_zero),
                       subject->pose({column({0, 0, 0}), {}, {}, {}}, link)) <= 1e-14);
      CHECK(numbers_of(arm.frame_body(link)) == numbers_of(rows[j].body));
      CHECK(numbers_of(arm.link_body(link)) == numbers_of(rows[j].body));
    }

    // The prepared frame of a link is not its DH frame, in which the payload must come back.
    const lw::Payload payload{arm.joint_link(1), random.body()};
    lw::Builder heavier(arm);
    heavier.add_body(payload.frame, payload.body);
    CHECK(difference(numbers_of(lw::with_payload(arm, payload).link_body(payload.frame)),
                     numbers_of(heavier.build().link_body(payload.frame))) <= 1e-13);
  }
}

TEST_CASE("A model that is built again gives the same bits", "[read_back]") {
  for (int seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    lw::Builder first = builder_of(random.robot({}));
    first.add_body(lw::Frame(1), {1, {}, {1, 1, 5}});
    first.add_warning("a reader's own");
    const lw::Model<> model = first.build();
    const State x = random.state(*subject_of(model));
    for (const lw::Builder& builder : {lw::Builder(model), lw::Builder(model.cast<float>())}) {
      const lw::Model<> again = builder.build();
      check_same(*subject_of(again), *subject_of(model), x, 0);
      CHECK(again.warnings() == model.warnings());
      const std::string_view last = model.frame_name(lw::Frame(model.frame_count() - 1));
      CHECK(again.frame_name(model.frame(last)) == last);
      CHECK(model.frame_name(builder.frame(last)) == last);
    }
  }
}

TEST_CASE("A changed model is the robot that was described with the changes", "[read_back]") {
  for (int seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Robot robot = random.robot({});
    const lw::Model<> model = model_of(robot);
    const int count = model.frame_count();

    const lw::Payload payload{lw::Frame(random.below(count)), random.body()};
    robot.parts[payload.frame.index()].masses.push_back({payload.body});
    const auto laden = lw::with_payload(model, payload);
    const State x = random.state(*textbook(robot));
    check_same(*textbook(robot_from_queries(laden, true)), *textbook(robot), x);
    check_same(*subject_of(lw::Builder(laden).build()), *textbook(robot), x);
    robot.parts[payload.frame.index()].masses.pop_back();

    lw::Builder builder(model);
    robot.parts.push_back({"camera", random.below(count), random.placement()});
    builder.add_frame(lw::Frame(robot.parts.back().parent), "camera", robot.parts.back().placement);
    for (const int frame : {count, random.below(count)}) {
      robot.parts[frame].masses = {{random.body()}};
      builder.set_body(builder.frame(robot.parts[frame].name), robot.parts[frame].masses[0].body);
    }
    for (Robot::Variable& variable : robot.variables) {
      if (!variable.leaders.empty()) continue;
      variable.rotor_inertia = random.between(0, 1);
      builder.set_rotor_inertia(variable.name, variable.rotor_inertia);
    }
    robot.gravity = {1, -2, 3};
    builder.set_gravity(robot.gravity);
    robot.parts[0].placement = random.placement();
    builder.set_base(robot.parts[0].placement);
    check_same(*subject_of(builder.build()), *textbook(robot), random.state(*textbook(robot)));
  }
}

TEST_CASE("A fixed-size model that is full of frames is read back too", "[read_back]") {
  for (int seed = 0; seed < 6; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Robot robot = random.robot({.joints = 6, .coupled = 0});
    const lw::Model<> few = model_of(robot);
    REQUIRE(few.frame_count() <= 8 + 3 * 6);
    const State x = random.state(*textbook(robot));
    check_same(*subject_of(lw::Builder(lw::Model<double, 6>(few)).build()), *subject_of(few), x, 0);

    for (int i = few.frame_count(); i < 64 + 4 * 6; ++i) {
      robot.parts.push_back({"more" + std::to_string(i), random.below(i), random.placement()});
      robot.parts[i].masses = {{random.body()}};
    }
    const lw::Model<> full = lw::Model<double, 6>(model_of(robot));
    check_same(*textbook(robot_from_queries(full, false)), *textbook(robot), x);
    check_same(*textbook(robot_from_queries(full, true)), *textbook(robot), x);
    check_same(*subject_of(lw::Builder(full).build()), *textbook(robot), x);
  }
}

TEST_CASE("A Static robot is read back and changed at compile time", "[read_back]") {
  static constexpr auto geared = [] {
    lw::Builder builder(lw::Static<robots::ur5>{});
    builder.add_frame(builder.frame("tool"), "tip", lw::translation({0, 0, 0.1}));
    builder.set_friction("joint2", {0.5, 2});
    builder.set_limits("joint3", {.lower = -1});
    return builder.build<6>();
  }();
  static_assert(geared.frame_link(geared.frame("tip")) == robots::ur5.frame("link6"));
  static_assert(geared.link_body(geared.frame("tip")).mass ==
                robots::ur5.frame_body(robots::ur5.joint_link(5)).mass);
  static_assert(geared.joint_friction(1).coulomb == 2);
  CHECK(geared.limits(2).lower == -1);
  CHECK(geared.joint_limits(2).upper == infinity);
}

TEST_CASE("A replaced body takes its warnings with it, and no others", "[read_back]") {
  const std::array<lw::TreeRow, 3> rows{
      {{.link = "base"},
       {.link = "arm", .joint = "lift", .type = lw::JointType::revolute, .origin = {{300, 0, 0}}},
       {.link = "hand", .parent = 1, .body = {1, {50, 0, 0}, {1, 1, 5}}}}};
  const lw::Model<> model = lw::from_tree(rows);
  REQUIRE(model.warnings().size() == 3);
  lw::Builder builder(model);
  builder.set_body(model.frame("arm"), {.mass = 1});
  builder.set_body(model.frame("hand"), {.mass = 1});
  CHECK(builder.build().warnings() == std::vector{model.warnings()[0]});
}

TEST_CASE("Bad changes and bad queries are refused, and change nothing", "[read_back][errors]") {
  lw::Builder first;
  const lw::Frame link = first.add_joint(lw::Builder::base(), {.name = "j", .body = {.mass = 2}});
  first.add_coordinate({.name = "motor"});
  first.couple("j", {{"motor", 0.1}});
  const lw::Model<> model = first.build();

  using Catch::Matchers::ContainsSubstring;
  lw::Builder builder(model);
  CHECK_THROWS_WITH(builder.frame("tool"), ContainsSubstring("'tool'; it has base, j"));
  CHECK_THROWS_WITH(builder.set_limits("k", {}), ContainsSubstring("'k'; it has j, motor"));
  CHECK_THROWS_AS(builder.set_limits("j", {1, 0}), lw::Error);
  CHECK_THROWS_AS(builder.set_rotor_inertia("motor", -1), lw::Error);
  CHECK_THROWS_AS(builder.set_friction("motor", {1, 1}), lw::Error);
  CHECK_THROWS_AS(builder.set_friction("j", {support::nan, 1}), lw::Error);
  CHECK_THROWS_AS(builder.set_body(link, {.mass = -1}), lw::Error);
  CHECK_THROWS_AS(builder.set_gravity({0, 0, infinity}), lw::Error);
  CHECK_THROWS_AS(builder.set_base(lw::Placement({}, {}, {}, {})), lw::Error);
  check_same(*subject_of(builder.build()), *subject_of(model), Random(1).state(*subject_of(model)),
             0);
  builder.set_rotor_inertia("j", 1);
  CHECK_THROWS_WITH(builder.build(), ContainsSubstring("coupled"));

  CHECK_THROWS_AS(lw::Builder(lw::Model<>()), lw::Error);
  CHECK_THROWS_AS(lw::Builder(lw::with_payload(model, {link, {.mass = -1}})), lw::Error);
  CHECK_THROWS_AS(model.joint_axis(1), lw::Error);
  CHECK_THROWS_AS(model.joint_coupling(-1), lw::Error);
  CHECK_THROWS_AS(model.link_body(robots::ur5.frame("link1")), lw::Error);
  CHECK_THROWS_AS(model.frame_placement(model.frame_parent(lw::Builder::base())), lw::Error);

  lw::Builder many(lw::Builder().build());
  many.add_joint(lw::Builder::base(), {.name = "j"});
  many.add_coordinate({.name = "motor"});
  many.couple("j", std::vector<lw::Leader>(10, {"motor"}));
  CHECK_THROWS_WITH(many.build<1>(), ContainsSubstring("10 leaders"));
}
