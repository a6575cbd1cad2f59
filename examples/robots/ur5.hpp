// Universal Robots UR5, in standard DH. A test model: do not control a real arm with it.
//
// Geometry, masses and centres of mass are those of Robotics Toolbox for Python (MIT licence).
// The inertias are invented.
#pragma once

#include <array>
#include <linkwork/model/dh.hpp>

namespace robots {

inline constexpr std::array ur5_rows{
    linkwork::DhRow{.alpha = linkwork::deg(90),
                    .d = 0.089459,
                    .body = {.mass = 3.7,
                             .com = {0, -0.02561, 0.00193},
                             .inertia = {.xx = 0.009731,
                                         .yy = 0.01162,
                                         .zz = 0.009132,
                                         .xy = 0.0006975,
                                         .xz = -0.002268,
                                         .yz = 0.0009427}}},
    linkwork::DhRow{.a = -0.425,
                    .body = {.mass = 8.393,
                             .com = {0.2125, 0, 0.11336},
                             .inertia = {.xx = 0.03722,
                                         .yy = 0.02159,
                                         .zz = 0.03586,
                                         .xy = 0.0008703,
                                         .xz = -0.002874,
                                         .yz = 0.00242}}},
    linkwork::DhRow{.a = -0.39225,
                    .body = {.mass = 2.33,
                             .com = {0.15, 0, 0.0265},
                             .inertia = {.xx = 0.006023,
                                         .yy = 0.007199,
                                         .zz = 0.006403,
                                         .xy = -0.0006108,
                                         .xz = -0.0006486,
                                         .yz = -0.000792}}},
    linkwork::DhRow{.alpha = linkwork::deg(90),
                    .d = 0.10915,
                    .body = {.mass = 1.219,
                             .com = {0, -0.0018, 0.01634},
                             .inertia = {.xx = 0.002223,
                                         .yy = 0.002676,
                                         .zz = 0.002185,
                                         .xy = 8.266e-05,
                                         .xz = -8.579e-05,
                                         .yz = 0.0001119}}},
    linkwork::DhRow{.alpha = linkwork::deg(-90),
                    .d = 0.09465,
                    .body = {.mass = 1.219,
                             .com = {0, -0.0018, 0.01634},
                             .inertia = {.xx = 0.0007982,
                                         .yy = 0.0007418,
                                         .zz = 0.0008013,
                                         .xy = -2.954e-05,
                                         .xz = 1.2e-05,
                                         .yz = 2.916e-05}}},
    linkwork::DhRow{.d = 0.0823,
                    .body = {.mass = 0.1897,
                             .com = {0, 0, -0.001159},
                             .inertia = {.xx = 7.861e-05,
                                         .yy = 7.176e-05,
                                         .zz = 7.364e-05,
                                         .xy = 4.119e-06,
                                         .xz = 2.093e-06,
                                         .yz = -1.078e-06}}},
};

inline constexpr auto ur5 = linkwork::from_dh(linkwork::Dh::standard, ur5_rows);

}  // namespace robots
