#include "io/urdf_text.hpp"

#include "support/random.hpp"

namespace urdf_text {

using lw::detail::text;

std::string robot(Text parts) { return text("<robot name='r'>\n", parts, "</robot>\n"); }

std::string link(Text name, Text inside) {
  return text("<link name='", name, "'>", inside, "</link>\n");
}

std::string joint(Text name, Text type, Text parent, Text child, Text inside) {
  return text("<joint name='", name, "' type='", type, "'><parent link='", parent,
              "'/><child link='", child, "'/>", inside, "</joint>\n");
}

std::string weight() {
  return "<inertial><origin xyz='0.5 0 0'/><mass value='2'/>"
         "<inertia ixx='0.1' iyy='0.2' izz='0.25' ixy='0' ixz='0' iyz='0'/></inertial>";
}

std::string pendulum(Text in_arm, Text in_shoulder, Text more_parts) {
  return robot(link("base") + link("arm", in_arm) +
               joint("shoulder", "continuous", "base", "arm", in_shoulder) + more_parts);
}

lw::Model<> parse(Text text, const lw::UrdfOptions& options) {
  return lw::parse_urdf(text, options);
}
lw::Model<> load(Text path) { return lw::load_urdf(path); }
lw::Urdf read(Text text) { return lw::Urdf::parse(text); }
lw::RobotShapes shapes(Text text) { return read(text).shapes(); }

std::string refusal(Text text, const lw::UrdfOptions& options) try {
  parse(text, options);
  shapes(text);
  return "accepted";
} catch (const lw::Error& error) {
  return error.what();
}

std::string refusal_of_file(Text path) try {
  load(path);
  return "accepted";
} catch (const lw::Error& error) {
  return error.what();
}

void check_says(Text message, std::initializer_list<const char*> parts) {
  for (const char* part : parts) CHECK_THAT(message, Catch::Matchers::ContainsSubstring(part));
}

void check_same_robot(const lw::Model<>& actual, const lw::Model<>& expected) {
  REQUIRE(actual.dof() == expected.dof());
  REQUIRE(actual.frame_count() == expected.frame_count());
  for (int i = 0; i < actual.dof(); ++i)
    CHECK(actual.coordinate_name(i) == expected.coordinate_name(i));
  for (int i = 0; i < actual.frame_count(); ++i)
    CHECK(actual.frame_name(lw::Frame(i)) == expected.frame_name(lw::Frame(i)));
  const support::AnySubject subject = support::subject_of(expected);
  support::check_same(*support::subject_of(actual), *subject, support::Random(1).state(*subject));
}

}  // namespace urdf_text
