// The states that every benchmark cycles through.
#pragma once

#include <cmath>
#include <numbers>
#include <vector>

namespace bench {

inline constexpr int state_count = 256;

/// Each array holds `dof` numbers for the first state, then for the second, and so on.
struct Trajectory {
  int dof = 0;
  std::vector<double> q;
  std::vector<double> v;
  std::vector<double> a;
  std::vector<double> tau;  ///< The input of forward dynamics.
};

/// One period of a sinusoid per joint. It is smooth, also where it wraps around, because random
/// angles would defeat the branch prediction in libm's sine and so slow the peers unfairly.
inline Trajectory smooth_trajectory(int dof) {
  Trajectory path;
  path.dof = dof;
  for (int state = 0; state < state_count; ++state) {
    const double time = 2 * std::numbers::pi * state / state_count;
    for (int joint = 0; joint < dof; ++joint) {
      const double centre = 0.6 * std::cos(2.1 * joint);
      const double frequency = 1 + joint % 2;
      const double phase = frequency * time + 0.9 * joint;
      path.q.push_back(centre + std::sin(phase));
      path.v.push_back(frequency * std::cos(phase));
      path.a.push_back(-frequency * frequency * std::sin(phase));
      path.tau.push_back(5 * std::cos(phase) / (1 + joint));
    }
  }
  return path;
}

}  // namespace bench
