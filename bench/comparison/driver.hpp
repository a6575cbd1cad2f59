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
  Samples latency{};     ///< The mean of a loop of dependent calls, for each round.
  Samples warm{};        ///< Single calls, back to back.
  Samples cold{};        ///< Single calls, each after a sleep.
};

/// One call on one robot: every way that a peer has, then every build and form of linkwork.
struct Row {
  Entry entry{};
  std::string robot{};
  const Trajectory* path = nullptr;
  const RobotFile* file = nullptr;  ///< Only for Kind::file.
  std::vector<Runner> runners{};
};

struct Timing {
  int rounds = 0;
  /// What timing a single call that does nothing gives [ns]. It has been taken off every sample.
  double warm_overhead = 0;
  double cold_overhead = 0;
};

/// What the report shows.
struct Layout {
  bool every_compiler = false;  ///< Not only the one that suits linkwork best.
  bool with_times = false;      ///< Beside the ratios of the user's robots.
};

std::vector<Robot> describe_robots();

/// Adds the UR5 and the Panda, from the folder of robots of example-robot-data.
void add_standard_files(Contest& contest, const std::string& folder);

/// Adds ANYmal, Go2 and Talos, from the folder of robots of example-robot-data.
void add_floating_files(Contest& contest, const std::string& folder);

/// Adds the user's robots. A file that linkwork refuses gets only a remark.
void add_users_files(Contest& contest, const std::vector<std::string>& files);

/// Adds a cell for each of these robots whose name matches the regular expression.
void add_cells(Contest& contest, const std::vector<std::string>& files, const std::string& filter);

/// The rows whose "call robot" matches the regular expression.
std::vector<Row> make_rows(const Contest& contest, const std::string& filter);

/// Throws unless all of the row's contenders agree with the first, a rival, on every state.
void check(const Row& row);

/// Whether every build of linkwork and at least one of the peer's ways agree on every state. It
/// adds a remark if any contender does not. The peer's other ways stay in the row, so it loses
/// none.
bool is_confirmed(const Row& row, std::vector<std::string>& remarks);

/// Times all contenders in turn, round after round, and shows its progress.
Timing measure(std::vector<Row>& rows, double seconds, std::ostream& progress);

void report(std::ostream& out, const std::vector<Row>& rows, const Timing& timing,
            const Layout& layout);

/// Prints the tables of the user's robots for one build of linkwork.
void report_files(std::ostream& out, const std::vector<Row>& rows, const std::string& compiler,
                  bool with_times);

void report_remarks(std::ostream& out, const Contest& contest);

/// Checks, times and reports the cells. If linkwork's answers fall short of what it promises, it
/// throws after the report.
void compare_cells(const Contest& contest, double seconds, std::ostream& out,
                   std::ostream& progress);

}  // namespace bench
