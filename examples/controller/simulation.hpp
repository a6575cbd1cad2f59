// A stand-in for the real arm, with springs, friction, brakes and a gripper.
#pragma once

#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/dynamics/mass_matrix.hpp>
#include <linkwork/kinematics/jacobian.hpp>

#include "controller/cell.hpp"

namespace control {

class Simulation final : public Hardware {
 public:
  explicit Simulation(double payload_mass) : payload_mass_(payload_mass) {}

  /// The shoulder's encoder reads NaN in that one cycle.
  void fail_at(long cycle) noexcept { failing_cycle_ = cycle; }

  /// From that cycle on, something pushes the flange with this force in world axes [N].
  void push_at(long cycle, const lw::Vector3<>& force) noexcept {
    pushing_cycle_ = cycle;
    force_ = force;
  }

  const Reading& truth() const noexcept { return state_; }

  Reading read() noexcept override {
    Reading reading = state_;
    if (cycle_ == failing_cycle_) reading.q[six_axis_arm::shoulder] = std::nan("");
    return reading;
  }

  /// Advances by one period.
  void write(const Command& command) noexcept override {
    state_.holding = command.grip;
    const auto laden = carrying(state_.holding ? payload_mass_ : 0);
    const Joints &q = state_.q, &v = state_.v, at_rest = Joints::Zero();
    const auto M = lw::mass_matrix(laden, q);
    const Joints push =
        cycle_ < pushing_cycle_
            ? at_rest
            : Joints(lw::jacobian(arm, q, flange).topRows<3>().transpose() * force_);
    const Joints free_momentum =
        M * v + period * (command.torque + push + lw::spring_torque(arm, q, springs_) -
                          lw::inverse_dynamics(laden, q, v, at_rest));

    // Dry friction takes up to a fixed impulse from each axis, so an axis can stick. Gauss-Seidel
    // finds the velocities that agree with that. A brake holds as much as its motor's peak.
    Joints next = v;
    for (int sweep = 0; sweep < 40; ++sweep) {
      for (int k = 0; k < next.size(); ++k) {
        const double brake = command.brake ? peak_torque(drives_[k]) : 0;
        const double most = period * (drives_[k].friction.coulomb + brake);
        next[k] = 0;
        const double momentum = free_momentum[k] - M.col(k).dot(next);
        next[k] = (momentum - std::clamp(momentum, -most, most)) / M(k, k);
      }
    }
    state_.q += period / 2 * (v + next);
    state_.v = next;
    state_.torque = command.torque;
    ++cycle_;
  }

 private:
  lw::Springs springs_ = arm_springs();
  lw::Drives drives_ = arm_drives();
  double payload_mass_;
  Reading state_;
  long cycle_ = 0;
  long failing_cycle_ = -1, pushing_cycle_ = 0;
  lw::Vector3<> force_ = lw::Vector3<>::Zero();
};

}  // namespace control
