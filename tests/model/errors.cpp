// Set-up refuses what is wrong, and names the culprit and the value. What is merely odd loads.

#include <functional>
#include <linkwork/model/dh.hpp>

#include "support/catch.hpp"
#include "support/reference.hpp"

using namespace support;
using Catch::Matchers::ContainsSubstring;

static_assert(std::derived_from<lw::Error, std::exception>);

namespace {

constexpr lw::Frame base = lw::Builder::base();
using Words = std::initializer_list<const char*>;

void check_message(const std::function<void()>& set_up, Words words) {
  std::string message = "nothing was thrown";
  try {
    set_up();
  } catch (const lw::Error& error) {
    message = error.what();
  }
  for (const char* word : words) CHECK_THAT(message, ContainsSubstring(word));
}

lw::Model<> table_with(const lw::DhRow& second, const lw::DhOptions& options = {}) {
  return lw::from_dh(lw::Dh::standard, std::vector<lw::DhRow>{{}, second, {}}, options);
}

void check_row(const lw::DhRow& second, Words words) {
  check_message([&] { table_with(second); }, words);
}

void check_options(const lw::DhOptions& options, Words words) {
  check_message([&] { table_with({}, options); }, words);
}

/// Changes a builder that has the joints "hip" and "knee", and builds.
void check_builder(void (*change)(lw::Builder&), Words words) {
  check_message(
      [&] {
        lw::Builder builder;
        builder.add_joint(builder.add_joint(base, {.name = "hip"}), {.name = "knee"});
        change(builder);
        (void)builder.build();
      },
      words);
}

}  // namespace

TEST_CASE("A bad number in a DH table is refused", "[errors]") {
  using support::nan;
  check_row({.a = nan}, {"'joint2'", "a must be finite", "nan"});
  check_row({.alpha = infinity}, {"'joint2'", "alpha", "inf"});
  check_row({.d = -infinity}, {"'joint2'", "d must be finite", "-inf"});
  check_row({.theta = nan}, {"'joint2'", "theta", "nan"});
  check_row({.body = {.mass = -1.5}}, {"'link2'", "mass", "-1.5"});
  check_row({.body = {.mass = nan}}, {"'link2'", "mass", "nan"});
  check_row({.body = {.com = {0, infinity, 0}}}, {"'link2'", "centre of mass", "inf"});
  check_row({.body = {.inertia = {.xx = -0.25}}}, {"'link2'", "xx", "-0.25"});
  check_row({.body = {.inertia = {.yy = nan}}}, {"'link2'", "yy", "nan"});
  check_row({.body = {.inertia = {.zz = -1e-30}}}, {"'link2'", "zz", "-1e-30"});
  check_row({.body = {.inertia = {.yz = nan}}}, {"'link2'", "product of inertia", "nan"});
  check_row({.limits = {.lower = 2.5, .upper = 1.5}}, {"'joint2'", "limits", "2.5", "1.5"});
  check_row({.limits = {.lower = nan}}, {"'joint2'", "limits", "nan"});
  check_row({.limits = {.lower = infinity}}, {"'joint2'", "limits", "inf"});
  check_row({.limits = {.velocity = -3}}, {"'joint2'", "velocity", "-3"});
  check_row({.limits = {.effort = nan}}, {"'joint2'", "effort", "nan"});
  check_row({.rotor_inertia = -0.5}, {"'joint2'", "rotor", "-0.5"});

  const lw::Placement mirrored({1, 0, 0}, {0, 1, 0}, {0, 0, -1}, {});
  const lw::Placement stretched({2, 0, 0}, {0, 1, 0}, {0, 0, 2}, {});
  check_options({.gravity = {0, 0, nan}}, {"gravity", "nan"});
  check_options({.base = lw::translation({infinity, 0, 0})}, {"'base'", "inf"});
  check_options({.base = mirrored}, {"'base'", "right-handed"});
  check_options({.tool = stretched}, {"'tool'", "orthonormal"});
  check_options({.tool = lw::rotation_x(infinity)}, {"'tool'", "nan"});
  check_message([] { (void)lw::from_dh(lw::Dh::standard, std::vector<lw::DhRow>{}); }, {"row"});
}

TEST_CASE("A bad joint, frame or body is refused", "[errors]") {
  using B = lw::Builder;
  check_builder([](B& b) { b.add_joint(base, {}); }, {"needs a name"});
  check_builder([](B& b) { b.add_joint(base, {.name = "toe", .axis = {}}); }, {"'toe'", "zero"});
  check_builder(
      [](B& b) {
        b.add_joint(base, {.name = "toe", .axis = {infinity, 0, 0}});
      },
      {"'toe'", "axis", "inf"});
  check_builder([](B& b) { b.add_joint(lw::Frame(17), {.name = "toe"}); }, {"'toe'", "17"});
  check_builder([](B& b) { b.add_joint(base, {.name = "hip", .link = "x"}); }, {"'hip'", "twice"});
  check_builder([](B& b) { b.add_frame(base, "knee"); }, {"'knee'", "twice"});
  check_builder([](B& b) { b.add_frame(base, ""); }, {"needs a name"});
  check_builder([](B& b) { b.add_frame({}, "camera"); }, {"'camera'", "-1"});
  check_builder([](B& b) { b.add_body(lw::Frame(1), {.mass = -2}); }, {"'hip'", "mass", "-2"});
  check_builder([](B& b) { b.add_body(lw::Frame(3), {}); }, {"body", "3"});
}

TEST_CASE("A bad coupling is refused", "[errors]") {
  using B = lw::Builder;
  check_builder([](B& b) { b.couple("toe", {{"hip"}}); }, {"'toe'", "no such joint"});
  check_builder([](B& b) { b.couple("knee", {{"toe"}}); }, {"'knee'", "'toe'"});
  check_builder([](B& b) { b.couple("knee", {{"knee"}}); }, {"'knee'", "cycle"});
  check_builder([](B& b) { b.couple("knee", {{"hip", infinity}}); }, {"'knee'", "ratio", "inf"});
  check_builder([](B& b) { b.couple("knee", {{"hip"}}, infinity); }, {"'knee'", "offset", "inf"});
  check_builder([](B& b) { b.add_coordinate({.name = "motor"}); }, {"'motor'", "no joint follows"});
  check_builder([](B& b) { b.add_coordinate({.name = "hip"}); }, {"'hip'", "twice"});
  check_builder(
      [](B& b) {
        b.couple("knee", {{"hip"}});
        b.couple("hip", {{"knee"}});
      },
      {"'hip'", "cycle"});
  check_builder(
      [](B& b) {
        b.couple("knee", {{"hip"}});
        b.couple("knee", {{"hip", 2}});
      },
      {"'knee'", "twice"});
  check_builder(
      [](B& b) {
        b.add_joint(base, {.name = "toe", .rotor_inertia = 1});
        b.couple("toe", {{"hip"}});
      },
      {"'toe'", "rotor"});
  check_builder(
      [](B& b) {
        b.add_coordinate({.name = "left"});
        b.add_coordinate({.name = "right"});
        b.couple("knee", {{"left"}, {"right"}});
      },
      {"3 coordinates", "2 joints"});
}

TEST_CASE("An unknown name or index is refused", "[errors]") {
  const lw::Model<> model = table_with({});
  check_message([&] { (void)model.frame("tool0"); }, {"frame", "'tool0'", "link3, tool"});
  check_message([&] { (void)model.coordinate("elbow"); }, {"coordinate", "'elbow'", "joint1"});
  check_message([&] { (void)model.joint("joint"); }, {"'joint'"});
  check_message([&] { (void)model.limits(3); }, {"coordinate", "index 3"});
  check_message([&] { (void)model.joint_type(-1); }, {"joint", "index -1"});
  check_message([&] { (void)model.frame_name(lw::Frame(5)); }, {"frame", "index 5"});
}

TEST_CASE("A robot that does not fit is refused with the remedy", "[errors]") {
  const std::vector<lw::DhRow> too_many(65);
  check_message([&] { (void)lw::from_dh(lw::Dh::standard, too_many); },
                {"65 moving joints", "MaxJoints is 64", "from_dh<65>"});
  const auto raised = lw::from_dh<65>(lw::Dh::standard, too_many);
  CHECK(raised.dof() == 65);
  check_message([&] { (void)lw::Model<>(raised); }, {"MaxJoints is 64"});
  check_message([] { (void)lw::Model<double, 4>(table_with({})); }, {"3 coordinates", "N is 4"});

  lw::Builder builder;
  for (int i = 0; i < 4; ++i) builder.add_joint(base, {.name = "joint" + std::to_string(i)});
  for (int i = 0; i < 300; ++i) builder.add_frame(base, "frame" + std::to_string(i));
  check_message([&] { (void)builder.build<4>(); }, {"305 frames", "Model<>"});
}

TEST_CASE("An inertia that no real body has gives a warning", "[errors]") {
  const auto warnings = [](const lw::Body& body) { return table_with({.body = body}).warnings(); };
  const auto check = [&](const lw::Body& body, const char* word) {
    const std::vector<std::string> found = warnings(body);
    REQUIRE(found.size() == 1);
    CHECK_THAT(found[0], ContainsSubstring("'link2'") && ContainsSubstring(word));
  };
  for (const double size : {1e-12, 1.0, 1e9}) {
    CAPTURE(size);
    check({1, {}, {size, size, 2.01 * size}}, "triangle");
    check({1, {}, {size, size, size, 0.6 * size}}, "triangle");
    check({1, {}, {.xy = size}}, "triangle");
    check({0, {}, {size, size, size}}, "no mass");

    // A disc and a rod lie on the boundary.
    CHECK(warnings({1, {}, {size, size, 2 * size}}).empty());
    CHECK(warnings({1, {}, {size, size, 2 * size, -size}}).empty());
  }
  CHECK(warnings({.mass = 1}).empty());

  // The Puma's reference values show that such inertias are used as written.
  const std::vector<std::string> puma = read_reference("dh/puma560").model().warnings();
  REQUIRE(puma.size() == 3);
  CHECK_THAT(puma[2], ContainsSubstring("'link3'"));
}
