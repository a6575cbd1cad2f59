// Has callgrind count the instructions of each per-cycle call. .ci/instructions runs it.
#include <valgrind/callgrind.h>

#include <linkwork/linkwork.hpp>
#include <string>

#include "robots/panda.hpp"
#include "robots/ur5.hpp"
#include "tsr/rig.hpp"

namespace {

namespace lw = linkwork;

/// Out of line, so that the count covers the whole call.
[[gnu::noinline]] void run(const auto& call) {
  const auto& result = call();
  asm volatile("" : : "r"(&result) : "memory");
}

void count(const std::string& name, const auto& call) {
  run(call);  // The first call also binds the C library's functions.
  CALLGRIND_ZERO_STATS;
  run(call);
  CALLGRIND_DUMP_STATS_AT(name.c_str());
}

void count_dynamics(const std::string& form, const auto& panda) {
  using States = Eigen::Matrix<double, 7, 64>;
  const States states =
      Eigen::VectorXd::LinSpaced(States::SizeAtCompileTime, -1, 1).reshaped(7, 64);
  const Eigen::Vector<double, 7> q = states.col(0), v = states.col(9), a = states.col(50);
  const lw::Frame tool = panda.frame("tool");
  States results;

  count("pose/" + form, [&] { return lw::pose(panda, q, tool); });
  count("jacobian/" + form, [&] { return lw::jacobian(panda, q, tool); });
  count("gravity_torque/" + form, [&] { return lw::gravity_torque(panda, q); });
  count("inverse_dynamics/" + form, [&] { return lw::inverse_dynamics(panda, q, v, a); });
  count("mass_matrix/" + form, [&] { return lw::mass_matrix(panda, q); });
  count("coriolis_matrix/" + form, [&] { return lw::coriolis_matrix(panda, q, v); });
  count("forward_dynamics/" + form, [&] { return lw::forward_dynamics(panda, q, v, a); });
  count("inverse_dynamics_derivatives/" + form,
        [&] { return lw::inverse_dynamics_derivatives(panda, q, v, a); });
  count("inverse_dynamics_batch/" + form, [&] {
    lw::inverse_dynamics_batch(panda, states, states, states, results);
    return results.data();
  });
}

}  // namespace

int main() {
  count_dynamics("Model", lw::Model<>(robots::panda));
  count_dynamics("Static", lw::Static<robots::panda>{});

  const Eigen::Vector<double, 6> q(0.02, -0.05, 0.04, -0.03, 0.06, 0.3);
  const lw::Model<> ur5 = robots::ur5;
  const lw::ClosedFormIk solver(ur5, ur5.frame("tool"));
  const lw::Isometry<> target = lw::pose(ur5, 20 * q, ur5.frame("tool"));
  count("closed_form_ik", [&] { return solver.solve(target); });

  const lw::Monitor monitor(tsr::rig, tsr::tunnel());
  const Eigen::Vector<double, 6> next = 1.001 * q;
  count("monitor_check", [&] { return monitor.check(q); });
  count("monitor_certify", [&] { return monitor.certify(q, next); });
}
