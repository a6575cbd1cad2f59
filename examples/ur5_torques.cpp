// Takes a UR5 along a trajectory, and prints each joint's peak torque and the time per call.
#include <chrono>
#include <cstdio>
#include <linkwork/linkwork.hpp>
#include <numbers>
#include <vector>

#include "robots/ur5.hpp"

namespace lw = linkwork;

namespace {

using Joints = Eigen::Vector<double, 6>;

struct State {
  Joints q, v, a;
};

/// Every joint swings about a working posture once in two seconds, sampled at 1 kHz.
std::vector<State> swing() {
  const Joints middle{0, lw::deg(-60), lw::deg(60), lw::deg(-90), lw::deg(-90), 0};
  const Joints amplitude = lw::deg(1) * Joints{55, 30, 40, 45, 45, 55};
  const double frequency = std::numbers::pi;  // [rad/s]
  std::vector<State> states;
  for (int tick = 0; tick < 2000; ++tick) {
    const double phase = frequency * tick / 1000;
    states.push_back({middle + amplitude * std::sin(phase), amplitude * frequency * std::cos(phase),
                      -amplitude * frequency * frequency * std::sin(phase)});
  }
  return states;
}

struct Run {
  Joints peak = Joints::Zero();  // [N m]
  double nanoseconds = 0;        // per call
};

template <lw::AnyModel M>
Run follow(const M& model, const std::vector<State>& states) {
  constexpr int laps = 100;
  Run run;
  const auto start = std::chrono::steady_clock::now();
  for (int lap = 0; lap < laps; ++lap) {
    for (const auto& [q, v, a] : states) {
      const auto tau = lw::inverse_dynamics(model, q, v, a);
      for (int i = 0; i < 6; ++i) run.peak[i] = std::max(run.peak[i], std::abs(tau[i]));
    }
  }
  const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
  run.nanoseconds = time.count() / static_cast<double>(laps * states.size());
  return run;
}

}  // namespace

int main() {
  const std::vector<State> states = swing();
  const Run run_time = follow(lw::Model<>(robots::ur5), states);
  const Run folded = follow(lw::Static<robots::ur5>{}, states);

  std::printf("UR5, %zu states of a two-second swing\n\n", states.size());
  std::printf("%-22s %9s %9s\n", "", "Model<>", "Static");
  for (int i = 0; i < 6; ++i) {
    std::printf("joint%d peak [N m]      %9.3f %9.3f\n", i + 1, run_time.peak[i], folded.peak[i]);
  }
  std::printf("time per call [ns]     %9.0f %9.0f\n", run_time.nanoseconds, folded.nanoseconds);
  return run_time.peak.isApprox(folded.peak, 1e-12) ? 0 : 1;
}
