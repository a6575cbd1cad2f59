// The robot, its surroundings and its job. Replace these with your own.
#pragma once

#include <linkwork/actuation/springs.hpp>
#include <linkwork/collision/scene.hpp>
#include <linkwork/model/payload.hpp>

#include "controller/hardware.hpp"
#include "six_axis_arm/arm.hpp"

namespace control {

namespace lw = linkwork;
using lw::deg;

inline constexpr auto model =
    six_axis_arm::describe(0, six_axis_arm::Rotors::counted).build<6, 8>();
inline constexpr lw::Static<model> arm;
inline constexpr lw::Frame flange = model.frame("flange");

/// The arm with a payload [kg]. It is cheap enough for every cycle.
inline auto carrying(double mass) noexcept {
  return lw::with_payload(arm, {flange, six_axis_arm::payload(mass)});
}

inline lw::Springs arm_springs() {
  return {arm, six_axis_arm::springs_of(six_axis_arm::stiff_rate)};
}

inline lw::Drives arm_drives() {
  return {arm, {six_axis_arm::servos.begin(), six_axis_arm::servos.end()}};
}

inline double peak_torque(const lw::Drive& drive) { return drive.rated_peak_torque * drive.ratio; }

/// How far the planned path keeps from everything [m]. It also absorbs the tracking error.
inline constexpr double safety_distance = 0.05;

/// The arm above a floor, and if asked for, a post in the way of the second move.
inline lw::Scene workcell(bool with_post) {
  lw::Scene scene;
  scene.moving = {
      {"upper arm", arm.frame("shoulder"), lw::Capsule{{-0.238, 0, 0}, {0, 0, 0}, 0.06}},
      {"forearm", arm.frame("roll"), lw::Capsule{{0, 0.305, 0}, {0, 0, 0}, 0.06}},
      {"hand", flange, lw::Capsule{{0, 0, -0.187}, {0, 0, 0}, 0.05}},
      {"payload", flange, lw::Sphere{{0, 0, 0}, 0.182}}};
  scene.groups = {{"room", safety_distance, {{"floor", lw::HalfSpace{{0, 0, 1}, 0}}}}};
  if (with_post) {
    scene.groups[0].obstacles.push_back(
        {"post", lw::Capsule{{-0.42, 0.5, 0}, {-0.42, 0.5, 1}, 0.02}});
  }
  return scene;
}

struct Waypoint {
  Joints q;
  bool grip = false;  ///< What the gripper does on arrival.
};

/// Picks the payload up on one side and carries it to the other.
inline std::vector<Waypoint> pick_and_carry() {
  return {{deg(1) * Joints(-50, -30, -10, 20, -30, 30), true},
          {deg(1) * Joints(50, -20, 10, -20, -20, -30), true}};
}

}  // namespace control
