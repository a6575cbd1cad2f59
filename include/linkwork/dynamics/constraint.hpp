// What holds a robot's frames: its contacts, and the cuts in its closed loops.
#pragma once

#include <linkwork/math/frame.hpp>
#include <linkwork/math/matrix.hpp>

namespace linkwork {

/// The most constraints that one call takes. With more it has no answer.
inline constexpr int max_constraints = 16;

/// What a constraint holds.
enum class ConstraintType {
  point,  ///< The frame's origin, as a ball joint does. It passes on a force.
  fixed   ///< The frame's origin and axes, as a weld does. It passes on a force and a moment.
};

/// Holds a frame where it is at the call's q, to the world or to another link. It pulls the frame
/// nowhere, and it acts in both directions, so a contact can pull.
struct Constraint {
  Frame frame = {};                             ///< The frame that is held, at its origin.
  ConstraintType type = ConstraintType::point;  ///< What is held.
  /// A frame on the link that holds it, which takes the opposite wrench at the same point. If it is
  /// left out, the world holds it.
  Frame other = {};
};

/// A column for each constraint: what acts on its frame, at that frame's origin, in world axes. The
/// force comes first, and the moment of a point constraint is zero.
template <class T = double>
using ConstraintWrenches = Matrix<T, 6, Dynamic, 6, max_constraints>;

}  // namespace linkwork
