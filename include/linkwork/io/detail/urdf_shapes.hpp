// A URDF's collision geometry.
#pragma once

#include <linkwork/geometry/detail/solids.hpp>
#include <linkwork/geometry/robot_shapes.hpp>
#include <linkwork/geometry/transform.hpp>
#include <linkwork/io/detail/urdf_tree.hpp>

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

inline bool has_geometry(pugi::xml_node link) {
  const pugi::xml_node found = link.find_child([](pugi::xml_node node) {
    const std::string_view name = node.name();
    return name.find(':') == name.npos && (name == "geometry" || node.child("geometry"));
  });
  return !found.empty();
}

/// A moving body, that is a joint's link and all that is fixed to it, with no geometry at all.
struct BareBody {
  int link;       // its heaviest
  bool is_heavy;  // it holds over 5% of the moving mass
};

inline std::vector<BareBody> bare_bodies(const List<UrdfNode>& nodes, const List<TreeRow>& rows) {
  struct Rigid {
    int heaviest = 0;
    double mass = 0;
    bool has_geometry = false;
  };
  List<Rigid> bodies;
  List<int> body_of;
  double moving_mass = 0;
  for (int i = 0; i < rows.size(); ++i) {
    const TreeRow& row = rows[i];
    const bool starts_body = i == 0 || (row.type && !row.locked_at);
    body_of.add(starts_body ? bodies.add({i}) : int{body_of[row.parent]});
    Rigid& body = bodies[body_of[i]];
    if (row.body.mass > rows[body.heaviest].body.mass) body.heaviest = i;
    body.mass += row.body.mass;
    body.has_geometry = body.has_geometry || has_geometry(nodes[i].link.node());
    if (body_of[i] > 0) moving_mass += row.body.mass;
  }
  std::vector<BareBody> bare;
  for (int i = 1; i < bodies.size(); ++i) {
    const Rigid& body = bodies[i];
    if (!body.has_geometry) bare.push_back({body.heaviest, 20 * body.mass > moving_mass});
  }
  return bare;
}

/// In a file with no geometry at all, a link without mass is not worth a warning.
inline void warn_of_bare_bodies(const List<UrdfNode>& nodes, const List<TreeRow>& rows,
                                std::vector<std::string>& warnings) {
  const auto is_drawn = [](const UrdfNode& node) { return has_geometry(node.link.node()); };
  const bool any_drawn = std::ranges::any_of(nodes, is_drawn);
  for (const auto& [link, is_heavy] : bare_bodies(nodes, rows)) {
    if (is_heavy || (!any_drawn && rows[link].body.mass == 0)) continue;
    warnings.push_back(text("link '", rows[link].link,
                            "': it moves but has no geometry, so a monitor does not watch it"));
  }
}

/// Whether a link's child holds geometry that is not read. A link that is drawn has a body, even if
/// the file gives it no collision shape. Any other element may be a misspelt <collision>.
inline bool is_unread_geometry(pugi::xml_node node, bool has_shapes) {
  const std::string_view name = node.name();
  const bool accounted_for =
      name == "collision" || (name == "visual" && has_shapes) || name.find(':') != name.npos;
  return !accounted_for && (name == "geometry" || node.child("geometry"));
}

inline void refuse_placement_on(const Element& element) {
  if (has_placement(element.node())) {
    element.refuse("the placement on ", tag(element.node()),
                   " would be lost; it belongs in <origin>");
  }
}

/// The shapes of a link's <collision> or <visual> elements.
struct LinkShapes {
  std::vector<Shape> shapes = {};  // in the link's frame
  bool all_read = true;
  bool any_extent = false;
  std::vector<pugi::xml_node> unread = {};  // the link's other children with geometry

  bool covers() const { return all_read && (any_extent || shapes.empty()) && unread.empty(); }
};

/// `read_solid` is such as read_primitive.
LinkShapes read_link_shapes(const XmlFile& file, const Element& link, const char* kind,
                            const auto& read_solid) {
  LinkShapes found;
  for (const pugi::xml_node node : link.node().children(kind)) {
    const Element part = link.at(node);
    refuse_xacro_in(file, node);
    refuse_strays_in(part);
    const Element geometry = part.required_child("geometry");
    refuse_xacro_in(file, geometry.node());
    found.all_read = found.all_read && !geometry.node().first_child().empty();

    std::optional<Isometry<>> X_LS;
    for (const pugi::xml_node solid : geometry.node().children()) {
      const std::optional<Shape> shape = read_solid(link.at(solid));
      found.all_read = found.all_read && shape;
      if (!shape) continue;
      if (!X_LS) {
        refuse_placement_on(part);
        refuse_placement_on(geometry);
        X_LS = part.origin().placement().isometry();
      }
      refuse_placement_on(link.at(solid));
      found.any_extent = found.any_extent || has_extent(*shape);
      found.shapes.push_back(*X_LS * *shape);
    }
  }
  for (const pugi::xml_node node : link.node().children()) {
    if (is_unread_geometry(node, found.any_extent)) found.unread.push_back(node);
  }
  return found;
}

/// `shapes_of` gives the LinkShapes of a <link>.
RobotShapes read_shapes(const XmlFile& file, const List<UrdfNode>& nodes, const List<TreeRow>& rows,
                        const auto& shapes_of) {
  refuse_outside_links(file, "collision", "geometry");
  List<bool> is_heavy_and_bare;
  is_heavy_and_bare.fill_to(rows.size(), false);
  for (const auto& [link, is_heavy] : bare_bodies(nodes, rows)) is_heavy_and_bare[link] = is_heavy;

  RobotShapes result;
  List<Key> paths;
  for (int i = 0; i < nodes.size(); ++i) {
    const Element& link = nodes[i].link;
    const std::string name(rows[i].link);
    paths.add(extended(i == 0 ? 0 : paths[nodes[i].parent], rows[i].link));
    const Frame frame(i, paths[i]);
    const LinkShapes found = shapes_of(link);
    // Each shape's name repeats the link's, which would take memory as the square of the file.
    if (found.shapes.size() > 100 && name.size() > 1000)
      link.refuse("a link with over 100 shapes can have a name of at most 1000 bytes");
    for (int count = 0; const Shape& shape : found.shapes)
      result.shapes.push_back({text(name, "/", count++), frame, shape});
    if (!found.covers() || is_heavy_and_bare[i]) result.uncovered.push_back({name, frame});
  }
  return result;
}

inline RobotShapes read_primitives(const XmlFile& file, const List<UrdfNode>& nodes,
                                   const List<TreeRow>& rows) {
  return read_shapes(file, nodes, rows, [&](const Element& link) {
    return read_link_shapes(file, link, "collision", read_primitive);
  });
}

}  // namespace linkwork::detail
