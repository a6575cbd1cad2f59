// Degrees, millimetres, followers that narrow their leaders, and rounding noise.

#include <linkwork/model/dh.hpp>
#include <linkwork/model/tree_table.hpp>

#include "support/catch.hpp"
#include "support/subject.hpp"

namespace {

constexpr auto revolute = lw::JointType::revolute;
constexpr auto prismatic = lw::JointType::prismatic;

lw::Model<> one_row(const lw::DhRow& row, const lw::DhOptions& options = {}) {
  return lw::from_dh(lw::Dh::modified, std::vector{row}, options);
}

lw::Model<> one_link(lw::TreeRow row) {
  row.link = "arm";
  row.joint = "hinge";
  return lw::from_tree(std::vector<lw::TreeRow>{{.link = "base"}, row});
}

lw::Model<> one_joint(lw::Joint joint) {
  lw::Builder builder;
  joint.name = "hinge";
  builder.add_joint(lw::Builder::base(), joint);
  return builder.build();
}

lw::Model<> follower(const lw::Limits& limits, double ratio, double offset = 0) {
  return lw::from_tree(std::vector<lw::TreeRow>{
      {.link = "base"},
      {.link = "a", .joint = "lead", .type = revolute, .limits = {0, 0.75}},
      {.link = "b",
       .joint = "follow",
       .type = revolute,
       .limits = limits,
       .mimic = {"lead", ratio},
       .mimic_offset = offset}});
}

void check_warning(const lw::Model<>& model, std::initializer_list<const char*> words) {
  const std::vector<std::string> warnings = model.warnings();
  CAPTURE(*words.begin(), warnings);
  REQUIRE(warnings.size() == 1);
  for (const char* word : words) CHECK_THAT(warnings[0], Catch::Matchers::ContainsSubstring(word));
}

}  // namespace

TEST_CASE("Degrees get a warning in every kind of description", "[warnings]") {
  check_warning(one_row({.alpha = -90}), {"-90", "'joint1'", "degrees"});
  check_warning(one_row({.theta = 22.5}), {"22.5", "'joint1'", "degrees"});
  check_warning(one_row({.limits = {-170, 170}}), {"170", "'joint1'", "degrees"});
  check_warning(one_row({}, {.base = lw::rotation_x(180)}), {"180", "'base'", "degrees"});
  check_warning(one_row({}, {.tool = lw::rotation_y(-45)}), {"45", "'tool'", "degrees"});
  check_warning(one_link({.type = revolute, .origin = {.rpy = {90, 0, 11}}}),
                {"11", "'hinge'", "degrees"});
  check_warning(one_link({.inertia_rpy = {0, 15, 0}}), {"15", "'arm'", "degrees"});
  check_warning(one_link({.type = revolute, .locked_at = 40}), {"40", "'arm'", "degrees"});
  check_warning(one_joint({.placement = lw::rotation_z(90)}), {"90", "'hinge'", "degrees"});
  check_warning(one_joint({.limits = {-35, 0}}), {"-35", "'hinge'", "degrees"});
  check_warning(follower({}, 1, 30), {"30", "'follow'", "degrees"});
}

TEST_CASE("Millimetres get a warning in every kind of description", "[warnings]") {
  check_warning(one_row({.d = -425}), {"425", "'joint1'", "millimetres"});
  check_warning(one_row({.body = {.mass = 1, .com = {0, 60, 0}}}), {"60", "millimetres"});
  check_warning(one_row({.type = prismatic, .limits = {0, 400}}), {"400", "millimetres"});
  check_warning(one_row({}, {.gravity = {0, 0, -9810}}), {"9810", "millimetres"});
  check_warning(one_link({.type = revolute, .origin = {{0, 0, 333}}}), {"333", "millimetres"});
  check_warning(one_joint({.placement = lw::translation({82.5, 0, 0})}), {"82.5", "'hinge'"});

  const lw::Model<double, 1> fixed(one_row({.a = 300}));
  CHECK(fixed.cast<float>().warnings() == one_row({.a = 300}).warnings());
}

TEST_CASE("Large numbers that real robots have get no warning", "[warnings]") {
  for (const double bound : {6.2832, 9.42, 10.0, 12.57, 31.4, 999.0, 1e16}) {
    CAPTURE(bound);
    CHECK(one_row({.limits = {-bound, bound}}).warnings().empty());
  }
  CHECK(one_row({.a = 8, .alpha = lw::deg(450), .theta = -6.2832}).warnings().empty());
  CHECK(one_row({.type = prismatic, .limits = {-1000, 1000}}).warnings().empty());
  CHECK(one_row({}, {.base = lw::translation({250, 40, 0})}).warnings().empty());
}

TEST_CASE("A follower that narrows its leader's limits gets a warning", "[warnings]") {
  check_warning(follower({0, 0.75}, -1), {"0 to 0.75", "'follow'", "'lead'", "left is 0 to 0"});
  check_warning(follower({-1, 1}, 2, 0.5), {"left is 0 to 0.25"});
  check_warning(follower({1, 2}, 1), {"no position is left"});
  CHECK(follower({-0.75, 0}, -1).warnings().empty());
  CHECK(follower({0.1, 0.1 + 0.3 * 0.75}, 0.3, 0.1).warnings().empty());
  CHECK(follower({}, 5).warnings().empty());
}

TEST_CASE("A row's field that has no effect gets a warning", "[warnings]") {
  check_warning(one_link({.axis = {0, 0, 1}}), {"no type", "'arm'"});
  check_warning(one_link({.limits = {-1, 1}}), {"no type", "'arm'"});
  check_warning(one_link({.type = revolute, .mimic_offset = 1}), {"mimic", "'arm'"});
}

TEST_CASE("Added warnings never keep a robot from fitting a fixed size", "[warnings]") {
  lw::Builder builder;
  builder.add_joint(lw::Builder::base(), {.name = "hinge"});
  for (const char letter : {'a', 'b'}) builder.add_warning(std::string(3000, letter));
  CHECK(builder.build().warnings() == std::vector{std::string(3000, 'a'), std::string(3000, 'b')});
  const std::vector<std::string> kept = lw::Model<>(builder.build<1>()).warnings();
  REQUIRE(kept.size() == 2);
  CHECK(kept[0] == std::string(3000, 'a'));
  CHECK_THAT(kept[1], Catch::Matchers::ContainsSubstring("no room"));
}

TEST_CASE("Rounding noise loads and a real fault does not, in any units", "[warnings][payload]") {
  for (const double kg : {1e-40, 1.0, 1e12}) {
    for (const double m : {1e-12, 1.0}) {
      CAPTURE(kg, m);
      const auto point = [&](double yy) { return lw::Body{2 * kg, {}, {.yy = yy * kg * m * m}}; };
      const lw::Model<> model = one_row({.a = m, .body = point(-4e-19)});
      CHECK(model.warnings().empty());
      CHECK(one_link({.origin = {{m, 0, 0}}, .body = point(4e-19)}).warnings().empty());
      CHECK_NOTHROW(one_joint({.placement = lw::translation({m, 0, 0}), .body = point(-4e-19)}));
      CHECK_THROWS_AS(one_row({.a = m, .body = point(-1e-9)}), lw::Error);

      const auto laden_mass = [&](const lw::Body& body) {
        return lw::with_payload(model, {model.frame("tool"), body}).total_mass();
      };
      CHECK(laden_mass(point(-4e-19)) == 4 * kg);
      CHECK(laden_mass({.mass = -5e-17 * kg}) == 2 * kg);
      CHECK(std::isnan(laden_mass(point(-1e-9))));
      CHECK(std::isnan(laden_mass({.mass = -1e-9 * kg})));
    }
  }
}

TEST_CASE("A DH row's friction is its joint's", "[model]") {
  const lw::Friction friction = one_row({.friction = {0.25, 2}}).joint_friction(0);
  CHECK((friction.viscous == 0.25 && friction.coulomb == 2));
  CHECK_THROWS_AS(one_row({.friction = {.coulomb = -2}}), lw::Error);
}
