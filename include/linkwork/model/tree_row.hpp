// The rows and options of a table of links, with URDF's meanings.
#pragma once

#include <linkwork/model/parts.hpp>
#include <optional>

namespace linkwork {

/// A shift [m], then a turn by roll, pitch and yaw about the fixed axes x, y and z [rad].
struct Origin {
  Xyz xyz = {};  ///< The shift along the parent's axes [m].
  Xyz rpy = {};  ///< Roll, pitch and yaw [rad].

  /// The same shift and turn as a Placement.
  [[nodiscard]] constexpr Placement placement() const noexcept {
    return translation(xyz) * rotation_rpy(rpy.x, rpy.y, rpy.z);
  }
};

/// A link and the joint that holds it. Row i is frame i. Row 0 is the base: it has no joint and no
/// origin, and it alone has `gravity` and `base`.
struct TreeRow {
  Label link = {};                     ///< Names the link's frame.
  int parent = 0;                      ///< The index of the earlier row whose link holds this one.
  Label joint = {};                    ///< Names the joint, and its coordinate if it has one.
  std::optional<JointType> type = {};  ///< Whether the joint turns or slides. Empty: it is fixed.
  Origin origin = {};                  ///< The link in its parent, with the joint at zero.
  Xyz axis = {1, 0, 0};                ///< The joint's axis, in the link's frame.
  std::optional<double> locked_at = {};  ///< Fixes the joint at this position [rad] or [m].
  Limits limits = {};                    ///< The joint's range, speed and effort.
  Friction friction = {};                ///< What resists the joint's motion.
  Leader mimic = {};                     ///< If it has a name, the joint follows that one.
  double mimic_offset = 0;      ///< The joint's position with its leader at zero [rad] or [m].
  Body body = {};               ///< The link's mass, in the link's frame.
  Xyz inertia_rpy = {};         ///< Turns the axes of the body's inertia, but not its centre [rad].
  double rotor_inertia = 0;     ///< Reflected to the joint [kg m^2] or [kg].
  Xyz gravity = {0, 0, -9.81};  ///< In the first row: gravity in world axes [m/s^2].
  Placement base = {};          ///< In the first row: the link in the world.
};

/// An option that is used as a T, and that knows whether it was given.
template <class T>
struct Override : T {
  /// An option that is given, from the arguments of any constructor of T.
  using T::T;

  /// An option with this value, which counts as given unless `given` is false.
  constexpr Override(const T& value, bool given = true) noexcept : T(value), is_given(given) {}

  /// An option that is given as T's default.
  constexpr Override() noexcept = default;

  bool is_given = true;  ///< False for an option that was left out.
};

/// Replaces the gravity or the base of a table's first row. What is left out stays as in the row.
struct TreeOptions {
  Override<Xyz> gravity{TreeRow{}.gravity, false};  ///< Gravity in world axes [m/s^2].
  Override<Placement> base{Placement(), false};     ///< The first row's link in the world.
};

}  // namespace linkwork
