// Pinocchio's inverse dynamics as the straight-line code that programs/generate_rnea.py writes.
#include "../comparison/sweep.hpp"
#include "rnea.hpp"

namespace bench {
namespace {

template <int N, auto rnea>
void enter(Contest& contest, const char* robot) {
  const auto step = [](const State<N>& s, Sink& sink) {
    Eigen::Matrix<double, N, 1> tau;
    const double* inputs[] = {s.q.data(), s.v.data(), s.a.data()};
    double* output = tau.data();
    rnea(inputs, &output, nullptr, nullptr, 0);
    sink(tau);
  };
  contest.contenders.push_back({.entry = {"inverse dynamics, generated code"},
                                .robot = robot,
                                .library = GENERATED_BY,
                                .form = "rnea",
                                .sweep = sweep_over<N>(contest.robot(robot).path, step)});
}

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  bench::enter<6, rnea_UR5>(contest, "UR5");
  bench::enter<7, rnea_Panda>(contest, "Panda");
}
