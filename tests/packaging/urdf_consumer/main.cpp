// Prints the torques that hold a URDF's robot still at zero.
#include <iostream>
#include <linkwork/io/urdf.hpp>
#include <linkwork/linkwork.hpp>

int main(int argc, char** argv) try {
  const auto robot = linkwork::load_urdf(argc > 1 ? argv[1] : "robot.urdf");
  const auto tau = linkwork::gravity_torque(robot, Eigen::VectorXd::Zero(robot.dof()));
  for (int i = 0; i < robot.dof(); ++i)
    std::cout << robot.coordinate_name(i) << ": " << tau[i] << '\n';
} catch (const linkwork::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
