// One cycle: check the sensors, choose a speed that can still stop clear, and compute the torques.
#pragma once

#include <linkwork/collision/latch.hpp>
#include <linkwork/collision/monitor.hpp>
#include <linkwork/identification/contact_observer.hpp>

#include "controller/impedance.hpp"
#include "controller/move.hpp"

namespace control {

inline constexpr double bandwidth = 50;             // of the critically damped error [rad/s]
inline constexpr double max_tracking_error = 0.01;  // [rad]
inline constexpr double reaction_time = 0.01;       // [s]

class Controller {
 public:
  /// Set-up, which may allocate and throw. The arm must be at rest at `start`.
  Controller(const lw::Scene& scene, std::vector<Waypoint> route, double payload_mass,
             const Joints& start)
      : monitor_(arm, scene),
        route_(std::move(route)),
        payload_mass_(payload_mass),
        move_(start, route_.at(0).q) {}

  /// Set-up. From now on the arm stops when something touches it on its route.
  void stop_on_contact(const lw::ContactObserver& observer) { observer_.emplace(observer); }

  /// Set-up. At the end of its route, the arm will give way to a push like a spring.
  void give_way_at_goal() { X_WT_ = lw::pose(arm, route_.back().q, flange); }

  Command cycle(const Reading& sensed) noexcept {
    if (!sensed.q.allFinite() || !sensed.v.allFinite()) latch_.trip("a sensor is not finite");
    if (latch_.stopped()) return halt();

    const double mass = sensed.holding ? payload_mass_ : 0;
    Joints torque = (finished() && X_WT_ ? give_way(sensed, mass) : follow_route(sensed, mass)) -
                    lw::spring_torque(arm, sensed.q, springs_);
    if (!torque.allFinite()) latch_.trip("a torque is not finite");
    if (latch_.stopped()) return halt();

    for (int k = 0; k < torque.size(); ++k) {
      torque[k] = std::clamp(torque[k], -peak_torque(drives_[k]), peak_torque(drives_[k]));
    }
    return {.torque = torque, .grip = grip_};
  }

  /// For obstacles that move: call set_pose between cycles.
  lw::Monitor<>& monitor() noexcept { return monitor_; }

  const lw::StopLatch& latch() const noexcept { return latch_; }
  bool finished() const noexcept { return reached_ == route_.size(); }

  /// The largest of the coordinates' errors in the last cycle before any stop [rad].
  double tracking_error() const noexcept { return tracking_error_; }

  /// The pair that held the last cycle's speed down, if any.
  lw::WatchedPair slowed_by() const noexcept { return slowed_by_; }

 private:
  /// Computed torque, and the torque that friction takes.
  Joints follow_route(const Reading& sensed, double mass) noexcept {
    if (observer_) {
      observer_->set_payload({flange, six_axis_arm::payload(mass)});
      latch_.observe(observer_->update(period, sensed.q, sensed.v, sensed.torque));
    }
    const Setpoint target = plan();
    const Joints error = target.q - sensed.q;
    tracking_error_ = error.cwiseAbs().maxCoeff();
    if (tracking_error_ > max_tracking_error) latch_.trip("the arm has left its path");

    const Joints a =
        target.a + 2 * bandwidth * (target.v - sensed.v) + bandwidth * bandwidth * error;
    return lw::inverse_dynamics(carrying(mass), sensed.q, sensed.v, a) -
           lw::friction_torque(arm, target.v, drives_);
  }

  /// Contact is wanted here, but the arm still stops before it is pushed into something.
  Joints give_way(const Reading& sensed, double mass) noexcept {
    latch_.observe(monitor_.certify_braking(sensed.q, sensed.v, reaction_time,
                                            Joints::Constant(max_acceleration),
                                            {.max_evaluations = 100}));
    return impedance_torque(carrying(mass), sensed, *X_WT_);
  }

  Setpoint plan() noexcept {
    if (!finished() && move_.arrived()) {
      grip_ = route_[reached_++].grip;
      if (!finished()) move_ = Move(move_.position(), route_[reached_].q);
    }
    // The work limit bounds the cycle's time. A proof that runs out of work only slows the arm.
    const lw::BrakingCertificate braking =
        monitor_.certify_braking(move_.position(), move_.wanted_velocity(), reaction_time,
                                 Joints::Constant(max_acceleration), {.max_evaluations = 100});
    slowed_by_ = braking.pair;
    if (!braking.clear() && braking.pair.moving < 0) latch_.observe(braking);  // invalid input
    return move_.advance(braking.speed_scale);
  }

  /// With no state to trust there is no torque to compute, so the brakes take over.
  Command halt() const noexcept { return {.grip = grip_, .brake = true}; }

  lw::Monitor<> monitor_;
  lw::Springs springs_ = arm_springs();
  lw::Drives drives_ = arm_drives();
  std::vector<Waypoint> route_;
  double payload_mass_;
  Move move_;
  std::optional<lw::ContactObserver> observer_;
  std::optional<lw::Isometry<>> X_WT_;  ///< Where the flange is held, if it is to give way.
  lw::StopLatch latch_;
  lw::WatchedPair slowed_by_;
  std::size_t reached_ = 0;
  double tracking_error_ = 0;
  bool grip_ = false;
};

}  // namespace control
