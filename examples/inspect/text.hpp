// Text for a terminal: a file's names cannot move the cursor, and long lists are cut short.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace inspect {

/// Three digits, so that a digit after it does not join it.
inline std::string octal_escape(char byte) {
  char escape[8];
  std::snprintf(escape, sizeof escape, "\\%03o", static_cast<unsigned char>(byte));
  return escape;
}

/// How many bytes of UTF-8 at the start make a character that controls, breaks or reverses a line.
inline std::size_t control_bytes(std::string_view text) {
  const auto within = [text](std::string_view first, std::string_view last) {
    const std::string_view start = text.substr(0, first.size());
    return start >= first && start <= last;
  };
  if (static_cast<unsigned char>(text[0]) < 0x20 || text[0] == 0x7f) return 1;
  if (within("\xc2\x80", "\xc2\x9f")) return 2;
  if (within("\xe2\x80\xa8", "\xe2\x80\xaf") || within("\xe2\x81\xa0", "\xe2\x81\xaf")) return 3;
  return 0;
}

/// The text with such characters as octal escapes.
inline std::string printable(std::string_view text) {
  std::string result;
  for (std::size_t i = 0, plain_from = 0; i < text.size(); ++i) {
    plain_from = std::max(plain_from, i + control_bytes(text.substr(i)));
    result += i < plain_from ? octal_escape(text[i]) : std::string(1, text[i]);
  }
  return result;
}

/// Six digits, or a dash for a limit that is not set.
inline std::string shown(double number) {
  if (std::isinf(number)) return "-";
  char digits[32];
  std::snprintf(digits, sizeof digits, "%g", number + 0.0);
  return digits;
}

using Lines = std::vector<std::string>;

/// Unless `all`, a long list loses its middle.
inline void print_section(const std::string& title, const Lines& lines, bool all = true) {
  constexpr std::size_t head = 80, tail = 10;
  std::printf("\n%s%s\n", printable(title).c_str(), lines.empty() ? ": none" : "");
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i == head && !all && lines.size() > head + 2 * tail) {
      i = lines.size() - tail;
      std::printf("  ... %zu more lines; --all prints them\n", i - head);
    }
    std::printf("  %s\n", printable(lines[i]).c_str());
  }
}

/// A line of a table: cells of one width, then a name, which may have any length.
inline std::string table_line(const Lines& cells, std::string_view name) {
  constexpr std::size_t width = 12;
  std::string line;
  for (const std::string& cell : cells)
    line.append(width - std::min(width, cell.size()), ' ').append(cell).append(" ");
  return line.append(" ").append(name);
}

}  // namespace inspect
