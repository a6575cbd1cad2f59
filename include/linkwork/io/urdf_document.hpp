// Makes sure that a document is one URDF robot, with nothing left to expand.
#pragma once

#include <linkwork/io/urdf_element.hpp>

namespace linkwork::detail {

/// Refuses a macro or an inclusion among an element's children.
inline void refuse_xacro_in(const XmlFile& file, pugi::xml_node parent) {
  for (const pugi::xml_node node : parent.children()) {
    const std::string_view name = node.name();
    constexpr std::array<std::string_view, 5> unprefixed{"include", "macro", "insert_block", "if",
                                                         "unless"};
    if (name.starts_with("xacro:") || std::ranges::count(unprefixed, name) > 0) {
      pugi::xml_node owner = parent;
      while (owner.attribute("name").empty() && !owner.parent().empty()) owner = owner.parent();
      fail(file.place(node), " <", name, ">",
           owner.attribute("name").empty()
               ? ""
               : text(" in ", owner.name(), " '", owner.attribute("name").value(), "'"),
           xacro_advice);
    }
    if (name.ends_with(":include")) {
      fail(file.place(node), " <", name, "> names another file, and none is opened");
    }
  }
}

/// Refuses a child that would be ignored although it holds mass, a placement or a part of the tree,
/// as a misspelt <inertial> or <origin> does.
inline void refuse_strays_in(const Element& parent) {
  const std::string_view in = parent.node().name();
  for (const pugi::xml_node node : parent.node().children()) {
    const std::string_view name = node.name();
    if (name.find(':') != name.npos) continue;  // another tool's own
    const bool places = node.attribute("xyz") || node.attribute("rpy") || name == "pose";
    const bool weighs =
        name == "mass" || name == "inertia" || node.child("mass") || node.child("inertia");
    bool stray = name == "link" || name == "joint";
    if (in == "link") {
      stray |= weighs && name != "inertial" && !parent.node().child("inertial");
    } else if (in == "joint") {
      stray |= places && name != "origin" && name != "axis";
      stray |= node.attribute("joint") && name != "mimic";
    } else {
      stray |= places && name != "origin";
    }
    if (stray) {
      parent.at(node).refuse("URDF has no <", name, "> in <", in,
                             ">, so what it holds would be lost");
    }
  }
}

/// The <robot> element. Xacro inside what has no bearing on the model, such as <visual>, is let be.
inline pugi::xml_node robot_element(const XmlFile& file) {
  const pugi::xml_node robot = file.document().document_element();
  for (const pugi::xml_node node : file.document().children()) {
    const std::string_view value = node.value();
    if (node.type() == pugi::node_doctype &&
        (value.find("<!ENTITY") != value.npos || value.find("<!ATTLIST") != value.npos)) {
      fail(file.place(node),
           " the DOCTYPE declares entities or default attributes, which are not expanded");
    }
    if (node.type() == pugi::node_element && node != robot) {
      fail(file.place(node), " XML allows one root element, but <", node.name(), "> is a second");
    }
  }

  const std::string_view root = robot.name();
  if (root == "sdf" || root == "gazebo") {
    fail(file.place(robot), " this is an SDF file, not a URDF");
  }
  if (root == "mujoco" || root == "mujocoinclude") {
    fail(file.place(robot), " this is an MJCF (MuJoCo) file, not a URDF");
  }
  refuse_xacro_in(file, file.document());
  if (root != "robot") fail(file.place(robot), " a URDF starts with <robot>, not <", root, ">");

  refuse_xacro_in(file, robot);
  for (const pugi::xml_node part : robot.children()) {
    if (const std::string_view name = part.name(); name != "link" && name != "joint") {
      if (name != "gazebo" && part.child("link").child("inertial")) {
        fail(file.place(part), " <", name,
             "> holds a <link> with mass, which belongs directly in <robot>");
      }
      continue;
    }
    const Element owner(file, part);
    refuse_xacro_in(file, part);
    refuse_strays_in(owner);
    for (const pugi::xml_node inertial : part.children("inertial")) {
      refuse_xacro_in(file, inertial);
      refuse_strays_in(owner.at(inertial));
    }
  }
  return robot;
}

}  // namespace linkwork::detail
