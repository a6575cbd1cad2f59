// A URDF's collision geometry.
#pragma once

#include <linkwork/geometry/robot_shapes.hpp>
#include <linkwork/geometry/transform.hpp>
#include <linkwork/io/urdf_tree.hpp>

namespace linkwork::detail {

/// About its own origin. Empty for a mesh, or any other kind that no shape encloses.
inline std::optional<Shape> read_primitive(const Element& solid) {
  const auto size = [&](const char* name, double value) {
    solid.leaf().check([&](const Check& check) { check.not_negative(name, value); });
    return value;
  };
  const std::string_view kind = solid.node().name();
  if (kind == "sphere") return Sphere({0, 0, 0}, size("radius", solid.number("radius")));
  if (kind == "cylinder" || kind == "capsule") {
    const double half = size("length", solid.number("length")) / 2;
    return Capsule({0, 0, -half}, {0, 0, half}, size("radius", solid.number("radius")));
  }
  if (kind == "box") {
    const Xyz edges = solid.triple("size");
    return Box({0, 0, 0}, {size("size", edges.x) / 2, 0, 0}, {0, size("size", edges.y) / 2, 0},
               {0, 0, size("size", edges.z) / 2});
  }
  return {};
}

/// A link that is drawn has a body, even if the file gives it no collision shape. Geometry in any
/// other element may be that of a misspelt <collision>.
inline bool has_unread_geometry(pugi::xml_node link, bool has_shapes) {
  const pugi::xml_node unread = link.find_child([&](pugi::xml_node node) {
    const std::string_view name = node.name();
    const bool accounted_for =
        name == "collision" || (name == "visual" && has_shapes) || name.find(':') != name.npos;
    return !accounted_for && (name == "geometry" || node.child("geometry"));
  });
  return !unread.empty();
}

inline RobotShapes read_shapes(const XmlFile& file, const List<UrdfNode>& nodes) {
  refuse_outside_links(file, "collision", "geometry");
  RobotShapes result;
  List<Key> paths;
  for (int i = 0; i < nodes.size(); ++i) {
    const Element& link = nodes[i].link;
    const std::string_view name = link.name("name");
    paths.add(extended(i == 0 ? 0 : paths[nodes[i].parent], name));
    const Frame frame(i, paths[i]);
    int count = 0;
    bool covered = true;
    for (const pugi::xml_node node : link.node().children("collision")) {
      refuse_xacro_in(file, node);
      refuse_strays_in(link.at(node));
      const Element geometry = link.at(node).required_child("geometry");
      refuse_xacro_in(file, geometry.node());
      covered = covered && !geometry.node().first_child().empty();
      for (const pugi::xml_node solid : geometry.node().children()) {
        const std::optional<Shape> shape = read_primitive(link.at(solid));
        covered = covered && shape;
        if (!shape) continue;
        result.shapes.push_back({text(name, "/", count++), frame,
                                 link.at(node).origin().placement().isometry() * *shape});
      }
    }
    if (!covered || has_unread_geometry(link.node(), count > 0))
      result.uncovered.push_back({std::string(name), frame});
  }
  return result;
}

}  // namespace linkwork::detail
