// Checks for programs that have neither Catch2 nor exceptions.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace targets {

inline int check_count = 0;
inline int failure_count = 0;
inline std::string subject;  ///< What is being checked, for the messages.

inline bool check(bool passed, const char* claim) {
  ++check_count;
  if (!passed && ++failure_count <= 20) std::printf("FAILED: %s (%s)\n", claim, subject.c_str());
  return passed;
}

/// For what the later checks cannot do without.
inline void require(bool passed, const char* claim) {
  if (!check(passed, claim)) std::exit(1);
}

/// Compares two matrices, relative to the larger of 1 and the largest expected entry.
void check_near(const char* name, const auto& actual, const auto& expected, double tolerance) {
  bool near = actual.rows() == expected.rows() && actual.cols() == expected.cols();
  double size = 1, error = 0;
  for (int i = 0; near && i < expected.rows(); ++i) {
    for (int j = 0; j < expected.cols(); ++j) {
      const double difference = std::abs(actual(i, j) - expected(i, j));
      near = near && !std::isnan(difference);
      error = std::max(error, difference);
      size = std::max<double>(size, std::abs(expected(i, j)));
    }
  }
  if (!check(near && error <= tolerance * size, name) && failure_count <= 20)
    std::printf("  off by %g, where %g is allowed\n", error, tolerance * size);
}

/// Prints the outcome and returns the exit status.
inline int finish() {
  std::printf("%d checks, %d failed\n", check_count, failure_count);
  return check_count > 0 && failure_count == 0 ? 0 : 1;
}

}  // namespace targets
