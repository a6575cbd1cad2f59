// A text as editors save it, and a locale that writes numbers another way.
#pragma once

#include <locale>
#include <string>
#include <vector>

namespace saved_text {

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != text.npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

inline std::string utf8(const std::string& latin1) { return replaced(latin1, "\xe9", "\xc3\xa9"); }

inline std::string utf16(const std::string& latin1, bool big_end) {
  std::string bytes = big_end ? "\xfe\xff" : "\xff\xfe";
  for (const char letter : latin1)
    bytes += big_end ? std::string{'\0', letter} : std::string{letter, '\0'};
  return bytes;
}

/// With each line end: UTF-8 without and with a byte-order mark, UTF-16 both ways, and Latin-1.
inline std::vector<std::string> every_form(const std::string& latin1) {
  std::vector<std::string> forms;
  for (const char* line_end : {"\n", "\r\n", "\r"}) {
    const std::string text = replaced(latin1, "\n", line_end);
    forms.insert(forms.end(),
                 {utf8(text), "\xef\xbb\xbf" + utf8(text), utf16(text, false), utf16(text, true),
                  replaced(text, "?>", " encoding='ISO-8859-1'?>")});
  }
  return forms;
}

struct DecimalComma : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
};

struct CommaLocale {
  std::locale before = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
  ~CommaLocale() { std::locale::global(before); }
};

}  // namespace saved_text
