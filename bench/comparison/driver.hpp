// The driver's steps: describe the robots, pair contenders into rows, check, time and report.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "contest.hpp"

namespace bench {

/// A contender with the time per call, in nanoseconds, of each round so far.
struct Runner {
  const Contender* contender = nullptr;
  std::vector<double> throughput{};
  std::vector<double> latency{};
};

/// One call on one robot: every build and form of linkwork, and every way that a peer has.
struct Row {
  std::string call{};
  std::string robot{};
  std::vector<Runner> peers{};
  std::vector<Runner> ours{};
};

std::vector<Robot> describe_robots();

/// The rows whose "call robot" matches the regular expression. Throws if there are none.
std::vector<Row> make_rows(const Contest& contest, const std::string& filter);

/// Throws unless all of the row's contenders agree with its first peer on every state.
void check(const Row& row);

/// Times all contenders in turn, round after round, and returns the number of rounds.
int measure(std::vector<Row>& rows, double seconds);

void report(std::ostream& out, const std::vector<Row>& rows, int rounds, bool every_compiler);

}  // namespace bench
