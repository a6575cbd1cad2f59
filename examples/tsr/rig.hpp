// A Two-Sting Rig in its wind tunnel. The geometry is invented and describes no real machine.
//
// The world is the tunnel frame: x upstream, y right, z down. The frame "tool" is the store's, at
// its centre of gravity with x to the nose.
#pragma once

#include <array>
#include <linkwork/collision/scene.hpp>
#include <linkwork/model/dh.hpp>

namespace tsr {

namespace lw = linkwork;

inline constexpr double inch = 0.0254;

constexpr lw::Limits within_degrees(double angle) {
  return {.lower = -lw::deg(angle), .upper = lw::deg(angle)};
}

/// X1 slides; R1 and R2 yaw and pitch the boom; R3 and R4 pitch and yaw the head; R5 rolls.
inline constexpr std::array rig_rows{
    lw::DhRow{.type = lw::JointType::prismatic,
              .alpha = lw::deg(-90),
              .limits = {.lower = -10 * inch, .upper = 24 * inch}},
    lw::DhRow{
        .a = 3 * inch, .alpha = lw::deg(-90), .theta = lw::deg(-90), .limits = within_degrees(35)},
    lw::DhRow{.a = 30 * inch, .limits = within_degrees(45)},
    lw::DhRow{.a = 6 * inch, .alpha = lw::deg(90), .limits = within_degrees(75)},
    lw::DhRow{.alpha = lw::deg(90), .theta = lw::deg(90), .limits = within_degrees(55)},
    lw::DhRow{.a = 2 * inch, .d = 19 * inch, .theta = lw::deg(-90), .limits = within_degrees(90)}};

inline constexpr lw::DhOptions rig_mounting{
    .gravity = {0, 0, 9.81},
    .base = {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {-58 * inch, 0, 6 * inch}},
    .tool = {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}, {}}};

inline constexpr auto rig = lw::from_dh(lw::Dh::standard, rig_rows, rig_mounting);

inline constexpr lw::Frame store_frame = rig.frame("tool");

/// The places of the tunnel's groups of obstacles.
enum Group { wall, parent, sting };

inline Eigen::Vector3d inches(double x, double y, double z) {
  return {x * inch, y * inch, z * inch};
}

/// The rig's 7 moving shapes and the 13 obstacles around them.
inline lw::Scene tunnel() {
  const auto capsule = [](const Eigen::Vector3d& from, const Eigen::Vector3d& to, double radius) {
    return lw::Capsule{from, to, radius * inch};
  };
  const auto wall_facing = [](double y, double z) {
    return lw::HalfSpace<>{{0, y, z}, -24 * inch};
  };
  const auto pylon_side = [](double y) {
    return lw::Rectangle{inches(0.75, y, -3.85), inches(2.25, 0, 0), inches(0, 0, 0.6)};
  };
  const auto on_wing = [](double x, double y) { return inches(x, y, -4.45); };
  const auto wing_front = [&](double tip) {
    return lw::Triangle{on_wing(10.7, 0), on_wing(-2.3, tip), on_wing(-4.3, 0)};
  };
  const auto wing_rear = [&](double tip) {
    return lw::Triangle{on_wing(-2.3, tip), on_wing(-4.3, tip), on_wing(-4.3, 0)};
  };
  const lw::Frame roll = rig.frame("link6");
  const Eigen::Vector3d origin = inches(0, 0, 0), tail = inches(0, 0, -2.65);

  lw::Scene scene;
  scene.moving = {{"store", roll, capsule(tail, inches(0, 0, 2.29), 0.5)},
                  {"R52", roll, capsule(inches(0, 0, -9), inches(0, 0, -3.15), 0.25)},
                  {"R51", roll, capsule(inches(-2, 0, -13), inches(0, 0, -9), 0.5)},
                  {"R4", rig.frame("link5"), capsule(origin, inches(0, 0, 6), 1.25)},
                  {"R3", rig.frame("link4"), capsule(inches(-6, 0, 0), origin, 1.75)},
                  {"R2", rig.frame("link3"), capsule(inches(-30, 0, 0), origin, 1.5)},
                  {"store fins", roll, lw::Sphere{tail, 0.8 * inch}}};
  scene.groups = {{"wall", 2 * inch}, {"parent", 0.1 * inch}, {"sting", 1 * inch}};
  scene.groups[wall].obstacles = {{"ceiling", wall_facing(0, 1)},
                                  {"floor", wall_facing(0, -1)},
                                  {"left wall", wall_facing(1, 0)},
                                  {"right wall", wall_facing(-1, 0)}};
  scene.groups[parent].obstacles = {
      {"pylon inner side", pylon_side(6.35)},
      {"pylon bottom",
       lw::Rectangle{inches(0.75, 6.5, -3.25), inches(2.25, 0, 0), inches(0, 0.15, 0)}},
      {"pylon outer side", pylon_side(6.65)},
      {"right wing front", wing_front(13)},
      {"right wing rear", wing_rear(13)},
      {"left wing front", wing_front(-13)},
      {"left wing rear", wing_rear(-13)}};
  scene.groups[sting].obstacles = {
      {"model support", capsule(inches(-72, 0, -24), inches(-72, 0, 24), 2)},
      {"parent sting", capsule(inches(-4.3, 0, -5.45), inches(-72, 0, -5.45), 1)}};
  return scene;
}

}  // namespace tsr
