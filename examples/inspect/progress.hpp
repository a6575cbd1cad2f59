// Tells what takes time, apart from the report.
#pragma once

#include <unistd.h>

#include "text.hpp"

namespace inspect {

/// On a terminal, each step's line replaces the last one, and none is left at the end.
class Progress {
 public:
  Progress() { std::fflush(stdout); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() {
    if (is_terminal_) std::fputs(erase_line, stderr);
  }

  void show(const std::string& step) const {
    std::fprintf(stderr, "%s%s...%s", is_terminal_ ? erase_line : "", printable(step).c_str(),
                 is_terminal_ ? "" : "\n");
  }

  void show(const std::string& step, int done, int total) const {
    show(step + ": " + std::to_string(done) + " of " + std::to_string(total));
  }

 private:
  static constexpr const char* erase_line = "\r\033[K";
  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
};

}  // namespace inspect
