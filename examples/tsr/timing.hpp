// The paper's timing test, and the cost of a certified step.
#pragma once

#include <chrono>

#include "scenarios.hpp"
#include "support/csv.hpp"
#include "support/output.hpp"

namespace tsr {

/// Includes one reading of the clock.
template <class Call>
double microseconds(const Call& call) {
  const auto start = std::chrono::steady_clock::now();
  [[maybe_unused]] const volatile auto kept = call();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
      .count();
}

/// The mean time to certify a step of a run, over that to check a cycle. Each is the best of
/// several passes, which leaves out interruptions.
inline double certificate_cost(const Controller& run) {
  const auto check_cycles = [&] {
    double sum = 0;
    for (std::size_t k = 1; k < run.log().size(); ++k) {
      const lw::Clearance clearance = run.monitor().check(run.log()[k].q);
      sum += clearance.groups()[parent].distance;
    }
    return sum;
  };
  double checking = HUGE_VAL, certifying = HUGE_VAL;
  for (int pass = 0; pass < 9; ++pass) {
    checking = std::min(checking, microseconds(check_cycles));
    certifying = std::min(certifying, microseconds([&] { return certify_steps(run).certified; }));
  }
  return certifying / checking;
}

inline void show_timing(example::Output& output) {
  constexpr int checks = 1000;
  Scenario plan = scenario(3);
  const Controller run = play(plan);
  std::vector<double> times(checks);
  for (std::size_t k = 0; k < times.size(); ++k)
    times[k] = microseconds([&] { return run.monitor().check(run.log().at(k).q).stop(); });

  example::Csv csv({"microseconds"});
  double mean = 0, variance = 0;
  for (const double time : times) {
    csv.row({time});
    mean += time / checks;
  }
  for (const double time : times) variance += (time - mean) * (time - mean) / (checks - 1);
  output.write("timing.csv", csv.text());
  std::ranges::sort(times);

  constexpr const char* row = "  %-36s %9.2f %9.2f %9.2f %9.2f\n";
  std::printf("Timing: %d checks while moving through scenario 3\n", checks);
  std::printf("  %-36s %9s %9s %9s %9s\n", "[microseconds]", "mean", "95%", "worst", "deviation");
  std::printf(row, "here, with reading the clock", mean, times[checks * 95 / 100 - 1], times.back(),
              std::sqrt(variance));
  std::printf(row, "the paper (LabVIEW, 2.3 GHz Xeon)", 750.0, 860.0, 1400.0, 50.0);
  std::printf("  A certified step costs %.2f checks on average", certificate_cost(run));
  plan.speed = 1 * inch / cycle_time;
  std::printf(", and %.2f in steps of 1 in\n\n", certificate_cost(play(plan)));
}

}  // namespace tsr
