// The text of a URDF's attributes: numbers, names and rotations.
#pragma once

#include <bit>
#include <linkwork/io/detail/xml_file.hpp>
#include <linkwork/model/tree_table.hpp>
#include <locale>
#include <sstream>

namespace linkwork::detail {

/// Text from the file in quotes, cut short if it would swamp a message.
inline std::string excerpt(std::string_view value) {
  constexpr std::size_t most = 200;
  return text("\"", value.substr(0, most), value.size() > most ? "...\"" : "\"");
}

/// Such as "<limit>", cut short if it would swamp a message.
inline std::string tag(pugi::xml_node node) {
  return text("<", std::string_view(node.name()).substr(0, 200), ">");
}

inline std::string lower_case(std::string_view word) {
  std::string result(word);
  for (char& letter : result) letter = std::tolower(letter, std::locale::classic());
  return result;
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
inline std::optional<double> read_decimal(std::string_view written) {
  constexpr double infinite = std::numeric_limits<double>::infinity();
  const std::string word = lower_case(written);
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

/// Takes the first word off a text. It is empty at the end.
inline std::string_view take_word(std::string_view& rest) {
  constexpr std::string_view blanks = " \t\r\n";
  rest.remove_prefix(std::min(rest.find_first_not_of(blanks), rest.size()));
  const std::string_view word = rest.substr(0, rest.find_first_of(blanks));
  rest.remove_prefix(word.size());
  return word;
}

/// Whether a text is one or more numbers, all of them zero.
inline bool are_zeros(std::string_view value) {
  std::string_view word = take_word(value);
  if (word.empty()) return false;
  while (!word.empty() && read_decimal(word) == 0.0) word = take_word(value);
  return word.empty();
}

/// Whether a node holds zeros, at any depth, and nothing else but names.
inline bool holds_zeros(pugi::xml_node node) {
  bool any = false;
  const auto has_more = [&any](pugi::xml_node part) {
    for (const pugi::xml_attribute attribute : part.attributes()) {
      if (std::string_view(attribute.name()) == "name") continue;
      if (!are_zeros(attribute.value())) return true;
      any = true;
    }
    if (part.type() == pugi::node_element) return false;
    any = true;
    return !are_zeros(part.value());
  };
  return !has_more(node) && node.find_node(has_more).empty() && any;
}

/// Roll, pitch and yaw of a quaternion of any length, exact to rounding at every pitch (Bernardes
/// and Viollet, 2022).
inline Xyz angles_of_quaternion(double x, double y, double z, double w) {
  const double down = std::hypot(w + y, z - x);
  const double up = std::hypot(w - y, z + x);
  double half_sum = std::atan2(z + x, w - y);
  double half_difference = std::atan2(z - x, w + y);
  // At a pitch of a right angle only one of the two has an effect, so the roll can be zero.
  if (up <= 1e-15 * down) half_sum = half_difference;
  if (down <= 1e-15 * up) half_difference = half_sum;
  return {std::remainder(half_sum - half_difference, deg(360)), 2 * std::atan2(down, up) - deg(90),
          std::remainder(half_sum + half_difference, deg(360))};
}

inline Xyz snap_angles(const Xyz& rpy, double tolerance) {
  const auto snap = [tolerance](double angle) {
    const double right = std::round(angle / deg(90)) * deg(90);
    return std::abs(angle - right) <= tolerance ? right : angle;
  };
  return {snap(rpy.x), snap(rpy.y), snap(rpy.z)};
}

}  // namespace linkwork::detail
