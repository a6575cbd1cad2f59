// A delta robot: three arms, each with a pair of rods that carry one platform.
//
// The platform hangs in the tree on three slides without mass or drive, so its position is among
// the coordinates. Each rod has a universal joint at its arm, and is cut at its ball joint below.
#pragma once

#include <linkwork/collision/scene.hpp>
#include <linkwork/dynamics/constraint.hpp>
#include <linkwork/model/builder.hpp>
#include <numbers>

namespace delta {

namespace lw = linkwork;

struct Robot {
  static constexpr double base_radius = 0.15, platform_radius = 0.05, half_width = 0.04;  // [m]
  static constexpr double arm = 0.3, rod = 0.7;                                           // [m]
  static constexpr std::array platform{0, 1, 2};  // its position's indices in q

  lw::Model<> model;
  std::vector<int> motors;
  std::vector<lw::Constraint> loops;
  lw::Scene scene;
  Eigen::VectorXd rough;  // a guess at q, with the elbows out

  Robot() {
    lw::Builder builder;
    constexpr auto slide = lw::JointType::prismatic;
    lw::Frame plate =
        builder.add_joint(lw::Builder::base(), {.name = "x", .type = slide, .axis = {1, 0, 0}});
    plate = builder.add_joint(plate, {.name = "y", .type = slide, .axis = {0, 1, 0}});
    plate =
        builder.add_joint(plate, {.name = "z", .link = "platform", .type = slide, .body = {0.4}});
    scene.moving = {{"platform", plate, lw::Cylinder({0, 0, -0.01}, {0, 0, 0.01}, 0.07)},
                    {"base", lw::Builder::base(), lw::Cylinder({0, 0, 0.03}, {0, 0, 0.06}, 0.2)}};
    scene.groups = {{"cell",
                     0.005,
                     {{"table", lw::Box({0, 0, -0.75}, {0.4, 0, 0}, {0, 0.3, 0}, {0, 0, 0.02})}}}};
    for (int i = 0; i < 3; ++i) add_leg(builder, plate, i);

    model = builder.build();
    rough.setZero(model.dof());
    for (const int motor : motors) rough[motor + 1] = rough[motor + 3] = 2;
  }

 private:
  void add_leg(lw::Builder& builder, lw::Frame plate, int i) {
    const std::string name = "arm " + std::to_string(i + 1);
    const lw::Placement around = lw::rotation_z(i * 2 * std::numbers::pi / 3);
    motors.push_back(3 + 5 * i);
    const lw::Frame lever = builder.add_joint(
        lw::Builder::base(), {.name = name,
                              .placement = around * lw::translation({base_radius, 0, 0}),
                              .axis = {0, 1, 0},
                              .body = {0.5, {0.12, 0, 0}, {1e-4, 5e-3, 5e-3}}});
    scene.moving.push_back({name, lever, lw::Capsule({0, 0, 0}, {arm, 0, 0}, 0.02)});
    for (const double side : {-half_width, half_width}) {
      const std::string rod_name = name + (side < 0 ? " right rod" : " left rod");
      const lw::Frame cross =
          builder.add_joint(lever, {.name = rod_name + " pitch",
                                    .placement = lw::translation({arm, side, 0}),
                                    .axis = {0, 1, 0}});
      const lw::Frame bar = builder.add_joint(
          cross, {.name = rod_name, .body = {0.08, {rod / 2, 0, 0}, {2e-6, 3.3e-3, 3.3e-3}}});
      scene.moving.push_back({rod_name, bar, lw::Capsule({0, 0, 0}, {rod, 0, 0}, 0.006)});
      loops.push_back(
          {.frame = builder.add_frame(bar, rod_name + " ball", lw::translation({rod, 0, 0})),
           .other = builder.add_frame(plate, rod_name + " socket",
                                      around * lw::translation({platform_radius, side, 0}))});
    }
  }
};

}  // namespace delta
