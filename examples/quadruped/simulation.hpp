// The robot on a rigid floor, which holds the feet that touch it and never pulls.
#pragma once

#include <linkwork/dynamics/constrained_dynamics.hpp>
#include <linkwork/kinematics/pose.hpp>

#include "robot.hpp"

namespace quadruped {

inline constexpr double period = 0.001;  // [s]

struct Simulation {
  Robot robot;
  VectorXd q, v;
  std::vector<lw::Constraint> contacts = {};
  lw::ConstraintWrenches<> wrenches = {};  // from the floor, in the last step

  /// Advances by one period, under the joints' torques and a push on the trunk.
  void step(const VectorXd& tau, const lw::Load<>& push) {
    land();
    v += period * lift_off(tau, push);
    q = lw::integrate(robot, q, period * v);
  }

  /// The most friction that a foot needed in the last step, as a coefficient.
  double friction_needed() const {
    double most = 0;
    for (const auto& wrench : wrenches.colwise())
      most = std::max(most, wrench.head(2).norm() / wrench[2]);
    return most;
  }

 private:
  /// A foot that comes down is stopped by an impact. The same call takes out the others' drift.
  void land() {
    for (const std::string& leg : legs) {
      const lw::Frame foot = robot.frame(leg + " foot");
      if (std::ranges::count(contacts, foot, &lw::Constraint::frame) == 0 &&
          lw::pose(robot, q, foot).translation().z() <= foot_radius &&
          lw::velocity(robot, q, v, foot)[2] < 0)
        contacts.push_back({foot});
    }
    v = lw::impact(robot, q, v, contacts).value().v;
  }

  /// Lets go of the foot that the floor pulls hardest, until it pulls none. Returns a.
  VectorXd lift_off(const VectorXd& tau, const lw::Load<>& push) {
    for (;;) {
      const auto motion =
          lw::constrained_dynamics(robot, q, v, tau, contacts, std::array{push}).value();
      wrenches = motion.wrenches;
      Eigen::Index lightest = 0;
      if (contacts.empty() || wrenches.row(2).minCoeff(&lightest) >= 0) return motion.a;
      contacts.erase(contacts.begin() + lightest);
    }
  }
};

}  // namespace quadruped
