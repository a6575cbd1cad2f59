// Threads share a model, a payload, a solver and a monitor. It is built with ThreadSanitizer.
// With any argument it makes a race of its own, to show that one would be reported.

#include <thread>

#include "workcell.hpp"

int main(int argc, char** /*argv*/) {
  using namespace targets;
  constexpr int steps = 100;
  const Workcell cell = make_workcell();
  std::array<std::vector<Results>, 4> results;
  int unguarded = 0;
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (std::vector<Results>& own : results) {
    threads.emplace_back([&] {
      for (int step = 0; step < steps; ++step) {
        own.push_back(compute(cell, step));
        if (argc > 1) ++unguarded;
      }
    });
  }
  for (std::thread& thread : threads) thread.join();

  // Only now, so that the threads were the first to use anything that might be filled in lazily.
  for (int step = 0; step < steps; ++step) {
    subject = "step " + std::to_string(step);
    const Results alone = compute(cell, step);
    for (const auto& own : results) check_same(own[std::size_t(step)], alone, step, 0);
  }
  return finish();
}
