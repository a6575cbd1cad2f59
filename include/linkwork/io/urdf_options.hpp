// How a URDF is to be read, and how large it may be.
#pragma once

#include <linkwork/math/placement.hpp>
#include <string>
#include <vector>

namespace linkwork {

/// The largest URDF that is read [bytes]: 32 MiB.
inline constexpr std::size_t max_urdf_bytes = 0x200'0000;

/// The most links that a URDF may have.
inline constexpr int max_urdf_links = 10'000;

/// A joint, by name, and where it is to stay.
struct LockedJoint {
  std::string name = {};  ///< The joint's name in the file.
  /// Where it stays [rad] or [m]. A floating or planar joint locks only at 0.
  double position = 0;
};

/// Where the robot of a URDF stands, and what is to be changed in it.
struct UrdfOptions {
  Xyz gravity = {0, 0, -9.81};  ///< Gravity in world axes [m/s^2].
  Placement base = {};          ///< The root link in the world.

  /// Joints to fix, with all that mimic them. Their links keep their frames and mass.
  std::vector<LockedJoint> locked = {};

  /// An origin's angle this near a multiple of pi/2, or a joint's axis this near a coordinate axis,
  /// becomes exactly that [rad]. At most 0.01. By default nothing is rounded.
  double snap_tolerance = 0;
};

}  // namespace linkwork
