// A quadruped of 14 kg, with a hip that rolls, a hip that pitches and a knee in each leg.
#pragma once

#include <linkwork/collision/scene.hpp>
#include <linkwork/kinematics/integrate.hpp>
#include <linkwork/model/builder.hpp>

namespace quadruped {

namespace lw = linkwork;
using Eigen::VectorXd;
using Robot = lw::Floating<lw::Model<>>;

inline constexpr double bone = 0.22;         // the length of a thigh and of a shin [m]
inline constexpr double foot_radius = 0.02;  // [m]
inline const std::array<std::string, 4> legs{"front left", "front right", "rear left",
                                             "rear right"};

inline Robot make_robot() {
  lw::Builder builder({.base_name = "trunk"});
  builder.add_body(lw::Builder::base(), {8, {}, {0.03, 0.17, 0.19}});
  for (int i = 0; const std::string& leg : legs) {
    const lw::Xyz corner{i < 2 ? 0.22 : -0.22, i % 2 == 0 ? 0.17 : -0.17, 0};
    const lw::Frame hip =
        builder.add_joint(lw::Builder::base(), {.name = leg + " hip",
                                                .placement = lw::translation(corner),
                                                .axis = {1, 0, 0},
                                                .body = {0.5, {}, {4e-4, 4e-4, 4e-4}},
                                                .rotor_inertia = 0.01});
    const lw::Frame thigh =
        builder.add_joint(hip, {.name = leg + " thigh",
                                .axis = {0, 1, 0},
                                .body = {0.8, {0, 0, -0.05}, {4e-3, 4e-3, 5e-4}},
                                .rotor_inertia = 0.01});
    const lw::Frame shin =
        builder.add_joint(thigh, {.name = leg + " shin",
                                  .placement = lw::translation({0, 0, -bone}),
                                  .axis = {0, 1, 0},
                                  .body = {0.2, {0, 0, -0.11}, {1e-3, 1e-3, 3e-5}},
                                  .rotor_inertia = 0.01});
    builder.add_frame(shin, leg + " foot", lw::translation({0, 0, -bone}));
    ++i;
  }
  return Robot(builder.build());
}

/// Level, with bent knees and with its feet on the floor.
inline VectorXd standing(const Robot& robot) {
  constexpr double bend = 0.7;  // [rad]
  VectorXd q = lw::zero_position(robot);
  q[2] = 2 * bone * std::cos(bend) + foot_radius;
  for (const std::string& leg : legs) {
    q[robot.position_index(leg + " thigh")] = bend;
    q[robot.position_index(leg + " shin")] = -2 * bend;
  }
  return q;
}

/// The feet are meant to touch the floor, so the shins are not watched against it.
inline lw::Scene make_scene(const Robot& robot) {
  lw::Scene scene{.moving = {{"trunk", robot.frame("trunk"),
                              lw::Box({0, 0, 0}, {0.25, 0, 0}, {0, 0.1, 0}, {0, 0, 0.05})}},
                  .groups = {{"ground", 0.02, {{"floor", lw::HalfSpace({0, 0, 1}, 0)}}}}};
  for (const std::string& leg : legs) {
    for (const std::string& part : {leg + " thigh", leg + " shin"})
      scene.moving.push_back(
          {part, robot.frame(part), lw::Capsule({0, 0, 0}, {0, 0, -bone}, foot_radius)});
    scene.ignored.push_back({leg + " shin", "floor"});
  }
  return scene;
}

}  // namespace quadruped
