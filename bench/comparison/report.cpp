// Prints the medians as Markdown tables.
#include <algorithm>
#include <cmath>
#include <iomanip>
#include <map>
#include <ostream>
#include <set>

#include "driver.hpp"

namespace bench {
namespace {

/// Runner::throughput or Runner::latency.
using Measure = std::vector<double> Runner::*;

double median(std::vector<double> samples) {
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

/// linkwork's compilers, the best first, by the geometric mean of all its throughput times.
std::vector<std::string> ranked_compilers(const std::vector<Row>& rows) {
  std::map<std::string, double> cost;
  for (const Row& row : rows) {
    for (const Runner& ours : row.ours) {
      cost[ours.contender->compiler] += std::log(median(ours.throughput));
    }
  }
  std::vector<std::string> compilers;
  compilers.reserve(cost.size());
  for (const auto& entry : cost) compilers.push_back(entry.first);
  std::ranges::sort(compilers, {}, [&](const std::string& name) { return cost.at(name); });
  return compilers;
}

/// Each peer's fastest way to the row's result, by library.
std::map<std::string, const Runner*> fastest_peers(const Row& row, Measure measure) {
  std::map<std::string, const Runner*> fastest;
  for (const Runner& peer : row.peers) {
    const Runner*& best = fastest[peer.contender->library];
    if (best == nullptr || median(peer.*measure) < median(best->*measure)) best = &peer;
  }
  return fastest;
}

void print_cells(std::ostream& out, const Row& row, Measure measure, const std::string& compiler,
                 const std::string& form, double peer_time) {
  for (const Runner& ours : row.ours) {
    if (ours.contender->compiler != compiler || ours.contender->form != form) continue;
    const double time = median(ours.*measure);
    out << ' ' << time << " | **" << peer_time / time << "** |";
    return;
  }
  out << " - | - |";
}

void print_table(std::ostream& out, const std::vector<Row>& rows, Measure measure,
                 const std::string& compiler) {
  out << "| Call | Robot | Peer | Peer, ns | `Model<>`, ns | Ratio | `Static`, ns | Ratio |\n"
      << "|---|---|---|--:|--:|--:|--:|--:|\n";
  for (const Row& row : rows) {
    if ((row.ours.front().*measure).empty()) continue;
    for (const auto& [library, peer] : fastest_peers(row, measure)) {
      const double peer_time = median(peer->*measure);
      out << "| " << row.call << " | " << row.robot << " | " << library << " `"
          << peer->contender->form << "` | " << peer_time << " |";
      print_cells(out, row, measure, compiler, "Model<>", peer_time);
      print_cells(out, row, measure, compiler, "Static", peer_time);
      out << '\n';
    }
  }
}

void print_peers(std::ostream& out, const std::vector<Row>& rows) {
  std::set<std::string> builds;
  for (const Row& row : rows) {
    for (const Runner& peer : row.peers) {
      builds.insert(peer.contender->library + ", built by " + peer.contender->compiler);
    }
  }
  for (const std::string& build : builds) out << "- Peer: " << build << '\n';
}

}  // namespace

void report(std::ostream& out, const std::vector<Row>& rows, int rounds, bool every_compiler) {
  std::vector<std::string> compilers = ranked_compilers(rows);
  if (!every_compiler) compilers.resize(1);

  out << std::fixed << std::setprecision(1);
  print_peers(out, rows);
  out << "- Times are medians of " << rounds << " interleaved rounds over " << state_count
      << " states. A ratio is the peer's time over linkwork's.\n";
  for (const std::string& compiler : compilers) {
    out << "\n### Throughput, linkwork built by " << compiler << "\n\n";
    print_table(out, rows, &Runner::throughput, compiler);
  }
  for (const std::string& compiler : compilers) {
    out << "\n### Dependent latency, linkwork built by " << compiler << "\n\n";
    print_table(out, rows, &Runner::latency, compiler);
  }
}

}  // namespace bench
