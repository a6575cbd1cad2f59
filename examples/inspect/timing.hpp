// This machine's time per call, for the model as load_urdf gives it.
#pragma once

#include <chrono>
#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/dynamics/mass_matrix.hpp>
#include <linkwork/kinematics/jacobian.hpp>
#include <linkwork/kinematics/pose.hpp>

#include "robot.hpp"
#include "text.hpp"

namespace inspect {

/// The compiler must take it that the value, and all other memory, is read and changed here.
inline void keep(const auto& value) { asm volatile("" : : "r"(&value) : "memory"); }

/// The median over rounds, each of which calls `call` once for every posture.
inline std::string timed(const char* name, const std::vector<Eigen::VectorXd>& postures,
                         const auto& call) {
  using Clock = std::chrono::steady_clock;
  const auto end = Clock::now() + std::chrono::milliseconds(20);
  std::vector<double> rounds;
  while (rounds.size() < 3 || Clock::now() < end) {
    const auto start = Clock::now();
    for (const Eigen::VectorXd& q : postures) keep(call(q));
    rounds.push_back(std::chrono::duration<double, std::nano>(Clock::now() - start).count());
  }
  std::ranges::sort(rounds);
  const double each = rounds[rounds.size() / 2] / static_cast<double>(postures.size());
  return table_line({std::to_string(std::llround(each))}, name);
}

/// A small, smooth motion about a posture.
inline std::vector<Eigen::VectorXd> postures_near(const Eigen::VectorXd& centre) {
  std::vector<Eigen::VectorXd> postures(64, centre);
  double phase = 0;
  for (Eigen::VectorXd& q : postures) {
    phase += 0.1;
    for (int i = 0; i < q.size(); ++i) q[i] += 0.1 * std::sin(phase + i);
  }
  return postures;
}

inline void print_times(const Robot& robot, const Eigen::VectorXd& posture, lw::Frame tool) {
  const std::string title = "Time per call on this machine [ns]";
  const auto postures = postures_near(posture);
  if (robot.joint_count() > lw::Model<>::max_joints) {
    const std::string joints = std::to_string(robot.joint_count());
    print_section(title, {timed("gravity_torque", postures,
                                [&](const auto& q) { return lw::gravity_torque(robot, q); }),
                          "The other calls are timed only for robots that fit a Model<>. This one "
                          "needs load_urdf<" +
                              joints + ">."});
    return;
  }

  const lw::Model<> model(robot);
  const Eigen::VectorXd &v = postures.front(), &a = postures.back();
  Lines lines;
  const auto add = [&](const char* name, const auto& call) {
    lines.push_back(timed(name, postures, call));
  };
  add("pose", [&](const auto& q) { return lw::pose(model, q, tool); });
  add("jacobian", [&](const auto& q) { return lw::jacobian(model, q, tool); });
  add("gravity_torque", [&](const auto& q) { return lw::gravity_torque(model, q); });
  add("inverse_dynamics", [&](const auto& q) { return lw::inverse_dynamics(model, q, v, a); });
  add("mass_matrix", [&](const auto& q) { return lw::mass_matrix(model, q); });
  print_section(title, lines);
}

}  // namespace inspect
