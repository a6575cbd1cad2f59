// Reads the attributes and children of one URDF element, and refuses what is missing or ambiguous.
#pragma once

#include <bit>
#include <linkwork/io/xml_file.hpp>
#include <linkwork/model/tree_table.hpp>
#include <locale>
#include <sstream>

namespace linkwork::detail {

inline constexpr std::string_view xacro_advice =
    " is unexpanded xacro; expand the file first: xacro robot.urdf.xacro > robot.urdf";

/// Text from the file in quotes, cut short if it would swamp a message.
inline std::string excerpt(std::string_view value) {
  constexpr std::size_t most = 200;
  return text("\"", value.substr(0, most), value.size() > most ? "...\"" : "\"");
}

/// Whether each multi-byte sequence has its continuation bytes, which Latin-1 text would not.
inline bool is_utf8(std::string_view name) {
  int due = 0;
  for (const char letter : name) {
    const int ones = std::countl_one(static_cast<unsigned char>(letter));
    if ((ones == 1) != (due > 0) || ones > 4) return false;
    due = ones == 1 ? due - 1 : std::max(0, ones - 1);
  }
  return due == 0;
}

/// The value of a decimal number, whatever the process's locale. It is infinite for "inf", which
/// streams do not read, and for a number too large for a double.
inline std::optional<double> read_decimal(std::string word) {
  constexpr double infinite = std::numeric_limits<double>::infinity();
  for (char& letter : word) letter = std::tolower(letter, std::locale::classic());
  const std::string_view bare = word.c_str() + (word[0] == '-' || word[0] == '+' ? 1 : 0);
  if (bare == "inf" || bare == "infinity") return word[0] == '-' ? -infinite : infinite;
  if (bare.find_first_not_of("0123456789.e+-") != bare.npos) return {};

  std::istringstream stream(word);
  stream.imbue(std::locale::classic());
  double x = 0;
  stream >> x;
  // A stream that fails stores zero, unless the number was only too large or too small for it.
  if (!stream.eof() || (stream.fail() && x == 0)) return {};
  return stream.fail() && std::abs(x) > 1 ? std::copysign(infinite, x) : x;
}

/// An element of a link or a joint. It may be absent, and then has no attributes or children.
class Element {
 public:
  /// A <link> or a <joint>.
  Element(const XmlFile& file, pugi::xml_node owner) : file_(&file), owner_(owner), node_(owner) {}

  explicit operator bool() const { return !node_.empty(); }
  pugi::xml_node node() const { return node_; }
  Element at(pugi::xml_node descendant) const {
    Element element = *this;
    element.node_ = descendant;
    return element;
  }

  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    Check{kind(), owner_.attribute("name").value()}.refuse(parts...);
  }

  /// Runs one of the model's checks, with this element's line in its message.
  void check(const auto& run) const {
    const std::string where = kind();
    run(Check{where, owner_.attribute("name").value()});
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
  /// would be lost to the defaults.
  Element leaf() const {
    if (const pugi::xml_node inner = node_.first_child()) {
      refuse("<", node_.name(), "> takes its values as attributes, but holds ",
             inner.type() == pugi::node_element ? text("<", inner.name(), ">")
                                                : excerpt(inner.value()));
    }
    return *this;
  }

  /// For elements whose attributes all have defaults, where a misspelt one would go unnoticed.
  Element only(std::initializer_list<std::string_view> known) const {
    for (const pugi::xml_attribute attribute : node_.attributes()) {
      const std::string_view name = attribute.name();
      if (std::ranges::count(known, name) == 0 && name.find(':') == name.npos) {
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

  Xyz triple(const char* name) const {
    const auto [x, y, z] = numbers<3>(name, required(name));
    return {x, y, z};
  }
  Xyz triple(const char* name, const Xyz& otherwise) const {
    return attribute(name) ? triple(name) : otherwise;
  }

  Origin origin() const {
    const Element element = child("origin").only({"xyz", "rpy"});
    return {element.triple("xyz", {}), element.triple("rpy", {})};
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
    constexpr std::string_view blanks = " \t\r\n";
    const auto malformed = [&] {
      refuse(quote(name, value),
             Count == 1 ? " must be one number" : " must be three numbers between spaces",
             value.find(',') == value.npos ? "" : ", with a decimal point and no comma");
    };
    std::array<double, Count> result{};
    std::size_t next = value.find_first_not_of(blanks);
    for (double& x : result) {
      if (next == value.npos) malformed();
      const std::string_view word = value.substr(next, value.find_first_of(blanks, next) - next);
      next = value.find_first_not_of(blanks, next + word.size());
      const std::optional<double> read = read_decimal(std::string(word));
      if (!read) malformed();
      x = *read;
      // Only a limit may be huge or infinite. Anything else would overflow in the dynamics.
      if (std::abs(x) > 1e30 && std::string_view(node_.name()) != "limit") {
        refuse(quote(name, value), " must be finite and at most 1e30 in size");
      }
    }
    if (next != value.npos) malformed();
    return result;
  }

  const XmlFile* file_;
  pugi::xml_node owner_;
  pugi::xml_node node_;
};

}  // namespace linkwork::detail
