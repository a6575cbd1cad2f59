// Times the contenders in short interleaved rounds, so that a noisy machine slows them all alike
// and an interruption spoils only a few samples.
#include <chrono>
#include <ostream>
#include <span>
#include <thread>

#include "driver.hpp"

namespace bench {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Nanoseconds = std::chrono::duration<double, std::nano>;

constexpr auto loop_length = 100us;
constexpr auto warm_up_length = 2ms;  // After a sleep, code takes many sweeps to reach its speed.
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

/// After a sleep, brings back what is not the library's: the clock, the timed loop with no call in
/// it, and the state, which a controller would just have read from its sensors.
void wake_up(const Sweep& sweep, const Trajectory& path, int state) {
  Clock::now();
  sweep({.first = state, .end = state});
  for (const std::vector<double>* part : {&path.q, &path.v, &path.a}) {
    for (const double entry :
         std::span(part->data() + state * path.dof, part->data() + (state + 1) * path.dof)) {
      asm volatile("" : : "r"(entry));
    }
  }
}

/// Times single calls, each after a pause, going on along the trajectory. An untimed call comes
/// first, so that a contender meets the caches as its own last call and the pause left them.
void time_calls(const Sweep& sweep, const Trajectory& path, int count, Clock::duration pause,
                Samples& samples) {
  const auto pass_of = [](std::size_t call) {
    const auto state = static_cast<int>(call % state_count);
    return Pass{.first = state, .end = state + 1};
  };
  sweep(pass_of(samples.size() + state_count - 1));
  for (int i = 0; i < count; ++i) {
    const Pass pass = pass_of(samples.size());
    std::this_thread::sleep_for(pause);
    wake_up(sweep, path, pass.first);
    const auto start = Clock::now();
    sweep(pass);
    const Nanoseconds elapsed = Clock::now() - start;
    samples.push_back(elapsed.count());
  }
}

void run_round(Runner& runner, const Row& row) {
  const Entry& entry = row.entry;
  const Sweep& sweep = runner.contender->sweep;
  if (entry.kind == Kind::cold)
    return time_calls(sweep, *row.path, sleeps_for_median, 1ms, runner.cold);
  for (const auto end = Clock::now() + warm_up_length; Clock::now() < end;) sweep({});
  runner.throughput.push_back(time_loop(sweep, Mode::throughput));
  if (entry.has_latency) runner.latency.push_back(time_loop(sweep, Mode::latency));
  if (entry.kind != Kind::cycle) return;
  time_calls(sweep, *row.path, warm_calls, 0ms, runner.warm);
  time_calls(sweep, *row.path, sleeps_for_tail, 1ms, runner.cold);
}

}  // namespace

Timing measure(std::vector<Row>& rows, double seconds, std::ostream& progress) {
  const Sweep nothing = [](const Pass&) {};
  Runner idle;
  const auto start = Clock::now();
  int rounds = 0, tenths = 0;
  while (rounds < fewest_rounds || tenths < 10) {
    for (Row& row : rows) {
      for (Runner& runner : row.runners) run_round(runner, row);
    }
    time_calls(nothing, *rows.front().path, warm_calls, 0ms, idle.warm);
    time_calls(nothing, *rows.front().path, sleeps_for_median, 1ms, idle.cold);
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
