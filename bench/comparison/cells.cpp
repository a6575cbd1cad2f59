// Holds linkwork's answers in the cells against coal's, then times both and prints the tables.
#include <map>
#include <ostream>

#include "figures.hpp"

namespace bench {
namespace {

constexpr double coal_error = 1e-6;  // [m], where it iterates
constexpr double most_needless_stops = 0.01;

/// How one build's answers differ from coal's on the triangles, over the trials.
struct Agreement {
  int free = 0;
  int needless_stops = 0;
  int missed_stops = 0;
  int too_large = 0;
  Gaps shortfall{};

  Agreement(const Cell& cell, const Cell::Build& build) {
    for (std::size_t trial = 0; trial < cell.trials.size(); ++trial) {
      bool is_free = true, stops = false;
      for (std::size_t group = 0; group < shortfall.size(); ++group) {
        const double truth = std::max(cell.true_gaps[trial][group], 0.0);
        const double gap = std::max(build.gaps[trial][group], 0.0);
        const bool must_stop = truth <= Cell::thresholds[group];
        is_free &= !must_stop;
        stops |= build.stops[trial][group];
        missed_stops += must_stop && !build.stops[trial][group];
        too_large += !cell.pairs[group].empty() && !(gap <= truth + coal_error);
        if (truth <= build.range) shortfall[group] = std::max(shortfall[group], truth - gap);
      }
      free += is_free;
      needless_stops += is_free && stops;
    }
  }

  [[nodiscard]] double needless_share() const { return 1.0 * needless_stops / std::max(free, 1); }

  [[nodiscard]] bool holds() const {
    return missed_stops == 0 && too_large == 0 && needless_share() <= most_needless_stops;
  }
};

/// Throws unless a contender's distances along the path are at most those of coal's first way on
/// the triangles, and equal to those of coal's first way to its own job. All pairs of hulls and the
/// nearest hulls are one job in this.
void check_path(const Row& row) {
  std::map<std::string, Record> firsts;
  for (const Role role : {Role::rival, Role::ours}) {
    for (const Runner& runner : row.runners) {
      const Contender& contender = *runner.contender;
      if (contender.role != role) continue;
      Record found;
      contender.sweep({.mode = Mode::record, .record = &found});
      const std::string& call = contender.entry.call;
      const std::string kind = call == job::all_hulls ? job::hulls : call;
      const Record& same = role == Role::ours ? found : firsts.emplace(kind, found).first->second;
      for (std::size_t state = 0; state < found.size(); ++state) {
        for (std::size_t group = 0; group < found[state].size(); ++group) {
          const double gap = std::clamp(found[state][group], 0.0, 1e9);
          if (gap <= firsts.at(job::triangles)[state][group] + 10 * coal_error &&
              std::abs(gap - std::clamp(same[state][group], 0.0, 1e9)) <= contender.tolerance)
            continue;
          throw std::runtime_error(row.robot + ": " + call + " by " + contender.library + ", " +
                                   contender.form + ", is wrong in state " + std::to_string(state));
        }
      }
    }
  }
}

/// The time of coal's fastest way to a job, or of linkwork's as one compiler built it [us].
double microseconds(const Row& row, const std::string& call, const std::string& compiler) {
  double least = INFINITY;
  for (const Runner& runner : row.runners) {
    const Contender& c = *runner.contender;
    if (c.entry.call == call && (c.role == Role::rival || c.compiler == compiler))
      least = std::min(least, median(runner.throughput) / 1000);
  }
  return least;
}

/// Returns whether all cells agree.
bool print_agreement(std::ostream& out, const std::vector<Cell>& cells, std::size_t build) {
  out << "| Robot | Triangles | Pieces | Load, s | Pairs | Free postures | Of those, stopped "
         "| Missed stops | Distances too large | Shortfall to the furniture, mm | To itself, mm |\n"
         "|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n";
  bool holds = true;
  for (const Cell& cell : cells) {
    std::size_t triangles = 0;
    for (const Cell::Part& part : cell.parts) triangles += part.triangles.size() / 3;
    const Agreement agreement(cell, cell.builds[build]);
    out << "| " << cell.name << " | " << triangles << " | " << cell.builds[build].pieces << " | "
        << fixed(cell.builds[build].load_seconds, 2) << " | "
        << cell.pairs[0].size() + cell.pairs[1].size() << " | " << agreement.free << " | "
        << fixed(100 * agreement.needless_share(), 2) << "% | " << agreement.missed_stops << " | "
        << agreement.too_large << " | " << fixed(1000 * agreement.shortfall[0], 2) << " | "
        << fixed(1000 * agreement.shortfall[1], 2) << " |\n";
    holds &= agreement.holds();
  }
  return holds;
}

void print_times(std::ostream& out, const std::vector<Row>& rows, const std::string& compiler) {
  const std::array others{job::triangles, job::hulls, job::all_hulls, job::certify};
  out << "| Robot | " << job::check << ", us |";
  for (const char* other : others) out << " " << other << ", us | Ratio |";
  out << "\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n";
  std::array<double, others.size()> logarithms{};
  for (const Row& row : rows) {
    const double check_time = microseconds(row, job::check, compiler);
    out << "| " << row.robot << " | " << fixed(check_time, 1) << " |";
    for (std::size_t i = 0; i < others.size(); ++i) {
      const double time = microseconds(row, others[i], compiler);
      out << " " << fixed(time, 1) << " | **" << fixed(time / check_time, 2) << "** |";
      logarithms[i] += std::log(time / check_time) / static_cast<double>(rows.size());
    }
    out << "\n";
  }
  out << "| Geometric mean | |";
  for (const double logarithm : logarithms)
    out << " | **" << fixed(std::exp(logarithm), 2) << "** |";
  out << "\n";
}

}  // namespace

void compare_cells(const Contest& contest, double seconds, std::ostream& out,
                   std::ostream& progress) {
  const std::vector<Cell::Build>& builds = contest.cells.front().builds;
  bool holds = true;
  for (std::size_t build = 0; build < builds.size(); ++build) {
    out << "\n### Meshes against coal's triangles in " << Cell::trial_count
        << " postures, with linkwork built by " << builds[build].compiler << "\n\n";
    holds &= print_agreement(out, contest.cells, build);
  }

  std::vector<Row> rows;
  for (const Cell& cell : contest.cells) {
    Row& row = rows.emplace_back(Row{{.has_latency = false}, cell.name, &cell.path});
    for (const Contender& contender : contest.contenders) {
      if (contender.robot == cell.name) row.runners.push_back({&contender});
    }
    check_path(row);
  }
  const Timing timing = measure(rows, seconds, progress);
  for (const Cell::Build& build : builds) {
    out << "\n### Meshes beside " << contest.contenders.back().library
        << ", with linkwork built by " << build.compiler << "\n\n";
    print_times(out, rows, build.compiler);
  }
  out << "\nTimes are medians of " << timing.rounds
      << " interleaved rounds. A ratio is a time over that of " << job::check << ".\n";
  if (!holds) {
    throw std::runtime_error(
        "a stop is missed, a distance is too large, or more than 1% of the free postures stop");
  }
}

}  // namespace bench
