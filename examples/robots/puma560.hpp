// Unimation PUMA 560, in standard DH, with no masses. A test model: do not control a real arm with
// it.
#pragma once

#include <array>
#include <linkwork/model/dh.hpp>

namespace robots {

inline constexpr std::array puma560_rows{
    linkwork::DhRow{.alpha = linkwork::deg(90), .d = 0.67183},
    linkwork::DhRow{.a = 0.4318},
    linkwork::DhRow{.a = 0.0203, .alpha = linkwork::deg(-90), .d = 0.15005},
    linkwork::DhRow{.alpha = linkwork::deg(90), .d = 0.4318},
    linkwork::DhRow{.alpha = linkwork::deg(-90)},
    linkwork::DhRow{}};

inline constexpr auto puma560 = linkwork::from_dh(linkwork::Dh::standard, puma560_rows);

}  // namespace robots
