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

/// The calls whose walker depends on the shape of a run-time tree.
void count_tree(const std::string& shape, const lw::Model<>& robot) {
  const Eigen::VectorXd q = Eigen::VectorXd::LinSpaced(robot.dof(), -1, 1), v = 2 * q, a = -q;
  count("gravity_torque/" + shape, [&] { return lw::gravity_torque(robot, q); });
  count("inverse_dynamics/" + shape, [&] { return lw::inverse_dynamics(robot, q, v, a); });
  count("mass_matrix/" + shape, [&] { return lw::mass_matrix(robot, q); });
  count("forward_dynamics/" + shape, [&] { return lw::forward_dynamics(robot, q, v, a); });
  count("inverse_dynamics_derivatives/" + shape,
        [&] { return lw::inverse_dynamics_derivatives(robot, q, v, a); });
}

constexpr lw::Body limb{1, {0.1, 0, 0.05}, {0.01, 0.02, 0.02}};

lw::Model<> panda_with_fingers() {
  lw::Builder robot(robots::panda);
  for (const char* name : {"left", "right"}) {
    robot.add_joint(
        robot.frame("tool"),
        {.name = name, .type = lw::JointType::prismatic, .axis = {0, 1, 0}, .body = limb});
  }
  robot.couple("right", {{"left", -1}});
  return robot.build();
}

lw::Model<> four_legs() {
  lw::Builder robot;
  lw::Frame link;
  for (int i = 0; i < 12; ++i) {
    link = robot.add_joint(i % 3 == 0 ? lw::Builder::base() : link,
                           {.name = std::to_string(i),
                            .placement = lw::rotation_x(i) * lw::translation({0.2, 0, 0}),
                            .body = limb});
  }
  return robot.build();
}

void count_floating(const lw::Floating<lw::Model<>>& robot) {
  const Eigen::VectorXd q = Eigen::VectorXd::LinSpaced(robot.position_count(), -1, 1);
  const Eigen::VectorXd v = q.tail(robot.dof());
  std::vector<lw::Constraint> feet;
  for (const char* link : {"2", "5", "8", "11"}) feet.push_back({robot.frame(link)});
  count("inverse_dynamics/floating", [&] { return lw::inverse_dynamics(robot, q, v, v); });
  count("mass_matrix/floating", [&] { return lw::mass_matrix(robot, q); });
  count("impact/floating", [&] { return lw::impact(robot, q, v, feet); });
}

}  // namespace

int main() {
  count_dynamics("Model", lw::Model<>(robots::panda));
  count_dynamics("Static", lw::Static<robots::panda>{});
  count_tree("hand", panda_with_fingers());
  count_tree("legs", four_legs());
  count_floating(lw::Floating(four_legs()));

  const Eigen::Vector<double, 6> q(0.02, -0.05, 0.04, -0.03, 0.06, 0.3);
  const lw::Model<> ur5 = robots::ur5;
  const lw::ClosedFormIk solver(ur5, ur5.frame("tool"));
  const lw::Isometry<> target = lw::pose(ur5, 20 * q, ur5.frame("tool"));
  count("closed_form_ik", [&] { return solver.solve(target); });

  Eigen::Matrix<double, 6, 60> Y;
  count("jacobian_rate", [&] { return lw::jacobian_rate(ur5, q, q, lw::Frame(6)); });
  count("mass_inverse", [&] { return lw::mass_inverse(ur5, q); });
  count("regressor", [&] {
    lw::regressor(ur5, q, q, q, Y);
    return Y(0, 0);
  });

  const lw::Monitor monitor(tsr::rig, tsr::tunnel());
  const Eigen::Vector<double, 6> next = 1.001 * q;
  count("monitor_check", [&] { return monitor.check(q); });
  count("monitor_certify", [&] { return monitor.certify(q, next); });
}
