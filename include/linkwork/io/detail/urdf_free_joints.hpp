// The joints of a URDF that have more than one freedom: floating and planar ones.
#pragma once

#include <linkwork/io/detail/urdf_tree.hpp>
#include <linkwork/io/urdf_options.hpp>

namespace linkwork::detail {

/// If the robot hangs from the world by a floating joint that is not locked, takes that joint and
/// the links before it out of the nodes, and returns it.
inline std::optional<Element> take_floating_joint(List<UrdfNode>& nodes,
                                                  const UrdfOptions& options) {
  const auto type_of = [&](int i) { return nodes[i].joint->name("type"); };
  int root = 1;
  while (root < nodes.size() && type_of(root) == "fixed") ++root;
  if (root == nodes.size() || type_of(root) != "floating") return {};
  const Element joint = *nodes[root].joint;
  if (std::ranges::count(options.locked, joint.name("name"), &LockedJoint::name) > 0) return {};

  List<UrdfNode> robot;
  for (int i = root; i < nodes.size(); ++i) {
    if (i > root && nodes[i].parent < root) return {};
    robot.add(i == root ? UrdfNode{nodes[i].link}
                        : UrdfNode{nodes[i].link, nodes[i].joint, nodes[i].parent - root});
  }
  for (int i = 0; i < root; ++i) {
    if (const Element collision = nodes[i].link.at(nodes[i].link.node().child("collision"))) {
      collision.refuse("it is part of the world of the floating joint '", joint.name("name"),
                       "', so its <collision> would be lost; make it an obstacle of the scene");
    }
  }
  nodes = robot;
  return joint;
}

/// Each planar joint has been read as a turn about its normal. This puts two slides before it,
/// whose links have no element. The first slide is along the axis that follows the normal's
/// largest, so that the normal z gives x and y.
inline void unfold_planar_joints(List<UrdfNode>& nodes, List<TreeRow>& rows,
                                 std::vector<std::string>& warnings) {
  const auto is_planar = [&](int i) {
    return rows[i].type && nodes[i].joint->name("type") == "planar";
  };
  List<UrdfNode> new_nodes;
  List<TreeRow> new_rows;
  List<int> place;
  const auto add = [&](UrdfNode node, TreeRow row, int parent) {
    node.parent = parent;
    row.parent = std::max(parent, 0);
    new_nodes.add(node);
    return new_rows.add(row);
  };
  for (int i = 0; i < rows.size(); ++i) {
    TreeRow row = rows[i];
    int parent = i == 0 ? -1 : place[row.parent];
    if (is_planar(i)) {
      for (const char* unread : {"limit", "dynamics", "mimic"}) {
        if (const Element element = nodes[i].joint->child(unread))
          warnings.push_back(element.message("the <", unread, "> of a planar joint is not read"));
      }
      const Vec3<double> normal = unit(row.axis);
      const double largest = largest_entry(normal);
      const Vec3<double> next = magnitude(normal.z) == largest   ? Vec3<double>(unit_x)
                                : magnitude(normal.x) == largest ? Vec3<double>(unit_y)
                                                                 : Vec3<double>(unit_z);
      const Vec3<double> second = unit(cross(normal, next));
      for (const auto& [suffix, axis] : {std::pair{"_x", cross(second, normal)}, {"_y", second}}) {
        const std::string name = text(rows[i].joint, suffix);
        parent = add({nodes[i].link.at({})},
                     {.link = name,
                      .joint = name,
                      .type = JointType::prismatic,
                      .origin = std::exchange(row.origin, {}),
                      .axis = to_xyz(axis)},
                     parent);
      }
      row.joint = text(rows[i].joint, "_angle");
    }
    place.add(add(nodes[i], row, parent));
  }
  nodes = new_nodes;
  rows = new_rows;
}

}  // namespace linkwork::detail
