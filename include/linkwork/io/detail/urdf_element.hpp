// Reads the attributes and children of one URDF element, and refuses what is missing or ambiguous.
#pragma once

#include <linkwork/io/detail/urdf_values.hpp>

namespace linkwork::detail {

inline constexpr std::string_view xacro_advice =
    " is unexpanded xacro; expand the file first: xacro robot.urdf.xacro > robot.urdf";

/// An element of a link or a joint. It may be absent, and then has no attributes or children.
class Element {
 public:
  /// A <link> or a <joint>, or the <robot> of an SRDF.
  Element(const XmlFile& file, pugi::xml_node owner)
      : file_(&file), owner_(owner), node_(owner), owner_name_(owner.attribute("name").value()) {}

  explicit operator bool() const { return !node_.empty(); }
  pugi::xml_node node() const { return node_; }
  Element at(pugi::xml_node descendant) const {
    Element element = *this;
    element.node_ = descendant;
    return element;
  }

  /// The parts, after this element's line and owner.
  template <class... Parts>
  std::string message(const Parts&... parts) const {
    return text(kind(), " '", owner_name_, "': ", parts...);
  }

  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    fail(message(parts...));
  }

  /// Runs one of the model's checks, with this element's line in its message.
  void check(const auto& run) const {
    const std::string where = kind();
    run(Check{where, owner_name_});
  }

  Element child(const char* name) const {
    const pugi::xml_node first = node_.child(name);
    if (const pugi::xml_node second = first.next_sibling(name)) {
      at(second).refuse("<", node_.name(), "> has more than one <", name, ">");
    }
    return at(first);
  }

  Element required_child(const char* name) const {
    const Element found = child(name);
    if (!found) refuse("<", node_.name(), "> needs a <", name, ">");
    return found;
  }

  /// For elements that are read from their attributes alone. Values inside, as SDF writes them,
  /// would be lost to the defaults. Zeros are harmless.
  Element leaf() const {
    for (const pugi::xml_node inner : node_.children()) {
      if (holds_zeros(inner)) continue;
      refuse("<", node_.name(), "> takes its values as attributes, but holds ",
             inner.type() == pugi::node_element ? tag(inner) : excerpt(inner.value()));
    }
    return *this;
  }

  /// For elements whose attributes all have defaults, where a misspelt one would go unnoticed.
  Element only(std::initializer_list<std::string_view> known) const {
    for (const pugi::xml_attribute attribute : node_.attributes()) {
      const std::string_view name = attribute.name();
      if (std::ranges::count(known, name) == 0 && name.find(':') == name.npos &&
          !are_zeros(attribute.value())) {
        refuse("<", node_.name(), "> has the unknown attribute ", excerpt(name));
      }
    }
    return leaf();
  }

  std::optional<std::string_view> attribute(const char* name) const {
    std::optional<std::string_view> value;
    for (const pugi::xml_attribute candidate : node_.attributes()) {
      if (std::string_view(candidate.name()) != name) continue;
      if (value) refuse("<", node_.name(), "> has the attribute ", name, " twice");
      value = candidate.value();
    }
    if (value && (value->find("${") != value->npos || value->find("$(") != value->npos)) {
      refuse(quote(name, *value), xacro_advice);
    }
    return value;
  }

  std::string_view name(const char* of) const {
    const std::string_view value = required(of);
    if (value.empty()) refuse(quote(of, value), " is empty");
    if (!is_utf8(value)) {
      refuse(quote(of, value),
             " is not UTF-8; save the file so, or declare encoding=\"ISO-8859-1\"");
    }
    return value;
  }

  double number(const char* name) const { return numbers<1>(name, required(name))[0]; }
  double number(const char* name, double otherwise) const {
    return attribute(name) ? number(name) : otherwise;
  }

  template <std::size_t Count>
  std::array<double, Count> numbers(const char* name) const {
    return numbers<Count>(name, required(name));
  }

  Xyz triple(const char* name) const {
    const auto [x, y, z] = numbers<3>(name, required(name));
    return {x, y, z};
  }
  Xyz triple(const char* name, const Xyz& otherwise) const {
    return attribute(name) ? triple(name) : otherwise;
  }

  Origin origin() const {
    const Element element = child("origin").only({"xyz", "rpy", "quat_xyzw"});
    const Origin origin{element.triple("xyz", {}), element.triple("rpy", {})};
    const std::optional<std::string_view> quaternion = element.attribute("quat_xyzw");
    if (!quaternion) return origin;

    const auto [x, y, z, w] = element.numbers<4>("quat_xyzw", *quaternion);
    if (are_zeros(*quaternion))
      element.refuse(element.quote("quat_xyzw", *quaternion), " is no rotation");
    const Origin turned{origin.xyz, snap_angles(angles_of_quaternion(x, y, z, w), 1e-15)};
    const Pose<double> X = to_pose(origin.placement()).inverse() * to_pose(turned.placement());
    if (element.attribute("rpy") && X.R.x.x + X.R.y.y + X.R.z.z < 3 - 1e-8) {
      element.refuse("<origin> has both rpy and quat_xyzw, and they disagree");
    }
    return turned;
  }

 private:
  std::string kind() const {
    return text(file_->place(node_.empty() ? owner_ : node_), " ", owner_.name());
  }

  std::string quote(const char* name, std::string_view value) const {
    return text("<", node_.name(), " ", name, "=", excerpt(value), ">");
  }

  std::string_view required(const char* name) const {
    const std::optional<std::string_view> value = attribute(name);
    if (!value) refuse("<", node_.name(), "> needs the attribute ", name);
    return *value;
  }

  template <std::size_t Count>
  std::array<double, Count> numbers(const char* name, std::string_view value) const {
    const auto malformed = [&] {
      refuse(quote(name, value),
             Count == 1   ? " must be one number"
             : Count == 3 ? " must be three numbers between spaces"
                          : " must be four numbers between spaces",
             value.find(',') == value.npos ? "" : ", with a decimal point and no comma");
    };
    std::array<double, Count> result{};
    std::string_view rest = value;
    for (double& x : result) {
      const std::optional<double> read = read_decimal(take_word(rest));
      if (!read) malformed();
      x = *read;
      // Only a limit may be huge or infinite. Anything else would overflow in the dynamics.
      if (std::abs(x) > 1e30 && std::string_view(node_.name()) != "limit") {
        refuse(quote(name, value), " must be finite and at most 1e30 in size");
      }
    }
    if (!take_word(rest).empty()) malformed();
    return result;
  }

  const XmlFile* file_;
  pugi::xml_node owner_;
  pugi::xml_node node_;
  std::string_view owner_name_;
};

}  // namespace linkwork::detail
