// Finds what a URDF says under a wrong name or in a wrong place, while a default stands in for it.
#pragma once

#include <linkwork/io/detail/urdf_tree.hpp>
#include <linkwork/model/detail/warnings.hpp>

namespace linkwork::detail {

/// Whether a name is this lower-case word but for case, the order of its letters, and one letter
/// too many and one too few. A long word may have two of each.
inline bool is_slip_of(std::string_view name, std::string_view word) {
  const std::size_t most = word.size() >= 8 ? 2 : 1;
  if (name.size() > word.size() + most) return false;
  std::string missing(word);
  for (const char letter : lower_case(name)) {
    if (const std::size_t at = missing.find(letter); at != missing.npos) missing.erase(at, 1);
  }
  return missing.size() <= most && name.size() + missing.size() <= word.size() + most;
}

/// Whether URDF gives an element this child or, after an @, this attribute.
inline bool is_urdf(std::string_view element, std::string_view part) {
  constexpr std::pair<std::string_view, std::string_view> parts[]{
      {"link", " @name inertial visual collision "},
      {"inertial", " origin mass inertia "},
      {"mass", " @value "},
      {"inertia", " @ixx @iyy @izz @ixy @ixz @iyz "},
      {"origin", " @xyz @rpy @quat_xyzw "},
      {"joint", " @name @type parent child origin axis limit dynamics mimic "},
      {"parent", " @link "},
      {"child", " @link "},
      {"axis", " @xyz "},
      {"limit", " @lower @upper @velocity @effort "},
      {"dynamics", " @damping @friction "},
      {"mimic", " @joint @multiplier @offset "}};
  const auto* const found =
      std::ranges::find(parts, element, [](const auto& p) { return p.first; });
  return found != std::end(parts) && found->second.find(text(" ", part, " ")) != element.npos;
}

/// The search of one link or joint. It takes time in proportion to the element.
class SlipSearch {
 public:
  SlipSearch(const Element& owner, std::vector<std::string>& warnings)
      : owner_(owner), warnings_(warnings) {}

  void search_link() {
    const pugi::xml_node link = owner_.node();
    const pugi::xml_node inertial = link.child("inertial");
    gaps_ = {"axis", "limit", "dynamics", "mimic"};
    if (inertial.empty()) gaps_.insert(gaps_.end(), {"inertial", "mass"});
    if (!inertial.empty()) add_gaps_of_origin(inertial);
    for (const pugi::xml_node collision : link.children("collision")) {
      if (!collision.child("origin") && !is_gap("origin")) gaps_.emplace_back("origin");
      search_units(collision.child("origin"));
    }
    search(link);
  }

  void search_joint() {
    const pugi::xml_node joint = owner_.node();
    const std::string_view type = joint.attribute("type").value();
    add_gaps_of_origin(joint);
    if (type == "revolute" || type == "prismatic") add_gaps(joint, "limit", {"lower", "upper"});
    if (type == "revolute" || type == "prismatic" || type == "continuous") {
      if (!joint.child("axis").attribute("xyz")) gaps_.emplace_back("axis");
      add_gaps(joint, "limit", {"velocity", "effort"});
      add_gaps(joint, "dynamics", {"damping", "friction"});
      add_gaps(joint, "mimic", {"multiplier"});
      if (!joint.child("mimic").empty()) add_gaps(joint, "mimic", {"offset"});
    }
    search(joint);
  }

 private:
  using Words = std::initializer_list<const char*>;

  static bool is_among(std::string_view name, Words words) {
    return std::ranges::find(words, name) != words.end();
  }

  /// What has rules of its own, or is another tool's.
  static bool is_foreign(pugi::xml_node node) {
    const std::string_view name = node.name();
    return name.find(':') != name.npos || !node.child("geometry").empty() ||
           is_among(name, {"visual", "collision", "gazebo", "contact", "sensor", "calibration",
                           "safety_controller"});
  }

  bool is_gap(std::string_view word) const { return std::ranges::count(gaps_, word) > 0; }

  void add_gaps(pugi::xml_node parent, const char* name, Words attributes) {
    const pugi::xml_node element = parent.child(name);
    if (element.empty()) gaps_.emplace_back(name);
    for (const char* attribute : attributes) {
      if (!element.attribute(attribute)) gaps_.emplace_back(attribute);
    }
  }

  void add_gaps_of_origin(pugi::xml_node parent) {
    add_gaps(parent, "origin", {"xyz"});
    if (!parent.child("origin").attribute("quat_xyzw")) add_gaps(parent, "origin", {"rpy"});
  }

  /// The gap that a name may have been meant to fill, or nothing.
  std::string_view gap_for(std::string_view name) const {
    if (name.find(':') != name.npos) return {};
    const std::string lower = lower_case(name);
    const auto found = std::ranges::find_if(gaps_, [&](std::string_view word) {
      return is_slip_of(name, word) || (word.size() > 4 && lower.find(word) != lower.npos);
    });
    return found == gaps_.end() ? "" : *found;
  }

  /// Zeros say nothing new, unless the default is not zero.
  static bool matters(std::string_view gap, bool zeros) {
    return !gap.empty() && (!zeros || is_among(gap, {"velocity", "effort", "multiplier"}));
  }

  void warn(pugi::xml_node node, const std::string& what, std::string_view gap) {
    if (++found_ > 8) return;  // Each repeats the owner's name, which may be of any length.
    warnings_.push_back(owner_.at(node).message(what, " is not read, so the default stands for ",
                                                gap, "; is it misspelt or misplaced?"));
  }

  /// The model never sees a shape's origin, and a monitor would watch the wrong place.
  void search_units(pugi::xml_node origin) {
    for (const bool turns : {false, true}) {
      std::string_view rest = origin.attribute(turns ? "rpy" : "xyz").value();
      for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
        const double x = read_decimal(word).value_or(0);
        if (!(turns ? seems_degrees(x) : std::abs(x) >= unlikely_length) || ++found_ > 8) continue;
        warnings_.push_back(owner_.at(origin).message(x, " in the origin of a <collision>",
                                                      turns ? in_degrees : in_millimetres));
        break;
      }
    }
  }

  void search_attributes(pugi::xml_node node, bool is_read) {
    const std::string_view element = node.name();
    const std::string holder = tag(node);
    for (const pugi::xml_attribute attribute : node.attributes()) {
      const std::string_view name = attribute.name();
      if (is_read && is_urdf(element, text("@", name))) continue;
      std::string_view gap = gap_for(name);
      if (gap.empty() && element == "dynamics" && name.find(':') == name.npos) {
        gap = is_gap("damping") ? "damping" : is_gap("friction") ? "friction" : "";
      }
      if (!matters(gap, are_zeros(attribute.value()))) continue;
      const std::string what = text("the attribute ", excerpt(name), " of ", holder);
      if (is_read && name == gap && is_among(gap, {"mass", "origin", "xyz", "rpy", "axis"})) {
        owner_.at(node).refuse(what, " is not URDF, so what it holds would be lost");
      }
      warn(node, what, gap);
    }
  }

  /// In an element that URDF does not have, the first name that fits a gap.
  void search_unknown(pugi::xml_node node) {
    const auto fits = [this](pugi::xml_node inner) { return !gap_for(inner.name()).empty(); };
    const pugi::xml_node slip = fits(node) ? node : node.find_node(fits);
    if (slip.empty()) return search_attributes(node, false);
    const std::string_view gap = gap_for(slip.name());
    const bool is_bare = slip.first_attribute().empty() && slip.first_child().empty();
    if (!is_bare && matters(gap, holds_zeros(slip))) {
      warn(slip, text(tag(slip), " in ", tag(slip.parent())), gap);
    }
  }

  // URDF's own elements are at most three deep.
  void search(pugi::xml_node node) {  // NOLINT(misc-no-recursion)
    search_attributes(node, true);
    for (const pugi::xml_node child : node.children()) {
      if (is_foreign(child)) continue;
      is_urdf(node.name(), child.name()) ? search(child) : search_unknown(child);
    }
  }

  Element owner_;
  std::vector<std::string>& warnings_;
  std::vector<std::string_view> gaps_;  // the elements and attributes whose defaults are in use
  int found_ = 0;
};

/// A warning for each slip. One that would lose a mass or a placement throws.
inline std::vector<std::string> find_slips(const XmlFile& file, const List<UrdfNode>& nodes) {
  std::vector<std::string> warnings;
  for (const UrdfNode& node : nodes) {
    SlipSearch(node.link, warnings).search_link();
    if (node.joint) SlipSearch(*node.joint, warnings).search_joint();
  }
  for (const pugi::xml_node node : file.document().document_element().children()) {
    const std::string_view name = node.name();
    if (name == "link" || name == "joint" || warnings.size() > max_urdf_links) continue;
    for (const char* word : {"link", "joint", "origin", "axis", "limit", "dynamics", "mimic"}) {
      if (!is_slip_of(name, word) || holds_zeros(node)) continue;
      warnings.push_back(text(file.place(node), " ", tag(node),
                              " in <robot> is not read; is it misspelt or misplaced?"));
      break;
    }
  }
  return warnings;
}

}  // namespace linkwork::detail
