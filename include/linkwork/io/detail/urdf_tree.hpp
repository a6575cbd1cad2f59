// Finds the tree that a URDF's joints make of its links. Nothing here recurses.
#pragma once

#include <linkwork/io/detail/urdf_document.hpp>
#include <unordered_map>
#include <unordered_set>

namespace linkwork::detail {

struct UrdfNode {
  Element link;
  std::optional<Element> joint = {};  // that holds it
  int parent = -1;
  List<int> children = {};
};

inline List<UrdfNode> connect_links(const XmlFile& file, pugi::xml_node robot) {
  List<UrdfNode> nodes;
  std::unordered_map<std::string_view, int> by_name;
  for (const pugi::xml_node node : robot.children("link")) {
    if (nodes.size() == max_urdf_links) {
      fail(file.place(node), " there are more links than the limit of ", max_urdf_links);
    }
    const Element link(file, node);
    if (!by_name.emplace(link.name("name"), nodes.add({link})).second) {
      link.refuse("it is defined twice");
    }
  }
  if (nodes.size() == 0) fail(file.place(robot), " <robot> has no <link>");

  std::unordered_set<std::string_view> joint_names;
  for (const pugi::xml_node node : robot.children("joint")) {
    const Element joint(file, node);
    if (!joint_names.insert(joint.name("name")).second) joint.refuse("it is defined twice");
    const auto link_of = [&](const char* end) {
      const Element element = joint.required_child(end).leaf();
      const auto found = by_name.find(element.name("link"));
      if (found == by_name.end()) {
        element.refuse("its ", end, " link '", element.name("link"), "' does not exist");
      }
      return found->second;
    };
    const int parent = link_of("parent");
    const int child = link_of("child");
    if (const auto& earlier = nodes[child].joint) {
      joint.refuse("link '", nodes[child].link.name("name"), "' is already the child of joint '",
                   earlier->name("name"),
                   "'; a second parent makes a cycle, and a URDF must be a tree");
    }
    nodes[child].joint = joint;
    nodes[child].parent = parent;
    nodes[parent].children.add(child);
  }
  return nodes;
}

/// Depth first from the root, each link's children in the order of their joints in the file. The
/// parents are numbered in that order too.
inline List<UrdfNode> tree_order(const List<UrdfNode>& nodes) {
  std::vector<int> pending;
  for (int i = 0; i < nodes.size(); ++i) {
    if (nodes[i].parent >= 0) continue;
    if (!pending.empty()) {
      nodes[i].link.refuse("no joint holds it, so it is a second root beside '",
                           nodes[pending[0]].link.name("name"), "'");
    }
    pending.push_back(i);
  }

  List<UrdfNode> ordered;
  List<int> place;
  place.fill_to(nodes.size(), -1);
  while (!pending.empty()) {
    const int next = pending.back();
    const UrdfNode& node = nodes[next];
    pending.pop_back();
    place[next] = ordered.add({node.link, node.joint, node.parent < 0 ? -1 : place[node.parent]});
    for (int i = node.children.size() - 1; i >= 0; --i) pending.push_back(node.children[i]);
  }

  // A link that the root does not reach has parents without end, so they lead into a cycle.
  if (ordered.size() < nodes.size()) {
    auto lost = static_cast<int>(std::ranges::find(place, -1) - place.begin());
    for (int i = 0; i < nodes.size(); ++i) lost = nodes[lost].parent;
    nodes[lost].joint->refuse("it is part of a cycle of joints through link '",
                              nodes[lost].link.name("name"), "'");
  }
  return ordered;
}

}  // namespace linkwork::detail
