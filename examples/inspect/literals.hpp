// C++ source for text and numbers. It is ASCII, and reads back exactly.
#pragma once

#include <charconv>
#include <linkwork/math/placement.hpp>

#include "text.hpp"

namespace inspect {

/// Question marks are escaped because two of them may start a trigraph.
inline std::string literal(std::string_view text) {
  std::string result = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < 0x20 || byte >= 0x7f) {
      result += octal_escape(letter);
      continue;
    }
    if (letter == '"' || letter == '\\' || letter == '?') result += '\\';
    result += letter;
  }
  return result + '"';
}

/// The shortest digits that give this double.
inline std::string literal(double number) {
  if (std::isinf(number))
    return std::string(number < 0 ? "-" : "") + "std::numeric_limits<double>::infinity()";
  char digits[32];
  const std::string text(digits, std::to_chars(digits, digits + sizeof digits, number).ptr);
  const bool is_integer = text.find_first_of(".e") == std::string::npos;
  const bool fits_int = std::abs(number) < 1e9 && text != "-0";
  return is_integer && !fits_int ? text + ".0" : text;
}

inline std::string literal(const linkwork::Xyz& v) {
  std::string text = "{";
  return text.append(literal(v.x) + ", " + literal(v.y) + ", " + literal(v.z) + "}");
}

/// The name's ASCII letters and digits. With its suffix it is no keyword and is not reserved.
inline std::string namespace_for(std::string_view name) {
  std::string result;
  for (const char letter : name.substr(0, 64)) {
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
      result += letter;
    } else if (letter >= 'A' && letter <= 'Z') {
      result += static_cast<char>(letter - 'A' + 'a');
    } else if (!result.empty() && result.back() != '_') {
      result += '_';
    }
  }
  const char* prefix = result.empty() || result.front() <= '9' ? "robot_" : "";
  return prefix + result + (result.empty() || result.back() == '_' ? "urdf" : "_urdf");
}

/// A designated initialiser that leaves out each field that has its default.
class Fields {
 public:
  Fields& code(const char* name, const std::string& code) {
    text_.append(text_.empty() ? "." : separator_ + ".").append(name).append(" = ").append(code);
    return *this;
  }

  template <class T>
  Fields& add(const char* name, const T& value, const T& by_default = {}) {
    return literal(value) == literal(by_default) ? *this : code(name, literal(value));
  }

  Fields& nest(const char* name, const Fields& inner) {
    return inner.text_.empty() ? *this : code(name, inner.text());
  }

  /// Sets what goes between the fields from here on.
  Fields& separate_by(const char* separator) {
    separator_ = separator;
    return *this;
  }

  [[nodiscard]] std::string text() const { return '{' + text_ + '}'; }

 private:
  std::string separator_ = ", ";
  std::string text_;
};

}  // namespace inspect
