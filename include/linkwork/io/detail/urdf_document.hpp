// Makes sure that a document is one URDF robot, with nothing left to expand.
#pragma once

#include <linkwork/io/detail/urdf_element.hpp>

namespace linkwork::detail {

/// Such as " of link 'arm'", for the nearest element around a node that has a name.
inline std::string owner_of(pugi::xml_node node) {
  for (pugi::xml_node owner = node.parent(); !owner.empty(); owner = owner.parent()) {
    if (const pugi::xml_attribute name = owner.attribute("name")) {
      return text(" of ", owner.name(), " '", name.value(), "'");
    }
  }
  return {};
}

/// Refuses a macro or an inclusion among an element's children.
inline void refuse_xacro_in(const XmlFile& file, pugi::xml_node parent) {
  for (const pugi::xml_node node : parent.children()) {
    const std::string_view name = node.name();
    constexpr std::array<std::string_view, 5> unprefixed{"include", "macro", "insert_block", "if",
                                                         "unless"};
    if (name.starts_with("xacro:") || std::ranges::count(unprefixed, name) > 0) {
      fail(file.place(node), " <", name, ">", owner_of(node), xacro_advice);
    }
    if (name.ends_with(":include")) {
      fail(file.place(node), " <", name, "> names another file, and none is opened");
    }
  }
}

/// Whether an element's attributes shift or turn something.
inline bool has_placement(pugi::xml_node node) {
  const auto moves = [node](const char* name) {
    return node.attribute(name) && !are_zeros(node.attribute(name).value());
  };
  return moves("xyz") || moves("rpy") || moves("quat_xyzw");
}

/// Refuses a child that would be ignored although it holds mass, a placement or a part of the tree,
/// as a misspelt <inertial> or <origin> does.
inline void refuse_strays_in(const Element& parent) {
  const std::string_view in = parent.node().name();
  const bool has_inertial = !parent.node().child("inertial").empty();
  for (const pugi::xml_node node : parent.node().children()) {
    const std::string_view name = node.name();
    if (name.find(':') != name.npos) continue;  // another tool's own
    const bool places = has_placement(node) || name == "pose";
    const bool weighs =
        name == "mass" || name == "inertia" || node.child("mass") || node.child("inertia");
    bool stray = name == "link" || name == "joint";
    if (in == "link") {
      stray |= weighs && name != "inertial" && !has_inertial;
    } else if (in == "joint") {
      stray |= places && name != "origin" && name != "axis";
      stray |= node.attribute("joint") && name != "mimic";
    } else {
      stray |= places && name != "origin";
    }
    if (stray && !holds_zeros(node)) {
      parent.at(node).refuse("URDF has no <", name, "> in <", in,
                             ">, so what it holds would be lost");
    }
  }
}

/// Refuses an element of this name and content, such as an <inertial> with a <mass>, anywhere but
/// directly in a link. <gazebo> and other tools' elements have rules of their own.
inline void refuse_outside_links(const XmlFile& file, std::string_view name, const char* content) {
  for (const pugi::xml_node part : file.document().document_element().children()) {
    const std::string_view kind = part.name();
    if (kind == "gazebo" || kind.find(':') != kind.npos) continue;
    const auto misplaced = [&](pugi::xml_node node) {
      return node.name() == name && node.child(content) &&
             (kind != "link" || node.parent() != part);
    };
    if (const pugi::xml_node node = misplaced(part) ? part : part.find_node(misplaced)) {
      fail(file.place(node), " <", name, "> in <", node.parent().name(), ">", owner_of(node),
           " would be lost; it belongs directly in a <link>, and that directly in <robot>");
    }
  }
}

/// The <robot> element of a URDF or an SRDF. `kind` is such as "a URDF".
inline pugi::xml_node root_robot(const XmlFile& file, std::string_view kind) {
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
    fail(file.place(robot), " this is an SDF file, not ", kind);
  }
  if (root == "mujoco" || root == "mujocoinclude") {
    fail(file.place(robot), " this is an MJCF (MuJoCo) file, not ", kind);
  }
  refuse_xacro_in(file, file.document());
  if (root != "robot") fail(file.place(robot), " ", kind, " starts with <robot>, not <", root, ">");
  refuse_xacro_in(file, robot);
  return robot;
}

/// A URDF's <robot>. Xacro inside what has no bearing on the model, such as <visual>, is let be.
inline pugi::xml_node robot_element(const XmlFile& file) {
  const pugi::xml_node robot = root_robot(file, "a URDF");
  for (const pugi::xml_node part : robot.children()) {
    if (const std::string_view name = part.name(); name != "link" && name != "joint") continue;
    const Element owner(file, part);
    refuse_xacro_in(file, part);
    refuse_strays_in(owner);
    for (const pugi::xml_node inertial : part.children("inertial")) {
      refuse_xacro_in(file, inertial);
      refuse_strays_in(owner.at(inertial));
    }
  }
  refuse_outside_links(file, "inertial", "mass");
  return robot;
}

}  // namespace linkwork::detail
