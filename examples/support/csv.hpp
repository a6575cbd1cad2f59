// Tables as comma-separated text (RFC 4180), with a header row.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

namespace example {

/// A number, to ten digits, or text, quoted where it needs it.
struct Cell {
  Cell(double number) {
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.10g", number);
    text = digits;
  }
  Cell(int number) : Cell(static_cast<double>(number)) {}
  Cell(const char* words) : Cell(std::string(words)) {}
  Cell(const std::string& words) : text(words) {
    if (words.find_first_of(",\"\r\n") == std::string::npos) return;
    text = '"';
    for (const char letter : words) text.append(letter == '"' ? 2 : 1, letter);
    text += '"';
  }

  std::string text;
};

/// Collects rows. Output::write puts text() in a file.
class Csv {
 public:
  explicit Csv(const std::vector<Cell>& header) { row(header); }

  void row(const std::vector<Cell>& cells) {
    const char* separator = "";
    for (const Cell& cell : cells) {
      text_.append(separator).append(cell.text);
      separator = ",";
    }
    text_ += '\n';
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

}  // namespace example
