// Sizes the motors of a delta robot for a pick and place. The move is written as a table and as an
// animation. Try --help.
#include <iostream>
#include <linkwork/dynamics/closed_loops.hpp>
#include <linkwork/io/view.hpp>

#include "robot.hpp"
#include "support/csv.hpp"
#include "support/options.hpp"
#include "support/output.hpp"

namespace {

namespace lw = linkwork;
using Eigen::Vector3d, Eigen::VectorXd;

constexpr int samples = 200;
constexpr double rotor = 3e-5;  // a motor's inertia, with its gear's [kg m^2]

/// The platform's position, velocity and acceleration in the columns, at a share s of the move. It
/// lifts by 50 mm and crosses 300 mm, and starts and ends with no speed or acceleration.
Eigen::Matrix3d pick_and_place(double s, double duration) {
  const double w = 2 * std::numbers::pi, u = s * (1 - s);
  const Eigen::RowVector3d across(s - std::sin(w * s) / w - 0.5, 1 - std::cos(w * s),
                                  w * std::sin(w * s));
  const Eigen::RowVector3d lift(u * u * u, 3 * u * u * (1 - 2 * s), 6 * u * (1 - 5 * u));
  Eigen::Matrix3d path = Vector3d(0.3, 0, 0) * across + Vector3d(0, 0, 64 * 0.05) * lift;
  path.col(0) += Vector3d(0, 0.1, -0.7);
  return path * Vector3d(1, 1 / duration, 1 / (duration * duration)).asDiagonal();
}

void run(double payload, double duration, double ratio, example::Output& output) {
  const delta::Robot robot;
  lw::Builder builder(robot.model);
  builder.add_body(builder.frame("platform"), {payload});
  for (const int k : robot.motors)
    builder.set_rotor_inertia(robot.model.coordinate_name(k), rotor * ratio * ratio);
  const lw::Model<> laden = builder.build();
  const lw::Monitor monitor(laden, robot.scene);
  lw::Animation animation(laden, robot.scene, 0.04);

  example::Csv table(
      {"time [s]", "x [m]", "z [m]", "motor 1 [N m]", "motor 2 [N m]", "motor 3 [N m]"});
  Eigen::Array3d peak = Vector3d::Zero(), squares = peak, speed = peak;
  double rod_force = 0;
  VectorXd q = robot.rough, v = VectorXd::Zero(laden.dof()), a = v;
  for (int i = 0; i <= samples; ++i) {
    const Eigen::Matrix3d path = pick_and_place(1.0 * i / samples, duration);
    q.head<3>() = path.col(0);
    v.head<3>() = path.col(1);
    a.head<3>() = path.col(2);
    q = lw::close_loops(laden, q, robot.loops, delta::Robot::platform).value();
    const auto motion =
        lw::follow_constraints(laden, q, v, a, robot.loops, delta::Robot::platform).value();
    const auto driven =
        lw::driven_torques(laden, q, motion.v, motion.a, robot.loops, robot.motors).value();

    const Eigen::Array3d torque = driven.tau(robot.motors) / ratio;
    peak = peak.max(torque.abs());
    squares += torque.square();
    speed = speed.max(ratio * motion.v(robot.motors).array().abs());
    rod_force = std::max(rod_force, driven.wrenches.colwise().norm().maxCoeff());
    table.row({duration * i / samples, q[0], q[2], torque[0], torque[1], torque[2]});
    if (i % 4 == 0) animation.add(monitor, q);
  }

  std::printf("Motor  Peak torque, N m  RMS torque, N m  Top speed, rpm\n");
  for (int k = 0; k < 3; ++k) {
    std::printf("%5d %17.2f %16.2f %15.0f\n", k + 1, peak[k], std::sqrt(squares[k] / (samples + 1)),
                speed[k] * 30 / std::numbers::pi);
  }
  std::printf("These are at the motor, without losses. A ball joint carries up to %.0f N.\n",
              rod_force);
  output.write("delta.csv", table.text());
  animation.write(output.add("delta.glb"));
}

}  // namespace

int main(int argc, char** argv) try {
  double payload = 1, duration = 0.25, ratio = 25;
  std::string folder = "delta_output";
  example::Options options(
      "Usage: delta [options]\n\n"
      "Sizes the motors of a delta robot for a pick and place of 300 mm.");
  options.number("--payload", "KG", "The mass of the part.", payload, 0, 100);
  options.number("--duration", "SECONDS", "How long the move takes.", duration, 0.01, 100);
  options.number("--ratio", "RATIO", "The gears' reduction.", ratio, 1, 1000);
  options.text("--output", "FOLDER", "Where the files go.", folder);
  if (!options.parse(argc, argv)) return EXIT_SUCCESS;

  example::Output output(folder);
  run(payload, duration, ratio, output);
  output.report();
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  std::cerr << "delta: " << error.what() << '\n';
  return EXIT_FAILURE;
}
