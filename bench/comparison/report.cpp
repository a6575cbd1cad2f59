// Prints the times as Markdown.
#include <cmath>
#include <map>
#include <ostream>
#include <set>
#include <utility>

#include "figures.hpp"

namespace bench {
namespace {

/// The samples that a row's main figure comes from.
Measure measure_of(const Row& row) {
  return row.entry.kind == Kind::cold ? &Runner::cold : &Runner::throughput;
}

/// linkwork's compilers, the best first, by the geometric mean of all its times.
std::vector<std::string> ranked_compilers(const std::vector<Row>& rows) {
  std::map<std::string, double> cost;
  for (const Row& row : rows) {
    for (const Runner& runner : row.runners) {
      if (runner.contender->role != Role::ours) continue;
      cost[runner.contender->compiler] += std::log(median(runner.*measure_of(row)));
    }
  }
  std::vector<std::string> compilers;
  compilers.reserve(cost.size());
  for (const auto& entry : cost) compilers.push_back(entry.first);
  std::ranges::sort(compilers, {}, [&](const std::string& name) { return cost.at(name); });
  return compilers;
}

/// The tables for one build of linkwork.
class Tables {
 public:
  Tables(std::ostream& out, const std::vector<Row>& rows, std::string compiler)
      : out_(out), rows_(rows), compiler_(std::move(compiler)) {}

  void print_calls() {
    begin("Calls",
          "| Call | Robot | Pinocchio, ns | KDL, ns | `Model<>`, ns | Ratio | `Static`, ns | Ratio "
          "| Latency ratio |\n|---|---|--:|--:|--:|--:|--:|--:|--:|\n");
    for (const Row& row : rows_) {
      if (row.entry.kind != Kind::call) continue;
      start_line(row);
      cell(time_of(row, fastest(row, Role::rival, measure_of(row))));
      cell(time_of(row, fastest(row, Role::bystander, measure_of(row))));
      finish_line(row);
    }
  }

  void print_others() {
    begin("Other comparisons",
          "| Call | Robot | Against | Its ns | `Model<>`, ns | Ratio | `Static`, ns | Ratio "
          "| Latency ratio |\n|---|---|---|--:|--:|--:|--:|--:|--:|\n");
    for (const Row& row : rows_) {
      if (row.entry.kind == Kind::call || row.entry.kind == Kind::file) continue;
      const Runner* rival = fastest(row, Role::rival, measure_of(row));
      start_line(row);
      cell(rival->contender->library + ": " + rival->contender->form);
      cell(time_of(row, rival));
      finish_line(row);
    }
  }

  void print_cycles() {
    begin("One whole cycle",
          "| Robot | Caches | Library | Cycles | Median, ns | 99.9%, ns | Worst, ns "
          "| Ratio of medians |\n|---|---|---|--:|--:|--:|--:|--:|\n");
    for (const Row& row : rows_) {
      if (row.entry.kind != Kind::cycle) continue;
      print_spread(row, "warm", &Runner::warm);
      print_spread(row, "after a 1 ms sleep", &Runner::cold);
    }
  }

 private:
  /// The heading is held back until the table has a line.
  void begin(const std::string& title, const std::string& header) {
    heading_ = "\n### " + title + ", with linkwork built by " + compiler_ + "\n\n" + header;
  }

  void cell(const std::string& text) { out_ << ' ' << text << " |"; }

  void start_line(const std::string& first, const std::string& second) {
    out_ << std::exchange(heading_, "") << '|';
    cell(first);
    cell(second);
  }
  void start_line(const Row& row) { start_line(row.entry.call, row.robot); }

  /// linkwork's times and ratios in both forms, then the ratios of dependent latency.
  void finish_line(const Row& row) {
    std::string latency;
    for (const char* form : {"Model<>", "Static"}) {
      const Runner* runner = ours(row, compiler_, form);
      cell(time_of(row, runner));
      cell(runner == nullptr ? "-" : "**" + ratio(row, *runner, measure_of(row)) + "**");
      if (runner == nullptr || runner->latency.empty()) continue;
      latency += (latency.empty() ? "" : " / ") + ratio(row, *runner, &Runner::latency);
    }
    cell(latency.empty() ? "-" : latency);
    out_ << '\n';
  }

  void print_spread(const Row& row, const char* caches, Measure measure) {
    for (const Runner* runner : {fastest(row, Role::rival, measure),
                                 ours(row, compiler_, "Model<>"), ours(row, compiler_, "Static")}) {
      if (runner == nullptr) continue;
      const Contender& contender = *runner->contender;
      const bool is_ours = contender.role == Role::ours;
      start_line(row.robot, caches);
      cell(contender.library + (is_ours ? " `" + contender.form + "`" : ""));
      cell(std::to_string((runner->*measure).size()));
      for (const double part : {0.5, 0.999, 1.0}) cell(fixed(quantile(runner->*measure, part), 0));
      cell(is_ours ? "**" + ratio(row, *runner, measure) + "**" : "-");
      out_ << '\n';
    }
  }

  static std::string time_of(const Row& row, const Runner* runner) {
    return runner == nullptr ? "-" : nanoseconds(median(runner->*measure_of(row)));
  }

  static std::string ratio(const Row& row, const Runner& runner, Measure measure) {
    return fixed(median(fastest(row, Role::rival, measure)->*measure) / median(runner.*measure), 1);
  }

  std::ostream& out_;
  const std::vector<Row>& rows_;
  std::string compiler_;
  std::string heading_;
};

/// The builds and calls that the peers' figures come from.
void print_peers(std::ostream& out, const std::vector<Row>& rows) {
  std::map<std::string, std::set<std::string>> calls;
  for (const Row& row : rows) {
    for (const Role role : {Role::rival, Role::bystander}) {
      const Runner* runner = fastest(row, role, measure_of(row));
      if (runner == nullptr) continue;
      const Contender& peer = *runner->contender;
      auto& forms = calls[peer.library + ", built by " + peer.compiler];
      if (row.entry.kind == Kind::call || row.entry.kind == Kind::file) forms.insert(peer.form);
    }
  }
  for (const auto& [build, forms] : calls) {
    out << "- " << build;
    const char* separator = ": ";
    for (const std::string& form : forms) out << std::exchange(separator, "; ") << form;
    out << '\n';
  }
}

}  // namespace

void report(std::ostream& out, const std::vector<Row>& rows, const Timing& timing,
            const Layout& layout) {
  std::vector<std::string> compilers = ranked_compilers(rows);
  if (!layout.every_compiler) compilers.resize(1);

  print_peers(out, rows);
  out << "- Times are medians of " << timing.rounds << " interleaved rounds over " << state_count
      << " states. A ratio is the peer's time over linkwork's.\n";
  if (std::ranges::any_of(rows, [](const Row& row) { return row.entry.kind != Kind::file; })) {
    out << "- The latency ratios, `Model<>` / `Static`, are for calls that each wait for the "
           "last.\n"
        << "- Single calls are net of the clock's own cost: " << fixed(timing.warm_overhead, 0)
        << " ns warm, and " << fixed(timing.cold_overhead, 0) << " ns after a sleep.\n";
  }
  for (const std::string& compiler : compilers) {
    Tables tables(out, rows, compiler);
    tables.print_calls();
    tables.print_others();
    tables.print_cycles();
    report_files(out, rows, compiler, layout.with_times);
  }
}

void report_remarks(std::ostream& out, const Contest& contest) {
  if (!contest.remarks.empty()) out << "\n### Remarks\n\n";
  for (std::string reason : contest.remarks) {
    std::ranges::replace(reason, '\n', ' ');
    out << "- " << reason << '\n';
  }
}

}  // namespace bench
