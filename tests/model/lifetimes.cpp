// Names outlive the strings and models that they came from, and moving empties nothing.

#include <linkwork/model/tree_table.hpp>

#include "support/catch.hpp"
#include "support/subject.hpp"

namespace {

using NameOfTemporary = decltype(lw::Model<>().joint_name(0));
static_assert(!std::is_convertible_v<NameOfTemporary, std::string_view>);
static_assert(std::is_convertible_v<NameOfTemporary&, std::string_view>);
static_assert(std::is_convertible_v<NameOfTemporary, std::string>);

constexpr std::array literal_rows{
    lw::TreeRow{.link = "base"},
    lw::TreeRow{.link = "arm", .joint = "hinge", .type = lw::JointType::revolute}};
constexpr auto literal_model = lw::from_tree<1>(literal_rows);
static_assert(lw::Static<literal_model>().joint_name(0) == "hinge");

std::string long_name(int number) { return std::string(40, 'n') + std::to_string(number); }

lw::Model<> model_of_temporaries() {
  std::vector<lw::TreeRow> table{{.link = long_name(0)}};
  for (int i = 1; i < 4; ++i) {
    table.push_back({.link = long_name(i),
                     .parent = i - 1,
                     .joint = long_name(10 + i),
                     .type = lw::JointType::revolute});
  }
  table[3].mimic.name = long_name(11);
  return lw::from_tree(table);
}

}  // namespace

TEST_CASE("Names outlive temporary strings and models", "[model]") {
  const auto frame = model_of_temporaries().frame_name(lw::Frame(2));
  const auto joint = model_of_temporaries().joint_name(2);
  const std::string coordinate = model_of_temporaries().coordinate_name(1);
  CHECK(frame == long_name(2));
  CHECK(joint == std::string_view(long_name(13)));
  CHECK(coordinate == long_name(12));

  std::string name = "elbow";
  const lw::Joint kept{.name = name};
  name = "wrist";
  CHECK(kept.name == "elbow");
}

// NOLINTBEGIN(bugprone-use-after-move)
TEST_CASE("A builder, a model and a row answer as before after a move", "[model]") {
  lw::Builder builder;
  builder.add_joint(lw::Builder::base(), {.name = "hip", .body = {.mass = 3}});
  const lw::Builder other_builder = std::move(builder);
  lw::Model<> model = builder.build();
  lw::Model<> other_model;
  other_model = std::move(model);
  CHECK((model.total_mass() == 3 && model.joint_name(0) == "hip"));

  lw::TreeRow row{.link = long_name(0)};
  const lw::TreeRow other_row = std::move(row);
  CHECK(row.link == other_row.link);
}
// NOLINTEND(bugprone-use-after-move)
