// Times the contenders in short interleaved rounds, so that a noisy machine slows them all alike
// and an interruption spoils only a few samples.
#include <chrono>

#include "driver.hpp"

namespace bench {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto sample_length = std::chrono::microseconds(100);
constexpr int fewest_rounds = 5;

/// Nanoseconds per call, after one sweep to warm the caches and the branch predictor.
double sample(const Contender& contender, Mode mode) {
  std::vector<double> unused;
  contender.sweep(mode, unused);

  const auto start = Clock::now();
  std::chrono::duration<double, std::nano> elapsed{};
  int calls = 0;
  while (elapsed < sample_length) {
    contender.sweep(mode, unused);
    calls += state_count;
    elapsed = Clock::now() - start;
  }
  return elapsed.count() / calls;
}

void run_round(Row& row) {
  const bool has_latency = row.ours.front().contender->has_latency;
  for (auto* side : {&row.peers, &row.ours}) {
    for (Runner& runner : *side) {
      runner.throughput.push_back(sample(*runner.contender, Mode::throughput));
      if (has_latency) runner.latency.push_back(sample(*runner.contender, Mode::latency));
    }
  }
}

}  // namespace

int measure(std::vector<Row>& rows, double seconds) {
  const auto end = Clock::now() + std::chrono::duration<double>(seconds);
  int rounds = 0;
  for (; rounds < fewest_rounds || Clock::now() < end; ++rounds) {
    for (Row& row : rows) run_round(row);
  }
  return rounds;
}

}  // namespace bench
