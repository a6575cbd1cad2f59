// linkwork's batches. One call covers the whole trajectory, so it has no dependent latency.
#include <linkwork/dynamics/batch.hpp>

#include "../entry.hpp"

namespace bench {
namespace {

constexpr auto inverse_dynamics_sweep = []<class Pointer>(const Pointer& robot,
                                                          const Trajectory& path) -> Sweep {
  using States = Batch<Pointer::element_type::size>;
  return [robot, batch = States(path)](const Pass& pass) mutable {
    lw::inverse_dynamics_batch(robot->model, batch.q, batch.v, batch.a, batch.result);
    Sink sink(pass);
    if (!sink.recording()) return sink(batch.result);
    for (const auto& tau : batch.result.colwise()) sink(tau);
  };
};

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  using namespace bench;
  const Entry entry{.call = "batch inverse dynamics, per state",
                    .against = "inverse dynamics",
                    .has_latency = false};
  on_arms(sweep_entrant(contest, entry, inverse_dynamics_sweep));
}
