// The Stanford arm, whose third joint is prismatic, in standard DH. A test model: do not control a
// real arm with it.
//
// Geometry and masses are those of Robotics Toolbox for Python (MIT licence). The centres of mass
// and the inertias are invented.
#pragma once

#include <array>
#include <linkwork/model/dh.hpp>

namespace robots {

inline constexpr std::array stanford_rows{
    linkwork::DhRow{.alpha = linkwork::deg(-90),
                    .d = 0.412,
                    .body = {.mass = 9.29,
                             .com = {0.003, 0.1136, -0.0898},
                             .inertia = {.xx = 0.06696,
                                         .yy = 0.05734,
                                         .zz = 0.04436,
                                         .xy = -0.001398,
                                         .xz = -0.002994,
                                         .yz = -0.01059}}},
    linkwork::DhRow{.alpha = linkwork::deg(90),
                    .d = 0.154,
                    .body = {.mass = 5.01,
                             .com = {0.0521, 0.0078, -0.035},
                             .inertia = {.xx = 0.01629,
                                         .yy = 0.01876,
                                         .zz = 0.01961,
                                         .xy = 0.002897,
                                         .xz = -0.001883,
                                         .yz = 6.683e-05}}},
    linkwork::DhRow{.type = linkwork::JointType::prismatic,
                    .a = 0.0203,
                    .theta = linkwork::deg(-90),
                    .body = {.mass = 4.25,
                             .com = {0.0487, -0.0427, -0.0029},
                             .inertia = {.xx = 0.02485,
                                         .yy = 0.02262,
                                         .zz = 0.02287,
                                         .xy = 0.001137,
                                         .xz = 0.001186,
                                         .yz = 0.0003718}}},
    linkwork::DhRow{.alpha = linkwork::deg(-90),
                    .body = {.mass = 1.08,
                             .com = {-0.0473, 0.0152, 0.0341},
                             .inertia = {.xx = 0.001366,
                                         .yy = 0.001211,
                                         .zz = 0.001987,
                                         .xy = -0.0001751,
                                         .xz = 0.0001475,
                                         .yz = 0.0001552}}},
    linkwork::DhRow{.alpha = linkwork::deg(90),
                    .body = {.mass = 0.63,
                             .com = {0.0363, 0.0096, -0.0247},
                             .inertia = {.xx = 0.0007279,
                                         .yy = 0.0006372,
                                         .zz = 0.0006508,
                                         .xy = -1.733e-05,
                                         .xz = -1.559e-05,
                                         .yz = -8.661e-05}}},
    linkwork::DhRow{.body = {.mass = 0.51,
                             .com = {0.0275, -0.0296, 0.029},
                             .inertia = {.xx = 0.0002229,
                                         .yy = 0.0004116,
                                         .zz = 0.0003815,
                                         .xy = 5.814e-05,
                                         .xz = 6.832e-05,
                                         .yz = -1.351e-05}}},
};

inline constexpr auto stanford = linkwork::from_dh(linkwork::Dh::standard, stanford_rows);

}  // namespace robots
