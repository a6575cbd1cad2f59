// Shapes whose distances are exact in binary.
#pragma once

#include "support/cell.hpp"

namespace support {

inline const lw::Sphere ball{{0, 0, 0}, 0.125};
inline const lw::Capsule rod{{-1, 0, 0}, {1, 0, 0}, 0.125};
inline const lw::Rectangle table{{0, 0, 0}, {3, 0, 0}, {0, 3, 0}};

}  // namespace support
