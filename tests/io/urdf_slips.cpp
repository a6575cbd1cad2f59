// What a URDF says in the wrong way is named, and what is harmless loads.

#include "io/urdf_text.hpp"
#include "support/random.hpp"

using namespace support;
using namespace urdf_text;

namespace {

std::string warnings_in(Text urdf) {
  std::string all;
  for (Text warning : parse(urdf).warnings()) all += warning + "\n";
  return all;
}

std::string repeated(Text part, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += part;
  return all;
}

}  // namespace

TEST_CASE("A slip that leaves a default in place gets a warning", "[urdf]") {
  const std::pair<const char*, const char*> in_joint[]{
      {"<dynamics damping='1' firction='2'/>", "firction"},
      {"<dynamics viscous='1'/>", "viscous"},
      {"<dynamic damping='1'/>", "<dynamic>"},
      {"<Limit effort='1' velocity='1'/>", "<Limit>"},
      {"<limits effort='1' velocity='1'/>", "<limits>"},
      {"<limit efort='0' velocity='1'/>", "efort"},
      {"<limit effort='1' velocity='1' damping='2'/>", "\"damping\" of <limit>"},
      {"<dynamics damping='1' friction='1' max_effort='2'/>", "max_effort"},
      {"<friction>0.5</friction>", "<friction>"},
      {"<motor><dynamics damping='1'/></motor>", "<dynamics> in <motor>"}};
  for (const auto& [slip, quoted] : in_joint)
    check_says(warnings_in(pendulum("", slip)), {"line 4", "'shoulder'", quoted});

  check_says(warnings_in(pendulum("<limit effort='1'/>")),
             {"line 3", "'arm'", "<limit> in <link>"});
  check_says(warnings_in(pendulum("<origin xyz='1 0 0'/><collision><geometry/></collision>")),
             {"<origin> in <link>"});
  check_says(warnings_in(pendulum("", "", "<dynamics damping='1'/>")), {"line 5", "<dynamics>"});
}

TEST_CASE("A collision shape that is placed in degrees or millimetres gets a warning", "[urdf]") {
  const auto placed = [](Text origin) {
    return warnings_in(pendulum("<collision><origin " + origin +
                                "/><geometry><sphere radius='1'/></geometry></collision>"));
  };
  check_says(placed("rpy='0 -90 0'"), {"line 3", "'arm'", "-90", "degrees"});
  check_says(placed("xyz='0 0 250'"), {"line 3", "'arm'", "250", "millimetres"});
  CHECK(placed("xyz='0 0 2.5' rpy='0 4.71 0'").empty());
  check_says(warnings_in(pendulum("<collision><origin rpy='0 0 90'/><geometry>"
                                  "<mesh filename='a.stl'/></geometry></collision>")),
             {"90", "degrees"});
}

TEST_CASE("A mass or a placement in an attribute that URDF lacks is refused", "[urdf]") {
  check_says(refusal(robot("<link name='a' mass='2'/>")), {"line 2", "'a'", "mass"});
  for (const char* name : {"xyz", "rpy", "axis"}) {
    std::string urdf = pendulum("");
    urdf.insert(urdf.find("type="), name + std::string("='0 0 1' "));
    check_says(refusal(urdf), {"line 4", "'shoulder'", name});
  }
  for (const char* inside : {"<collision xyz='1 0 0'><geometry><sphere radius='1'/>",
                             "<collision><geometry><sphere radius='1' xyz='1 0 0'/>"})
    check_says(refusal(pendulum(inside + std::string("</geometry></collision>"))),
               {"line 3", "<origin>"});
  check_says(refusal(pendulum("", "<axis xyz='1 0 0' rpy='0 0 1e-9'/>")), {"rpy"});
  check_says(refusal(pendulum("", "<anchor xyz='0 0 0.1'/>")), {"<anchor>"});
  check_says(refusal(pendulum("", "<orign quat_xyzw='1 0 0 0'/>")), {"<orign>"});
}

TEST_CASE("Zeros and other tools' values load without a warning", "[urdf]") {
  for (const char* inside :
       {"<axis xyz='1 0 0' rpy='0 -0 0.0e0'/>", "<anchor xyz='0 0 0'/>", "<pose>0 0 0 0 0 0</pose>",
        "<origin scale='0'><shift x='0'/></origin>", "<dynamics spring_stiffness='0'/>",
        "<dynamics damping='0' friction='0' K='7000'/>", "<safety_controller k_velocity='10'/>"}) {
    CAPTURE(inside);
    const std::string urdf = pendulum(weight(), inside);
    check_same_robot(parse(urdf), parse(pendulum(weight())));
    CHECK(warnings_in(urdf).empty());
  }
  CHECK(parse(pendulum("<mass value='0'/>")).total_mass() == 0);
}

TEST_CASE("A velocity or an effort of -1 is no limit", "[urdf]") {
  const lw::Limits limits = parse(pendulum("", "<limit velocity='-1.0' effort='5'/>")).limits(0);
  CHECK((limits.velocity == infinity && limits.effort == 5));
  CHECK(parse(pendulum("", "<limit effort='-1'/>")).limits(0).effort == infinity);
}

TEST_CASE("Noise in a URDF's inertia is judged against the whole robot", "[urdf]") {
  const auto with_moment = [](Text izz) {
    return pendulum(weight(), "",
                    link("dot", "<inertial><mass value='0'/><inertia ixx='0' iyy='0' izz='" + izz +
                                    "' ixy='0' ixz='0' iyz='0'/></inertial>") +
                        joint("on", "fixed", "arm", "dot"));
  };
  check_same_robot(parse(with_moment("-2e-18")), parse(with_moment("0")));
  check_says(refusal(with_moment("-2e-9")), {"line 5", "'dot'", "-2e-09"});
}

TEST_CASE("A quaternion turns an origin as Eigen turns it", "[urdf]") {
  Random random(3);
  for (int i = 0; i < 200; ++i) {
    // Half of them have a pitch at or near a right angle, where roll and yaw merge.
    const double pitch =
        i % 2 == 0 ? random.between(-4, 4) : lw::deg(i % 4 == 1 ? 90 : -90) + std::pow(0.1, i % 19);
    const Eigen::Matrix3d R =
        lw::rotation_rpy(random.between(-4, 4), pitch, random.between(-4, 4)).isometry().linear();
    const Eigen::Vector4d q = Eigen::Quaterniond(R).coeffs() * random.between(-2, 2);
    const std::string origin =
        lw::detail::text("<origin quat_xyzw='", q[0], " ", q[1], " ", q[2], " ", q[3], "'/>");
    const lw::Urdf file = urdf_text::read(pendulum("", origin));
    CAPTURE(origin);
    CHECK(difference(dense(file.rows()[1].origin.placement().isometry().linear()), dense(R)) <=
          4e-15);
  }
  CHECK(refusal(pendulum("", "<origin rpy='0 0 0' quat_xyzw='0 0 0 1'/>")) == "accepted");
  check_says(refusal(pendulum("", "<origin rpy='0 0 1' quat_xyzw='0 0 0 1'/>")), {"disagree"});
  check_says(refusal(pendulum("", "<origin quat_xyzw='0 0 0 0'/>")), {"no rotation"});
  check_says(refusal(pendulum("", "<origin quat_xyzw='0 0 1'/>")), {"four numbers"});
}

TEST_CASE("A URDF in degrees and millimetres gets a warning for each", "[urdf]") {
  check_says(warnings_in(pendulum("", "<origin xyz='0 0 333' rpy='-90 0 0'/>")),
             {"'shoulder'", "degrees", "millimetres"});
}

// A search of the others for each would take hours.
TEST_CASE("Very many elements in one link or shape load", "[urdf]") {
  CHECK(parse(pendulum(repeated("<mass/>", 200'000) + weight())).total_mass() == 2);
  const std::string balls = repeated("<sphere radius='1'/>", 2'000);
  const std::string collision =
      "<collision>" + repeated("<a/>", 200'000) + "<geometry>" + balls + "</geometry></collision>";
  CHECK(shapes(pendulum(collision)).shapes.size() == 2'000);
  check_says(refusal(robot(link(std::string(1001, 'n'), collision))), {"over 100 shapes"});
}
