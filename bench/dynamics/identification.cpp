// The time of a fit as its log grows.
#include <benchmark/benchmark.h>

#include <linkwork/identification/identify.hpp>

#include "../support/suite.hpp"

namespace bench {
namespace {

/// A Panda with friction and a spring, whose joints swing at different rates. It is logged at 1
/// kHz.
lw::Recording swinging_log(const lw::Model<>& panda, long seconds) {
  const long count = 1000 * seconds;
  const Eigen::MatrixXd room = Eigen::MatrixXd::Zero(7, count);
  lw::Recording log{Eigen::VectorXd::LinSpaced(count, 0, static_cast<double>(seconds)), room, room,
                    room};
  const Eigen::ArrayXd rate = Eigen::ArrayXd::LinSpaced(7, 0.7, 2.1);
  for (long i = 0; i < count; ++i) {
    const Eigen::VectorXd q = (rate * log.time[i]).sin(), v = rate * (rate * log.time[i]).cos();
    log.q.col(i) = q;
    log.v.col(i) = v;
    log.tau.col(i) = lw::inverse_dynamics(panda, q, v, Eigen::VectorXd(-rate * rate * q.array())) +
                     v + (100 * v).array().tanh().matrix() + Eigen::VectorXd::Random(7) / 2;
    log.tau(1, i) += 12 * q[1];
  }
  return log;
}

void identify_log(benchmark::State& timer) {
  const lw::Model<> panda = robots::panda;
  const std::vector runs{swinging_log(panda, timer.range(0))};
  for ([[maybe_unused]] const auto iteration : timer)
    benchmark::DoNotOptimize(lw::identify(panda, runs));
}

// The argument is the log's length in seconds.
BENCHMARK(identify_log)->Arg(60)->Arg(600)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace bench
