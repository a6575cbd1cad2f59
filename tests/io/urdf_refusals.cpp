// What the loader refuses, what its messages say, and what it lets pass.

#include "io/urdf_text.hpp"

using namespace urdf_text;

TEST_CASE("Every URDF in rejects is refused with its cause and line", "[urdf]") {
  const std::pair<const char*, const char*> causes[]{{"decimal_comma", "2,5"},
                                                     {"negative_mass", "'arm'"},
                                                     {"short_vector", "'shoulder'"},
                                                     {"xacro_property", "unexpanded xacro"},
                                                     {"xacro_macro", "unexpanded xacro"},
                                                     {"missing_limit", "'shoulder'"},
                                                     {"zero_axis", "'shoulder'"},
                                                     {"two_roots", "'stray'"},
                                                     {"cycle", "a cycle"},
                                                     {"duplicate_link", "'arm'"},
                                                     {"unknown_parent", "'pedestal'"},
                                                     {"unknown_leader", "'elbow'"},
                                                     {"floating_joint", "a floating"},
                                                     {"truncated", "XML"}};
  for (const auto& [name, cause] : causes)
    check_says(refusal_of_file(cases + "rejects/" + name + ".urdf"), {name, ": line ", cause});
}

TEST_CASE("What is no URDF gets a message of its own", "[urdf]") {
  check_says(refusal_of_file(cases + "absent.urdf"), {"absent.urdf", "no such file"});
  check_says(refusal_of_file(cases + "rejects"), {"a folder"});
  check_says(refusal(""), {"empty"});
  check_says(refusal("<sdf version='1.6'><model name='m'/></sdf>"), {"SDF"});
  check_says(refusal("<mujoco><worldbody/></mujoco>"), {"MJCF"});
  check_says(refusal("<launch/>"), {"<launch>"});
  check_says(refusal(robot("")), {"no <link>"});
  check_says(refusal(pendulum("") + pendulum("")), {"line 6", "second"});
}

TEST_CASE("A bad number in a URDF is quoted with its line and owner", "[urdf]") {
  for (const char* xyz : {"1 2", "1 2 3 4", "1,2,3", "1 2 3m", "nan 0 0", "0 inf 0", "1e999 0 0",
                          "0x1 0 0", "+-1 0 0", "pi/2 0 0"}) {
    check_says(refusal(pendulum("", std::string("<origin xyz='") + xyz + "'/>")),
               {"line 4", "joint 'shoulder'", xyz});
  }
  check_says(refusal(pendulum("", "<dynamics damping='-3'/>")), {"line 4", "'shoulder'", "-3"});
  check_says(refusal(pendulum("", "<limit effort='-3'/>")), {"line 4", "'shoulder'", "-3"});
}

TEST_CASE("A slip in a URDF never falls back on a default", "[urdf]") {
  const std::pair<const char*, const char*> in_joint[]{
      {"<origin xzy='1 0 0'/>", "xzy"},
      {"<origin xyz='1 0 0' xyz='2 0 0'/>", "twice"},
      {"<origin/><origin/>", "more than one"},
      {"<orign xyz='1 0 0'/>", "<orign>"},
      {"<Axis xyz='0 0 1'/>", "<Axis>"},
      {"<pose>1 0 0 0 0 0</pose>", "<pose>"},
      {"<axis>0 0 1</axis>", "0 0 1"},
      {"<axis><xyz>0 0 1</xyz></axis>", "<xyz>"},
      {"<limit efort='1' velocity='1'/>", "efort"},
      {"<limit><effort>1</effort></limit>", "<effort>"},
      {"<dynamics><damping>1</damping></dynamics>", "<damping>"},
      {"<mimics joint='other'/>", "<mimics>"},
      {"<inertial><mass value='1'/></inertial>", "<inertial> in <joint>"},
      {"<collision><geometry/></collision>", "<collision> in <joint>"}};
  for (const auto& [slip, quoted] : in_joint)
    check_says(refusal(pendulum("", slip)), {"line 4", "'shoulder'", quoted});

  const std::pair<const char*, const char*> in_link[]{
      {"<intertial><mass value='1'/></intertial>", "<intertial>"},
      {"<mass value='1'/>", "<mass>"},
      {"<inertial><Origin xyz='1 0 0'/></inertial>", "<Origin>"},
      {"<inertial><mass value='1'/></inertial>", "<inertia>"},
      {"<collision><orign xyz='1 0 0'/></collision>", "<orign>"},
      {"<visual><inertial><mass value='1'/></inertial></visual>", "<inertial> in <visual>"},
      {"<visual><collision><geometry/></collision></visual>", "<collision> in <visual>"},
      {"<inertial><mass value='1'><origin xyz='1 0 0'/></mass><inertia/></inertial>", "<origin>"},
      {"<collision><geometry><box size='1 1 1'><origin/></box></geometry></collision>", "<origin>"},
      {"<link name='hand'/>", "no <link>"}};
  for (const auto& [slip, quoted] : in_link)
    check_says(refusal(pendulum(slip)), {"line 3", "'arm'", quoted});

  const std::pair<std::string, const char*> in_robot[]{
      {"<group>" + link("hand", weight()) + "</group>", "of link 'hand' would be lost"},
      {"<Link name='hand'>" + weight() + "</Link>", "<inertial> in <Link>"},
      {weight(), "<inertial> in <robot>"},
      {"<collision><geometry/></collision>", "<collision> in <robot>"},
      {"<joint name='j'><parent link='arm'><origin/></parent></joint>", "<origin>"}};
  for (const auto& [slip, quoted] : in_robot)
    check_says(refusal(pendulum("", "", slip)), {"line 5", quoted});
}

TEST_CASE("Xacro that could change the model is called xacro", "[urdf]") {
  for (Text urdf :
       {pendulum("<xacro:inertial_box/>"),
        pendulum("<inertial><xacro:insert_block name='o'/></inertial>"),
        pendulum("", "<origin xyz='${x} 0 0'/>"), pendulum("", "<axis xyz='$(arg axis)'/>"),
        pendulum("", "", "<xacro:include filename='hand.xacro'/>"),
        pendulum("", "", link("${prefix}hand")),
        pendulum("<collision><geometry><xacro:shape/></geometry></collision>")}) {
    check_says(refusal(urdf),
               {": line ", "unexpanded xacro", "xacro robot.urdf.xacro > robot.urdf"});
  }
}

TEST_CASE("What does not bear on the model is ignored, xacro included", "[urdf]") {
  std::string urdf = pendulum(
      weight() +
          "<!-- <xacro:if value='${x}'/> --><visual><xacro:colour/><geometry><mesh "
          "filename='$(find arm)/a.stl'/></geometry></visual>",
      "<calibration rising='1'/><safety_controller k_velocity='1'/><tool:hint xyz='1 2 3'/>",
      "<gazebo><plugin name='${plugin}'/>" + weight() +
          "</gazebo><material name='red'/><transmission><joint "
          "name='shoulder'/></transmission>");
  urdf.insert(urdf.find('>'), " xmlns:xacro='http://www.ros.org/wiki/xacro'");
  check_same_robot(parse(urdf), parse(pendulum(weight())));
}

TEST_CASE("A cycle in a URDF is called a cycle, attached or not", "[urdf]") {
  const std::string ring =
      link("x") + link("y") + joint("xy", "fixed", "x", "y") + joint("yx", "fixed", "y", "x");
  for (Text parts :
       {ring, ring + joint("on", "fixed", "arm", "x"),
        link("tail") + ring + joint("off", "fixed", "x", "tail"),
        joint("back", "fixed", "arm", "base"), link("x") + joint("self", "fixed", "x", "x"),
        link("x") + joint("j", "continuous", "arm", "x", "<mimic joint='j'/>")}) {
    check_says(refusal(pendulum("", "", parts)), {": line ", "a cycle"});
  }
  check_says(refusal(pendulum(
                 "", "<mimic joint='j'/>",
                 link("x") + joint("j", "continuous", "arm", "x", "<mimic joint='shoulder'/>"))),
             {"a cycle"});
}

TEST_CASE("No entity is expanded and no other file opened", "[urdf]") {
  check_says(refusal("<!DOCTYPE robot [<!ENTITY m '2'>]>" + pendulum("")), {"line 1", "entities"});
  check_says(refusal("<!DOCTYPE robot [<!ENTITY m SYSTEM 'mass.txt'>]>" + pendulum("&m;")),
             {"entities"});
  check_says(refusal("<!DOCTYPE robot SYSTEM 'absent.dtd'>" + pendulum("", "<axis xyz='&up;'/>")),
             {"&up;"});
  check_says(refusal(pendulum("", "", "<xi:include href='hand.urdf'/>")),
             {"line 5", "another file"});
  CHECK(parse(robot(link("a&amp;&#66;"))).frame_name(lw::Frame(0)) == "a&B");
}
