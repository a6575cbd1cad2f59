// The 6-axis arm at work: its springs, its surroundings and its motion.
#pragma once

#include <linkwork/actuation/spring.hpp>
#include <linkwork/collision/scene.hpp>

#include "../support/trajectory.hpp"
#include "six_axis_arm/arm.hpp"

namespace bench {

inline constexpr auto bare_arm = six_axis_arm::describe().build<6, 8>();

inline std::vector<linkwork::Spring> arm_springs() {
  return six_axis_arm::springs_of(six_axis_arm::stiff_rate);
}

/// Six link capsules, and ten obstacles of all six kinds.
inline linkwork::Scene arm_cell() {
  using namespace linkwork;
  const auto link = [](const char* frame, const Eigen::Vector3d& a, const Eigen::Vector3d& b,
                       double radius) {
    return MovingShape{frame, bare_arm.frame(frame), Capsule{a, b, radius}};
  };
  Scene scene;
  scene.moving = {link("turret", {-0.0415, -0.1, 0}, {0, 0, 0}, 0.1),
                  link("shoulder", {-0.238, 0, 0}, {0, 0, 0}, 0.06),
                  link("elbow", {-0.04, 0, -0.125}, {0, 0, 0}, 0.05),
                  link("roll", {0, 0.305, 0}, {0, 0, 0}, 0.06),
                  link("pitch", {0, 0, 0}, {0, 0, 0.12}, 0.05),
                  link("flange", {-0.05, 0, 0}, {0.05, 0, 0}, 0.04)};
  scene.groups = {{"room", 0.05}, {"furniture", 0.02}, {"equipment", 0.02}};
  scene.groups[0].obstacles = {{"ceiling", HalfSpace{{0, 0, -1}, -1.1}},
                               {"wall", HalfSpace{{1, 0, 0}, -1}},
                               {"screen", Rectangle{{0.9, 0.3, 0.5}, {-0.1, 0.5, 0}, {0, 0, 0.5}}}};
  scene.groups[1].obstacles = {
      {"table", Box{{0, 0.75, 0}, {0.4, 0, 0}, {0, 0.25, 0}, {0, 0, 0.08}}},
      {"cabinet", Box{{-0.85, -0.3, 0.3}, {0.08, 0.06, 0}, {-0.12, 0.16, 0}, {0, 0, 0.3}}},
      {"chute", Triangle{{0.4, 0.8, 0.3}, {0.7, 0.6, 0.3}, {0.6, 0.9, 0.7}}}};
  scene.groups[2].obstacles = {{"post", Capsule{{-0.65, 0.7, 0}, {-0.65, 0.7, 1}, 0.03}},
                               {"beam", Capsule{{-0.6, 0.5, 0.95}, {0.6, 0.4, 0.95}, 0.03}},
                               {"camera", Sphere{{0, 0.95, 0.6}, 0.06}},
                               {"lamp", Sphere{{0.6, 0.1, 0.85}, 0.08}}};
  return scene;
}

/// The smooth trajectory, with the shoulder and the forearm slowed so that the arm stays clear.
inline Trajectory arm_trajectory() {
  Trajectory path = smooth_trajectory(6);
  for (std::vector<double>* part : {&path.q, &path.v, &path.a}) {
    for (std::size_t first = 0; first < part->size(); first += 6) {
      (*part)[first + six_axis_arm::shoulder] *= 0.4;
      (*part)[first + six_axis_arm::elevation] *= 0.3;
    }
  }
  return path;
}

}  // namespace bench
