// A URDF's rows, and what a file lends.

#include "inspect/emitted_by_0_1.hpp"
#include "io/urdf_text.hpp"

using namespace urdf_text;

namespace {

template <class File>
concept LendsRows = requires { std::declval<File>().rows(); };
static_assert(LendsRows<const lw::Urdf&> && !LendsRows<lw::Urdf>);
static_assert(!std::is_convertible_v<decltype(std::declval<lw::Urdf>().name()), std::string_view>);

std::vector<lw::TreeRow> copied_rows(Text urdf, const lw::UrdfOptions& options = {}) {
  const lw::Urdf file = lw::Urdf::parse(urdf, options);
  return {file.rows().begin(), file.rows().end()};
}

}  // namespace

TEST_CASE("Rows carry the base and gravity, and each option given replaces its own", "[urdf]") {
  const std::string urdf = pendulum(weight(), "<axis xyz='0 1 0'/>");
  const lw::Xyz g{1, 2, -3};
  const lw::Placement X = lw::translation({1, 2, 3}) * lw::rotation_rpy(0.3, 2, 1);
  const lw::Placement Y = lw::rotation_y(0.7);
  const std::vector<lw::TreeRow> rows = copied_rows(urdf, {.gravity = g, .base = X});
  check_same_robot(lw::from_tree(rows), parse(urdf, {.gravity = g, .base = X}));
  check_same_robot(lw::from_tree(rows, {.base = Y}), parse(urdf, {.gravity = g, .base = Y}));
  check_same_robot(lw::from_tree(rows, {.gravity = {0, 0, -9.81}}), parse(urdf, {.base = X}));
  check_same_robot(lw::from_tree(rows, {.base = {}}), parse(urdf, {.gravity = g}));

  lw::TreeOptions options;
  options.gravity.z = -1.62;
  options.base = Y.isometry();
  check_same_robot(lw::from_tree(rows, options),
                   parse(urdf, {.gravity = {0, 0, -1.62}, .base = Y}));
}

TEST_CASE("A first row's origin and a later row's base are refused", "[urdf]") {
  using Catch::Matchers::ContainsSubstring;
  std::vector<std::vector<lw::TreeRow>> tables(4, copied_rows(pendulum("")));
  tables[0][0].origin.xyz.z = 1;
  tables[1][0].origin.rpy.y = 1;
  tables[2][1].base = lw::rotation_x(1);
  tables[3][1].gravity = {};
  for (const std::size_t i : {0U, 1U})
    CHECK_THROWS_WITH(lw::from_tree(tables[i]), ContainsSubstring("origin"));
  for (const std::size_t i : {2U, 3U})
    CHECK_THROWS_WITH(lw::from_tree(tables[i]), ContainsSubstring("'arm'"));
}

TEST_CASE("A file answers as before after a move, and its frames serve a second load", "[urdf]") {
  lw::Urdf file = urdf_text::read(pendulum(weight()));
  const lw::Urdf other = std::move(file);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  CHECK((file.name() == "r" && file.rows().size() == 2 && file.model().total_mass() == 2));
  const lw::Model<> second = parse(pendulum(""));
  CHECK(second.frame_name(file.shapes().uncovered.at(0).frame) == "arm");
  CHECK(second.frame_name(other.model().frame("arm")) == "arm");
  CHECK(urdf_text::read(pendulum("")).name() == "r");
}

TEST_CASE("A header that release 0.1 wrote gives the robot of its file", "[urdf]") {
  const lw::Model<> stored = stored_arm_urdf::model;
  const lw::Urdf file = lw::Urdf::load(LINKWORK_TEST_DATA "/../inspect/stored_arm.urdf",
                                       {.locked = {{"tilt", 0.25}}});
  check_same_robot(stored, file.model());
  CHECK(stored.joint_friction(0).coulomb == 0.5);
  CHECK(stored.limits(1).upper == 0.04);
  CHECK(stored.warnings().empty());
}
