// The pairs that an SRDF file disables.

#include <linkwork/collision/monitor.hpp>

#include "io/mesh_text.hpp"

using namespace mesh_text;
using namespace saved_text;
using namespace urdf_text;

namespace {

/// The chain a, b, c, d, with two balls each that all touch, and then a link with no shape.
lw::Urdf chain() {
  const std::string ball = "<collision><geometry><sphere radius='1'/></geometry></collision>";
  std::string parts = link("\xc3\xa9") + joint("tip", "fixed", "d", "\xc3\xa9");
  for (const std::string name : {"a", "b", "c", "d"}) parts += link(name, ball + ball);
  return read(robot(parts + joint("1", "continuous", "a", "b") +
                    joint("2", "continuous", "b", "c") + joint("3", "continuous", "c", "d")));
}

std::string pair(Text verb, Text first, Text second) {
  return "<" + verb + "_collisions link1='" + first + "' link2='" + second + "' reason='Never'/>\n";
}

std::string by_default(Text name) { return "<disable_default_collisions link='" + name + "'/>\n"; }

std::vector<lw::IgnoredPair> pairs_in(Text bytes, const lw::Urdf& file = chain()) {
  const support::Folder folder;
  return lw::load_srdf(folder.write("r.srdf", bytes), file);
}

/// Such as "ab cd ", or the message of the error.
std::string outcome(Text bytes, const lw::Urdf& file = chain()) try {
  std::string all;
  for (const auto& [first, second] : pairs_in(bytes, file)) all += first + second + " ";
  return all;
} catch (const lw::Error& error) {
  return error.what();
}

}  // namespace

TEST_CASE("An SRDF's pairs are read as MoveIt reads them, in any order", "[srdf]") {
  CHECK(outcome(robot("<group name='arm'><link name='a'/><joint name='1'/></group>")).empty());
  CHECK(outcome(robot(pair("disable", "d", " c ") + pair("disable", "a", "b") +
                      pair("disable", "b", "a") + pair("disable", "a", "a"))) == "ab cd ");
  std::array parts{by_default("b"), pair("enable", "d", "b"), pair("enable", "a", "b"),
                   pair("disable", "b", "a")};
  std::ranges::sort(parts);
  do {
    CHECK(outcome(robot(parts[0] + parts[1] + parts[2] + parts[3])) == "ab bc b\xc3\xa9 ");
  } while (std::ranges::next_permutation(parts).found);
}

TEST_CASE("A monitor takes an SRDF's pairs for all shapes of their links", "[srdf]") {
  const lw::Urdf file = chain();
  const lw::Monitor<> monitor(
      file.model(), {.groups = {{"cell", 0, {{"floor", lw::HalfSpace({0, 0, 1}, -5)}}}},
                     .ignored = pairs_in(robot(by_default("a") + pair("enable", "a", "d") +
                                               pair("disable", "c", "b"))),
                     .self_collision = lw::SelfCollision{},
                     .from_file = lw::load_shapes(file)});
  std::string watched;
  for (int i = 0; i < 8; ++i) {
    CHECK(monitor.watches({i, 8}));
    for (int k = i + 1; k < 8; ++k) {
      if (monitor.watches({i, k}))
        watched += {monitor.shape_name(i)[0], monitor.shape_name(k)[0], ' '};
    }
  }
  CHECK(watched == "ad ad ad ad bd bd bd bd cd cd cd cd ");
}

TEST_CASE("An SRDF may name links that the robot lacks, unless it is another robot's", "[srdf]") {
  const std::string own = pair("disable", "a", "b") + pair("disable", "c", "d");
  std::string hand = by_default("palm");
  for (const std::string finger : {"1", "2", "3", "4", "5"})
    hand += pair("disable", "finger" + finger, "d");
  CHECK(outcome(robot(own + hand)) == "ab cd ");
  check_says(outcome(robot(hand)), {"r.srdf", "another robot", "6 of the 7 links", "finger1"});
  check_says(outcome(robot(pair("disable", "x", "y"))), {"another robot"});
  check_says(outcome(robot(own + by_default("a") + pair("enable", "a", "D"))),
             {"line 5", "\"D\"", "lacks"});
}

TEST_CASE("A drawn link that an SRDF leaves out is ignored against its neighbours only", "[srdf]") {
  const std::string ball = "<geometry><sphere radius='1'/></geometry>";
  const std::string solid = "<collision>" + ball + "</collision>";
  const lw::Urdf file = read(robot(
      link("a", solid) + link("b", "<visual>" + ball + "</visual>") + link("x") + link("c", solid) +
      link("d", solid) + joint("1", "continuous", "a", "b") + joint("2", "continuous", "b", "x") +
      joint("3", "continuous", "x", "c") + joint("4", "continuous", "c", "d")));
  CHECK(outcome(robot(pair("disable", "a", "d")), file) == "ab ad bc ");
  CHECK(outcome(robot(pair("disable", "b", "d")), file) == "bd ");
}

TEST_CASE("Every encoding and line end of an SRDF gives the same pairs", "[srdf]") {
  const std::string latin1 =
      "<?xml version='1.0'?>\n" +
      robot(pair("disable", "a", "\xe9") + "<!-- " + pair("disable", "b", "c") + "-->\n");
  for (Text form : every_form(latin1)) CHECK(outcome(form) == "a\xc3\xa9 ");
}

TEST_CASE("A faulty SRDF is refused with the line and the cause", "[srdf]") {
  for (const auto& [bytes, cause] : std::initializer_list<std::pair<std::string, const char*>>{
           {"", "empty"},
           {"<robot name='r'>\n" + pair("disable", "a", "b"), "not well-formed"},
           {"<launch/>", "an SRDF starts with <robot>"},
           {pendulum(""), "a URDF file, not an SRDF"},
           {robot("<xacro:pairs/>"), "xacro"},
           {robot(pair("disable", "${arm}a", "b")), "xacro"},
           {robot("<disable_collisions link1='a' link='b'/>"),
            "line 2: robot 'r': <disable_collisions> needs the attribute link2"},
           {robot("<enable_collision link1='a' link2='b'/>"), "misspelt"},
           {robot(pair("enabel", "a", "b")), "misspelt"},
           {robot("<group name='g'>" + pair("enable", "a", "b") + "</group>"),
            "directly in <robot>"},
           {robot("<disable_default_collisions link='a'>" + pair("enable", "a", "b") +
                  "</disable_default_collisions>"),
            "directly in <robot>"},
           {robot(std::string(lw::max_urdf_bytes, ' ')), "limit of 32 MB"}}) {
    check_says(outcome(bytes), {"r.srdf", cause});
  }
  const support::Folder folder;
  check_says(refusal_of([&] { (void)lw::load_srdf(folder.path / "a.srdf", chain()); }),
             {"a.srdf", "no such file"});
  check_says(refusal_of([&] { (void)lw::load_srdf(folder.path, chain()); }), {"not an SRDF file"});
}
