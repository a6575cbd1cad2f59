// The largest URDFs that load, and the smallest that do not.

#include "io/urdf_text.hpp"

using namespace urdf_text;

namespace {

/// Each joint mimics the next, where it moves and is not the last.
std::string chain(int links, Text type) {
  std::string parts = link("0");
  for (int i = 1; i < links; ++i) {
    const std::string name = std::to_string(i);
    const std::string mimic = i + 1 < links ? "<mimic joint='" + std::to_string(i + 1) + "'/>" : "";
    parts += link(name, weight()) +
             joint(name, type, std::to_string(i - 1), name, "<origin xyz='0 0 1'/>" + mimic);
  }
  return robot(parts);
}

}  // namespace

TEST_CASE("A chain of 10,000 links loads, and one more is refused", "[urdf]") {
  const lw::Model<> model = parse(chain(lw::max_urdf_links, "continuous"), {.locked = {{"9999"}}});
  CHECK(model.total_mass() == 2 * 9999);
  CHECK(support::subject_of(model)->pose({}, model.frame("9999"))(2, 3) == 9999);
  check_says(refusal(chain(lw::max_urdf_links + 1, "fixed")), {"limit of 10000"});
}

TEST_CASE("A URDF beyond the capacity says how to raise it", "[urdf]") {
  CHECK(parse(chain(65, "continuous")).joint_count() == 64);
  check_says(refusal(chain(66, "continuous")), {"load_urdf<65>"});
  CHECK(urdf_text::read(chain(66, "continuous")).model<65>().joint_count() == 65);
}

TEST_CASE("A URDF of 32 MB loads, and one byte more is refused", "[urdf]") {
  std::string urdf = pendulum(weight());
  urdf.resize(lw::max_urdf_bytes, ' ');
  CHECK(parse(urdf).total_mass() == 2);
  check_says(refusal(urdf + ' '), {"32 MB"});
}

TEST_CASE("Deep nesting in a URDF does not overflow the stack", "[urdf]") {
  std::string opening;
  std::string closing;
  for (int i = 0; i < 300'000; ++i) {
    opening += "<a>";
    closing += "</a>";
  }
  CHECK(parse(pendulum(weight() + opening + closing)).total_mass() == 2);
  check_says(refusal(pendulum(opening)), {"XML"});
}
