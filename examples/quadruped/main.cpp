// A quadruped is dropped, lands, and keeps its balance under a push. The run is written as a table
// and as an animation. Try --help.
#include <iostream>
#include <linkwork/dynamics/closed_loops.hpp>
#include <linkwork/io/view.hpp>

#include "simulation.hpp"
#include "support/csv.hpp"
#include "support/options.hpp"
#include "support/output.hpp"

namespace {

using namespace quadruped;

/// On all four feet, the trunk is steered like a damped spring and the legs follow. Otherwise each
/// joint holds its standing angle.
VectorXd torques(const Simulation& now, const VectorXd& goal) {
  const VectorXd error = lw::difference(now.robot, now.q, goal);
  if (now.contacts.size() == legs.size()) {
    constexpr double rate = 12;  // [rad/s]
    constexpr std::array trunk{0, 1, 2, 3, 4, 5};
    constexpr std::array joints{6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17};
    const VectorXd wanted = rate * rate * error - 2 * rate * now.v;
    const auto motion =
        lw::follow_constraints(now.robot, now.q, now.v, wanted, now.contacts, trunk).value();
    return lw::driven_torques(now.robot, now.q, motion.v, motion.a, now.contacts, joints)
        .value()
        .tau;
  }
  VectorXd tau = 60 * error - 2 * now.v;
  tau.head(6).setZero();  // No motor acts on the trunk.
  return tau;
}

/// Returns whether the robot stands again, and has never touched the floor but with its feet.
bool run(double height, double force, example::Output& output) {
  const Robot robot = make_robot();
  const lw::Scene scene = make_scene(robot);
  const lw::Monitor monitor(robot, scene);
  lw::Animation animation(robot, scene, 20 * period);
  const VectorXd goal = standing(robot);
  Simulation now{robot, goal, VectorXd::Zero(robot.dof())};
  now.q[2] += height;

  example::Csv table({"time [s]", "height [m]", "sway [m]", "feet down", "support [N]",
                      "friction needed", "largest torque [N m]"});
  std::printf("Time, s  Height, m  Sway, m  Feet down  Support, N  Friction  Torque, N m\n");
  bool is_clear = true;
  for (int cycle = 0; cycle <= 2000; ++cycle) {
    const double time = cycle * period;
    lw::Load<> push(robot.frame("trunk"), VectorXd::Zero(6));
    if (time >= 1 && time < 1.2) push.wrench[1] = force;
    const VectorXd tau = torques(now, goal), before = now.q;
    now.step(tau, push);
    is_clear = is_clear && monitor.certify(before, now.q).clear();

    if (cycle % 20 != 0) continue;
    animation.add(monitor, now.q);
    const auto feet = static_cast<int>(now.contacts.size());
    const double support = feet == 0 ? 0 : now.wrenches.row(2).sum(),
                 torque = tau.cwiseAbs().maxCoeff();
    table.row({time, now.q[2], now.q[1], feet, support, now.friction_needed(), torque});
    if (cycle % 100 == 0) {
      std::printf("%7.1f %10.3f %8.3f %10d %11.1f %9.2f %12.1f\n", time, now.q[2], now.q[1], feet,
                  support, now.friction_needed(), torque);
    }
  }
  output.write("quadruped.csv", table.text());
  animation.write(output.add("quadruped.glb"));
  return is_clear && now.contacts.size() == legs.size() &&
         lw::difference(robot, now.q, goal).head(6).norm() < 1e-3;
}

}  // namespace

int main(int argc, char** argv) try {
  double height = 0.2, force = 25;
  std::string folder = "quadruped_output";
  example::Options options(
      "Usage: quadruped [options]\n\n"
      "Drops a quadruped, and pushes it sideways for 0.2 s once it stands.");
  options.number("--height", "METRES", "How far it falls.", height, 0, 1);
  options.number("--push", "NEWTONS", "How hard it is pushed.", force, 0, 500);
  options.text("--output", "FOLDER", "Where the files go.", folder);
  if (!options.parse(argc, argv)) return EXIT_SUCCESS;

  example::Output output(folder);
  const bool stands = run(height, force, output);
  std::cout << (stands ? "It stands again, and only its feet have touched the floor.\n"
                       : "It has hit the floor or has not recovered.\n");
  output.report();
  return stands ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::bad_optional_access&) {
  std::cerr << "quadruped: its legs cannot give the motion that the controller asks for\n";
  return EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << "quadruped: " << error.what() << '\n';
  return EXIT_FAILURE;
}
