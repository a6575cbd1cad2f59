// Times the contenders in short interleaved rounds, so that a noisy machine slows them all alike
// and an interruption spoils only a few samples.
#include <chrono>
#include <ostream>
#include <thread>

#include "driver.hpp"

namespace bench {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Nanoseconds = std::chrono::duration<double, std::nano>;

constexpr auto loop_length = 100us;
constexpr int fewest_rounds = 5;

// Single calls of each contender in each round. A far percentile needs more than a median.
constexpr int warm_calls = 4 * state_count;
constexpr int sleeps_for_median = 16;
constexpr int sleeps_for_tail = 64;

/// The mean of a loop, after one sweep to warm the caches and the branch predictor.
double time_loop(const Sweep& sweep, Mode mode) {
  sweep({mode});
  const auto start = Clock::now();
  Nanoseconds elapsed{};
  int calls = 0;
  while (elapsed < loop_length) {
    sweep({mode});
    calls += state_count;
    elapsed = Clock::now() - start;
  }
  return elapsed.count() / calls;
}

/// Times single calls, each after a pause, going on along the trajectory. An untimed call comes
/// first, so that a contender meets the caches as its own last call and the pause left them.
void time_calls(const Sweep& sweep, int count, Clock::duration pause, Samples& samples) {
  const auto pass_of = [](std::size_t call) {
    const auto state = static_cast<int>(call % state_count);
    return Pass{.first = state, .end = state + 1};
  };
  sweep(pass_of(samples.size() + state_count - 1));
  for (int i = 0; i < count; ++i) {
    const Pass pass = pass_of(samples.size());
    std::this_thread::sleep_for(pause);
    Clock::now();  // Brings the clock's own code and data back after a sleep.
    const auto start = Clock::now();
    sweep(pass);
    const Nanoseconds elapsed = Clock::now() - start;
    samples.push_back(elapsed.count());
  }
}

void run_round(Runner& runner, const Entry& entry) {
  const Sweep& sweep = runner.contender->sweep;
  if (entry.kind == Kind::cold) return time_calls(sweep, sleeps_for_median, 1ms, runner.cold);
  runner.throughput.push_back(time_loop(sweep, Mode::throughput));
  if (entry.has_latency) runner.latency.push_back(time_loop(sweep, Mode::latency));
  if (entry.kind != Kind::cycle) return;
  time_calls(sweep, warm_calls, 0ms, runner.warm);
  time_calls(sweep, sleeps_for_tail, 1ms, runner.cold);
}

}  // namespace

Timing measure(std::vector<Row>& rows, double seconds, std::ostream& progress) {
  const Sweep nothing = [](const Pass&) {};
  Runner idle;
  const auto start = Clock::now();
  int rounds = 0, tenths = 0;
  while (rounds < fewest_rounds || tenths < 10) {
    for (Row& row : rows) {
      for (Runner& runner : row.runners) run_round(runner, row.entry);
    }
    time_calls(nothing, warm_calls, 0ms, idle.warm);
    time_calls(nothing, sleeps_for_median, 1ms, idle.cold);
    ++rounds;

    const double elapsed = std::chrono::duration<double>(Clock::now() - start).count();
    const auto now = static_cast<int>(std::min(10 * elapsed / seconds, 10.0));
    if (now > tenths) progress << "[" << now << " of 10] Timing, " << rounds << " rounds\n";
    tenths = now;
  }

  const Timing timing{rounds, median(idle.warm), median(idle.cold)};
  for (Row& row : rows) {
    for (Runner& runner : row.runners) {
      for (double& sample : runner.warm) sample -= timing.warm_overhead;
      for (double& sample : runner.cold) sample -= timing.cold_overhead;
    }
  }
  return timing;
}

}  // namespace bench
