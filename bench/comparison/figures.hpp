// Picks and formats the figures that the tables show.
#pragma once

#include <iomanip>
#include <sstream>

#include "driver.hpp"

namespace bench {

/// Which of a runner's samples.
using Measure = Samples Runner::*;

inline std::string fixed(double number, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << number;
  return text.str();
}

inline std::string nanoseconds(double time) { return fixed(time, time < 100 ? 1 : 0); }

/// The fastest way that the peers of a role have, or null.
inline const Runner* fastest(const Row& row, Role role, Measure measure) {
  const Runner* best = nullptr;
  for (const Runner& runner : row.runners) {
    if (runner.contender->role != role) continue;
    if (best == nullptr || median(runner.*measure) < median(best->*measure)) best = &runner;
  }
  return best;
}

/// linkwork's runner of one form as one compiler built it, or null.
inline const Runner* ours(const Row& row, const std::string& compiler, const std::string& form) {
  for (const Runner& runner : row.runners) {
    const Contender& c = *runner.contender;
    if (c.role == Role::ours && c.compiler == compiler && c.form == form) return &runner;
  }
  return nullptr;
}

}  // namespace bench
