// Two small arms at a table, with a bin, a part and a wall. In a real cell, all this comes from
// your drawings and your planner.
#pragma once

#include <linkwork/collision/append_shapes.hpp>
#include <linkwork/io/meshes.hpp>
#include <linkwork/model/builder.hpp>

#include "../part.hpp"

namespace cell {

inline constexpr double arm_spacing = 0.8, part_height = 0.07, part_mass = 0.4;  // [m], [m], [kg]

/// From a hand's origin to the underside of the part that it holds [m].
inline constexpr double grip_depth = part_height + 0.046;

/// Where the part's underside is at first, where the arms hand it over, and where it belongs.
inline const Vector3d in_bin(0.36, 0.5, 0.012), between_arms(0.25, 0, 0), its_place(0.36, -0.5, 0);

/// One of the two arms.
struct Arm {
  std::string prefix;
  Vector3d base;
  int first;  ///< The first of its five coordinates.

  /// Its coordinates with the hand straight down, around a part whose underside is at p.
  Eigen::VectorXd posture_over(const Vector3d& p) const {
    constexpr double upper_arm = 0.3, forearm = 0.27, shoulder = 0.182, wrist = grip_depth + 0.068;
    const double r = (p - base).head<2>().norm(), z = p.z() + wrist - shoulder;
    const double turret = std::atan2(p.y() - base.y(), p.x() - base.x());
    const double elbow = std::acos((r * r + z * z - upper_arm * upper_arm - forearm * forearm) /
                                   (2 * upper_arm * forearm));
    const double lean = std::atan2(r, z) - std::atan2(forearm * std::sin(elbow),
                                                      upper_arm + forearm * std::cos(elbow));
    return Eigen::Vector<double, 5>(turret, lean, elbow, std::numbers::pi - lean - elbow, turret);
  }
};

inline const Arm left{"left/", {0, arm_spacing / 2, 0}, 0},
    right{"right/", {0, -arm_spacing / 2, 0}, 5};

inline lw::Box<> box_between(const Vector3d& low, const Vector3d& high) {
  const Vector3d half = (high - low) / 2;
  return {Vector3d(low + half), {half.x(), 0, 0}, {0, half.y(), 0}, {0, 0, half.z()}};
}

inline lw::Mesh bin_around(const Vector3d& middle) {
  const Vector3d low(middle.x() - 0.09, middle.y() - 0.09, 0), size(0.18, 0.18, 0.08);
  Part bin;
  bin.block(low, low + Vector3d(size.x(), size.y(), middle.z()));
  for (const int axis : {0, 1}) {
    const Vector3d inside = 0.172 * Vector3d::Unit(axis);
    bin.block(low, low + size - inside).block(low + inside, low + size);
  }
  return bin.mesh({});
}

struct TwinCell {
  lw::Model<> robot;
  lw::Scene scene;

  /// `visitor` is the shape of whoever walks through.
  TwinCell(const lw::Urdf& file, const std::filesystem::path& srdf, const lw::Shape& visitor) {
    const lw::Model<> one = file.model();
    lw::Builder builder;
    for (const Arm& arm : {left, right})
      builder.append(builder.base(), one, lw::translation({0, arm.base.y(), 0}), arm.prefix);
    robot = builder.build();

    const Vector3d half(0.025, 0.015, 0), up(0, 0, part_height);
    scene = {.groups = {{"furniture",
                         0.005,
                         {{"table", box_between({-0.3, -0.95, -0.04}, {0.65, 0.75, 0})},
                          {"wall", box_between({-0.3, -0.87, 0}, {0.65, -0.85, 0.3})},
                          {.name = "part",
                           .shape = box_between(in_bin - half, in_bin + half + up),
                           .graspable = true}}},
                        {"bin", 0.005, {{"bin", bin_around(in_bin)}}},
                        {"people",
                         0.05,
                         {{"visitor", visitor},
                          {"camera", lw::PointCloud{.capacity = 4000, .radius = 0.015}}}}},
             .self_collision = lw::SelfCollision{.threshold = 0.005}};
    const lw::RobotShapes shapes = lw::load_shapes(file);
    std::vector<lw::IgnoredPair> ignored = lw::load_srdf(srdf, file);
    ignored.push_back({"base", "table"});
    for (const Arm& arm : {left, right})
      lw::append_shapes(scene, robot, one, arm.prefix, shapes, ignored);
  }
};

}  // namespace cell
