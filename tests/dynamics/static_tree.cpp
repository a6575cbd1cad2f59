// A Static with everything that the DH arms lack, against the same robot at run time.

#include <linkwork/dynamics/forward_dynamics.hpp>

#include "support/catch.hpp"
#include "support/model_subject.hpp"
#include "support/random.hpp"

using namespace support;

namespace {

constexpr lw::Builder describe() {
  constexpr lw::Body body{2, {0.1, 0, -0.2}, {0.03, 0.04, 0.05, 0.001, 0, -0.002}};
  constexpr lw::Body unit_point{1, {1, 0, -1}};
  constexpr auto slides = lw::JointType::prismatic;
  constexpr lw::Placement skew = lw::translation({0.1, 0.2, 0.3}) * lw::rotation_rpy(0.4, -1, 2);

  lw::Builder tree({.gravity = {1, 0, -9}, .base = skew});
  const lw::Frame base = lw::Builder::base();
  const lw::Frame rail = tree.add_joint(
      base, {.name = "rail", .type = slides, .axis = {-1, 0, 0}, .body = body, .rotor_inertia = 3});
  const lw::Frame door = tree.add_joint(base, {.name = "door", .placement = skew, .body = body});
  const lw::Frame hub = tree.add_joint(rail, {.name = "hub", .axis = {0, 3, 4}});
  tree.add_joint(door, {.name = "bolt", .type = slides, .placement = skew, .body = unit_point});
  const lw::Frame mount = tree.add_frame(hub, "mount", lw::translation({1, 0, 0}));
  tree.add_joint(mount, {.name = "left", .body = unit_point, .rotor_inertia = 0.5});
  tree.add_joint(mount, {.name = "right", .axis = {0, 0, -1}, .body = body});
  tree.couple("right", {{"left", -0.5}}, 0.25);
  return tree;
}

constexpr auto tree = describe().build<5, 6>();

constexpr lw::Builder describe_legs() {
  constexpr lw::Body body{2, {0.1, 0, -0.2}, {0.03, 0.04, 0.05, 0.001, 0, -0.002}};
  lw::Builder robot;
  for (const char leg : {'a', 'b', 'c', 'd'}) {
    lw::Frame link = lw::Builder::base();
    for (const char joint : {'1', '2'}) {
      const std::array name{leg, joint};
      link = robot.add_joint(
          link, {.name = std::string_view(name.data(), name.size()),
                 .placement = lw::rotation_rpy(leg, joint, 0) * lw::translation({0.2, 0, 0.1}),
                 .body = body});
    }
  }
  return robot;
}

constexpr auto legs = describe_legs().build<8>();

}  // namespace

TEST_CASE("A Static tree agrees with the run-time model", "[static]") {
  const AnySubject expected = subject_of(tree);
  const AnySubject actual = make_subject(lw::Static<tree>{});
  Random random(6);
  for (int i = 0; i < 5; ++i) check_same(*actual, *expected, random.state(*expected));
}

TEST_CASE("Static legs, which fill wide SIMD packs, agree with the run-time model", "[static]") {
  const AnySubject expected = subject_of(legs);
  const State x = Random(9).state(*expected);
  constexpr lw::Static<legs> robot;
  const VectorXd tau = lw::inverse_dynamics(robot, x.q, x.v, x.a);
  CHECK(difference(tau, expected->inverse_dynamics(x)) <= 1e-12);
  CHECK(difference(lw::forward_dynamics(robot, x.q, x.v, tau).value_or(x.q), x.a) <= 1e-11);
}

TEST_CASE("A Static tree carries a payload on any frame", "[static]") {
  const lw::Model<> model = tree;
  Random random(7);
  for (int index = 0; index < model.frame_count(); ++index) {
    CAPTURE(index);
    const lw::Payload payload{lw::Frame(index), random.body()};
    const AnySubject expected = subject_of(lw::with_payload(model, payload));
    check_same(*make_subject(lw::with_payload(lw::Static<tree>{}, payload)), *expected,
               random.state(*expected));
  }
}
