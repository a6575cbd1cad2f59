// Franka Emika Panda without its hand, in modified DH. A test model: do not control a real arm
// with it.
//
// The numbers come from panda.urdf in example-robot-data 4.4.0, which derives from
// frankaemika/franka_ros (Apache-2.0). Frame 7 is the flange, so the last centre of mass is moved
// by -0.107 m along z.
#pragma once

#include <array>
#include <linkwork/model/dh.hpp>

namespace robots {

inline constexpr std::array panda_rows{
    linkwork::DhRow{.d = 0.333,
                    .body = {.mass = 4.970684,
                             .com = {0.003875, 0.002081, -0.04762},
                             .inertia = {.xx = 0.70337,
                                         .yy = 0.70661,
                                         .zz = 0.009117,
                                         .xy = -0.000139,
                                         .xz = 0.006772,
                                         .yz = 0.019169}},
                    .limits = {.lower = -2.8973, .upper = 2.8973, .velocity = 2.175, .effort = 87}},
    linkwork::DhRow{.alpha = linkwork::deg(-90),
                    .body = {.mass = 0.646926,
                             .com = {-0.003141, -0.02872, 0.003495},
                             .inertia = {.xx = 0.007962,
                                         .yy = 0.02811,
                                         .zz = 0.025995,
                                         .xy = -0.003925,
                                         .xz = 0.010254,
                                         .yz = 0.000704}},
                    .limits = {.lower = -1.7628, .upper = 1.7628, .velocity = 2.175, .effort = 87}},
    linkwork::DhRow{.alpha = linkwork::deg(90),
                    .d = 0.316,
                    .body = {.mass = 3.228604,
                             .com = {0.027518, 0.039252, -0.066502},
                             .inertia = {.xx = 0.037242,
                                         .yy = 0.036155,
                                         .zz = 0.01083,
                                         .xy = -0.004761,
                                         .xz = -0.011396,
                                         .yz = -0.012805}},
                    .limits = {.lower = -2.8973, .upper = 2.8973, .velocity = 2.175, .effort = 87}},
    linkwork::DhRow{
        .a = 0.0825,
        .alpha = linkwork::deg(90),
        .body = {.mass = 3.587895,
                 .com = {-0.05317, 0.104419, 0.027454},
                 .inertia = {.xx = 0.025853,
                             .yy = 0.019552,
                             .zz = 0.028323,
                             .xy = 0.007796,
                             .xz = -0.001332,
                             .yz = 0.008641}},
        .limits = {.lower = -3.0718, .upper = -0.0698, .velocity = 2.175, .effort = 87}},
    linkwork::DhRow{.a = -0.0825,
                    .alpha = linkwork::deg(-90),
                    .d = 0.384,
                    .body = {.mass = 1.225946,
                             .com = {-0.011953, 0.041065, -0.038437},
                             .inertia = {.xx = 0.035549,
                                         .yy = 0.029474,
                                         .zz = 0.008627,
                                         .xy = -0.002117,
                                         .xz = -0.004037,
                                         .yz = 0.000229}},
                    .limits = {.lower = -2.8973, .upper = 2.8973, .velocity = 2.61, .effort = 12}},
    linkwork::DhRow{.alpha = linkwork::deg(90),
                    .body = {.mass = 1.666555,
                             .com = {0.060149, -0.014117, -0.010517},
                             .inertia = {.xx = 0.001964,
                                         .yy = 0.004354,
                                         .zz = 0.005433,
                                         .xy = 0.000109,
                                         .xz = -0.001158,
                                         .yz = 0.000341}},
                    .limits = {.lower = -0.0175, .upper = 3.7525, .velocity = 2.61, .effort = 12}},
    linkwork::DhRow{.a = 0.088,
                    .alpha = linkwork::deg(90),
                    .d = 0.107,
                    .body = {.mass = 0.735522,
                             .com = {0.010517, -0.004252, -0.045403},
                             .inertia = {.xx = 0.012516,
                                         .yy = 0.010027,
                                         .zz = 0.004815,
                                         .xy = -0.000428,
                                         .xz = -0.001196,
                                         .yz = -0.000741}},
                    .limits = {.lower = -2.8973, .upper = 2.8973, .velocity = 2.61, .effort = 12}},
};

inline constexpr auto panda = linkwork::from_dh(linkwork::Dh::modified, panda_rows);

}  // namespace robots
