// Registers a call with Google Benchmark for every robot, as "call/robot/form".
#pragma once

#include <benchmark/benchmark.h>

#include <linkwork/linkwork.hpp>
#include <string>

#include "state.hpp"
#include "subjects.hpp"

namespace bench {

/// Each Static is compiled separately, so only the main calls ask for them.
enum class Forms { model, model_and_static };

/// Keeps a result alive where it lies. benchmark::DoNotOptimize may copy its argument.
inline void keep_alive(const void* result) { asm volatile("" : : "r"(result) : "memory"); }

/// Times `call(state)` round and round the trajectory.
template <class Subject, class Call>
void time_states(benchmark::State& timer, const Subject& robot, Call call) {
  const Trajectory path = smooth_trajectory(robot.model.dof());
  int index = 0;
  for ([[maybe_unused]] const auto iteration : timer) {
    const auto& result = call(State<Subject::size>(path, index));
    keep_alive(&result);
    if (++index == state_count) index = 0;
  }
}

/// Times `call(batch)` on the whole trajectory, and reports the time per state.
template <class Subject, class Call>
void time_batch(benchmark::State& timer, const Subject& robot, Call call) {
  Batch<Subject::size> batch(smooth_trajectory(robot.model.dof()));
  while (timer.KeepRunningBatch(state_count)) {
    call(batch);
    keep_alive(batch.result.data());
  }
}

/// Registers `run(timer, robot)`, which does its own set-up and then calls one of the above.
template <Forms forms = Forms::model, class Run>
void add_run(const std::string& name, Run run) {
  const auto add = [&](auto subject) {
    const std::string label = name + "/" + subject->robot + "/" + subject->form;
    benchmark::RegisterBenchmark(label.c_str(),
                                 [subject, run](benchmark::State& timer) { run(timer, *subject); });
  };
  visit_arms(add);
  if constexpr (forms == Forms::model_and_static) visit_static_arms(add);
  for (const int joints : {6, 30, 60}) visit_chain(joints, add);
}

/// Registers `call(robot, state)`, which returns its result.
template <Forms forms = Forms::model, class Call>
void add_call(const std::string& name, Call call) {
  add_run<forms>(name, [call](benchmark::State& timer, const auto& robot) {
    time_states(timer, robot, [&](const auto& state) { return call(robot, state); });
  });
}

/// Registers `call(robot, batch)`, which writes to `batch.result`.
template <Forms forms = Forms::model, class Call>
void add_batch(const std::string& name, Call call) {
  add_run<forms>(name, [call](benchmark::State& timer, const auto& robot) {
    time_batch(timer, robot, [&](auto& batch) { call(robot, batch); });
  });
}

/// Runs a file's registrations before main.
struct Registration {
  explicit Registration(void (*add_benchmarks)()) { add_benchmarks(); }
};

}  // namespace bench
