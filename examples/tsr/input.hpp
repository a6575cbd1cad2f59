// Poses and joints as the operator writes them.
#pragma once

#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

#include "store_pose.hpp"

namespace tsr {

/// Six numbers with commas between them. `source` names the text in the error. A "nan" is let
/// through, for the controller to stop on.
inline Readout parse_readout(const std::string& text, const std::string& source) {
  Readout numbers{};
  const char* next = text.c_str();
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    char* end = nullptr;
    numbers[i] = std::strtod(next, &end);
    const bool found = end != next;
    while (*end == ' ' || *end == '\t' || *end == '\r') ++end;
    if (!found || *end != (i + 1 < numbers.size() ? ',' : '\0')) {
      throw std::invalid_argument(std::string(source)
                                      .append(" takes six numbers with commas between them, not '")
                                      .append(text)
                                      .append("'"));
    }
    next = end + 1;
  }
  return numbers;
}

/// One pose a line. Blank lines and those that start with # are skipped.
inline std::vector<Readout> read_poses(const std::string& path) {
  std::ifstream file(path);
  std::vector<Readout> poses;
  int number = 0;
  for (std::string line; std::getline(file, line);) {
    ++number;
    const std::size_t first = line.find_first_not_of(" \t\r");
    if (first == std::string::npos || line[first] == '#') continue;
    poses.push_back(parse_readout(line, "line " + std::to_string(number) + " of " + path));
  }
  if (poses.empty()) throw std::invalid_argument("cannot read any pose from " + path);
  return poses;
}

}  // namespace tsr
