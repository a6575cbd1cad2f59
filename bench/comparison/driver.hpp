// The driver's steps: describe the robots, pair contenders into rows, check, time and report.
#pragma once

#include <algorithm>
#include <cmath>
#include <iosfwd>
#include <string>
#include <vector>

#include "contest.hpp"

namespace bench {

/// Nanoseconds per call.
using Samples = std::vector<double>;

/// The sample that this fraction of the others do not exceed.
inline double quantile(Samples samples, double fraction) {
  std::ranges::sort(samples);
  const double place = std::ceil(fraction * static_cast<double>(samples.size() - 1));
  return samples[static_cast<std::size_t>(place)];
}

inline double median(const Samples& samples) { return quantile(samples, 0.5); }

/// A contender with its times so far.
struct Runner {
  const Contender* contender = nullptr;
  Samples throughput{};  ///< The mean of a loop, for each round.
  Samples latency{};     ///< Likewise, with dependent calls.
  Samples warm{};        ///< Single calls, back to back.
  Samples cold{};        ///< Single calls, each after a sleep.
};

/// One call on one robot: every way that a peer has, then every build and form of linkwork.
struct Row {
  Entry entry{};
  std::string robot{};
  const Trajectory* path = nullptr;
  std::vector<Runner> runners{};
};

struct Timing {
  int rounds = 0;
  /// What timing a single call that does nothing gives [ns]. It has been taken off every sample.
  double warm_overhead = 0;
  double cold_overhead = 0;
};

std::vector<Robot> describe_robots();

/// The rows whose "call robot" matches the regular expression. Throws if there are none.
std::vector<Row> make_rows(const Contest& contest, const std::string& filter);

/// Throws unless all of the row's contenders agree with the first, a rival, on every state.
void check(const Row& row);

/// Times all contenders in turn, round after round, and shows its progress.
Timing measure(std::vector<Row>& rows, double seconds, std::ostream& progress);

void report(std::ostream& out, const std::vector<Row>& rows, const Timing& timing,
            bool every_compiler);

}  // namespace bench
