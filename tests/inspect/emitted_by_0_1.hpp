// clang-format off
// Written from a URDF file by linkwork's `inspect --emit-header`.
// Use it as: constexpr linkwork::Static<stored_arm_urdf::model> robot;
#pragma once

#include <array>
#include <linkwork/model/static.hpp>
#include <linkwork/model/tree_table.hpp>

namespace stored_arm_urdf {

namespace lw = ::linkwork;

inline constexpr std::string_view name = "stored arm";

inline constexpr std::array<lw::TreeRow, 6> rows{{
    {.link = "base"},
    {.link = "arm", .joint = "shoulder",
     .type = lw::JointType::revolute,
     .origin = {.xyz = {0, 0, 0.2}, .rpy = {0, 0, 1.5707963267948966}},
     .axis = {0, 1, 0},
     .limits = {.lower = -2, .upper = 2.5, .velocity = 3, .effort = 40},
     .friction = {.viscous = 0.2, .coulomb = 0.5},
     .body = {.mass = 2.5, .com = {0.3, 0.01, -0.02},
              .inertia = {.xx = 0.02, .yy = 0.09, .zz = 0.08, .xy = 0.001, .xz = -0.002, .yz = 0.003}},
     .inertia_rpy = {0.1, 0.2, 0.3}},
    {.link = "wrist", .parent = 1, .joint = "tilt",
     .type = lw::JointType::revolute,
     .origin = {.xyz = {0.6, 0, 0}},
     .axis = {0, 0, 1},
     .locked_at = 0.25},
    {.link = "hand", .parent = 2, .joint = "mount",
     .origin = {.xyz = {0.05, 0, 0}}},
    {.link = "left", .parent = 3, .joint = "grip",
     .type = lw::JointType::prismatic,
     .axis = {0, 1, 0},
     .limits = {.lower = 0, .upper = 0.04}},
    {.link = "right", .parent = 3, .joint = "follow",
     .type = lw::JointType::prismatic,
     .axis = {0, 1, 0},
     .limits = {.lower = -0.1, .upper = 0},
     .mimic = {.name = "grip", .ratio = -1},
     .mimic_offset = -0.01,
     .body = {.mass = 0.1,
              .inertia = {.xx = 1e-04, .yy = 1e-04, .zz = 1e-04}}},
}};

inline constexpr auto model = lw::from_tree<2, 3>(rows);

}  // namespace stored_arm_urdf
