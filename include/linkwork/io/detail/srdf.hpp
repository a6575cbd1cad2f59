// The pairs of links that an SRDF file disables.
#pragma once

#include <linkwork/collision/scene.hpp>
#include <linkwork/io/detail/urdf_contents.hpp>
#include <linkwork/io/shape_options.hpp>
#include <set>

namespace linkwork::detail {

class SrdfReader {
 public:
  SrdfReader(const XmlFile& file, const UrdfContents& urdf)
      : file_(file), urdf_(urdf), robot_(file, root_robot(file, "an SRDF")) {
    for (int i = 0; i < urdf.rows.size(); ++i) links_[urdf.rows[i].link] = i;
  }

  /// As in MoveIt, the order in the file does not matter: an enabled pair overrides a default, and
  /// a disabled pair overrides both.
  std::vector<IgnoredPair> read() && {
    if (robot_.node().child("link") || robot_.node().child("joint").child("parent"))
      fail(file_.place(robot_.node()), " this is a URDF file, not an SRDF");
    for (const pugi::xml_node node : robot_.node().children()) read_element(robot_.at(node));
    check_robot();
    if (!known_.empty()) disable_neighbours_of_drawings();

    for (const int link : disabled_links_) {
      for (int other = 0; other < urdf_.rows.size(); ++other) {
        if (!enabled_.contains(std::minmax(link, other))) disable(link, other);
      }
    }
    std::vector<IgnoredPair> pairs;
    pairs.reserve(disabled_.size());
    for (const auto& [a, b] : disabled_)
      pairs.push_back({std::string(urdf_.rows[a].link), std::string(urdf_.rows[b].link)});
    return pairs;
  }

 private:
  static constexpr int absent = -1;

  void read_element(const Element& element) {
    const std::string_view kind = element.node().name();
    if (kind == "disable_collisions") {
      const int first = link_of(element, "link1"), second = link_of(element, "link2");
      if (first != absent && second != absent) disable(first, second);
    } else if (kind == "disable_default_collisions") {
      if (const int link = link_of(element, "link"); link != absent) disabled_links_.insert(link);
    } else if (kind == "enable_collisions") {
      const int first = link_of(element, "link1"), second = link_of(element, "link2");
      if (first == absent || second == absent) unknown_enabled_ = element;
      enabled_.insert(std::minmax(first, second));
    } else if (is_pair(element.node())) {
      element.refuse("SRDF has no ", tag(element.node()), "; is it misspelt?");
    }
    if (const pugi::xml_node inner = element.node().find_node(is_pair))
      element.at(inner).refuse(tag(inner), " would be lost; it belongs directly in <robot>");
  }

  /// Whether an element is one of the three that are read, or a misspelling of one.
  static bool is_pair(pugi::xml_node node) {
    const std::string_view name = node.name();
    return name.find(':') == name.npos &&
           (is_slip_of(name, "disable_collisions") || is_slip_of(name, "enable_collisions") ||
            is_slip_of(name, "disable_default_collisions"));
  }

  /// MoveIt sees no link that is only drawn, so its files leave those out, but load_shapes watches
  /// them. Each gets the pairs that MoveIt would call adjacent, or it would always be a stop.
  void disable_neighbours_of_drawings() {
    const auto is_unseen = [this](int i) {
      const Element& link = urdf_.nodes[i].link;
      return !link.node().child("collision") && !known_.contains(link.name("name"));
    };
    List<int>
        holder;  // of each link: itself if it has geometry, or else the nearest above that has
    for (int i = 0; i < urdf_.nodes.size(); ++i) {
      const int above = i == 0 ? absent : holder[urdf_.nodes[i].parent];
      holder.add(has_geometry(urdf_.nodes[i].link.node()) ? i : above);
      if (holder[i] == i && above != absent && (is_unseen(i) || is_unseen(above)))
        disable(above, i);
    }
  }

  int link_of(const Element& element, const char* attribute) {
    std::string_view name = element.name(attribute);
    if (!links_.contains(name)) {  // MoveIt trims it.
      name.remove_prefix(std::min(name.find_first_not_of(' '), name.size()));
      name = name.substr(0, name.find_last_not_of(' ') + 1);
    }
    const auto found = links_.find(name);
    (found == links_.end() ? unknown_ : known_).insert(name);
    return found == links_.end() ? absent : found->second;
  }

  void disable(int first, int second) {
    if (first != second) disabled_.insert(std::minmax(first, second));
    if (disabled_.size() > max_srdf_pairs)
      robot_.refuse("it disables more pairs than the limit of ", max_srdf_pairs);
  }

  /// One SRDF often serves a robot with and without its tools, or a part of it. So it is another
  /// robot's only if most of its links are unknown and it leaves out most of this robot's too.
  void check_robot() const {
    const auto has_shape = [](const UrdfNode& node) { return has_geometry(node.link.node()); };
    const auto solid_links =
        static_cast<std::size_t>(std::ranges::count_if(urdf_.nodes, has_shape));
    if (unknown_.size() >= known_.size() && !unknown_.empty() &&
        2 * known_.size() <= std::max<std::size_t>(solid_links, 2)) {
      robot_.refuse("it is for another robot: '", urdf_.name, "' lacks ", unknown_.size(),
                    " of the ", unknown_.size() + known_.size(), " links that it names, such as ",
                    excerpt(*unknown_.begin()));
    }
    // To pass over this one could leave the pair that was meant unwatched.
    if (unknown_enabled_) {
      const std::string_view first = unknown_enabled_->name("link1");
      unknown_enabled_->refuse(
          "<enable_collisions> names the link ",
          excerpt(links_.contains(first) ? unknown_enabled_->name("link2") : first),
          ", which the URDF lacks");
    }
  }

  const XmlFile& file_;
  const UrdfContents& urdf_;
  Element robot_;
  std::unordered_map<std::string_view, int> links_;
  std::set<std::string_view> known_, unknown_;  // the links that the file names
  std::set<int> disabled_links_;
  std::set<std::pair<int, int>> disabled_, enabled_;
  std::optional<Element> unknown_enabled_;
};

}  // namespace linkwork::detail
