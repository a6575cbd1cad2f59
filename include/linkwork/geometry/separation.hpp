// What separation() returns.
#pragma once

#include <linkwork/math/matrix.hpp>

namespace linkwork {

/// The distance between two shapes, with the points where it is measured.
template <std::floating_point T = double>
struct Separation {
  T distance;            ///< What distance() gives [m]. It is at most 0 when the shapes touch.
  Vector3<T> on_first;   ///< The nearest point of the first shape's surface [m].
  Vector3<T> on_second;  ///< The second shape's nearest point, on_first + distance * normal [m].
  /// The unit vector from the first shape towards the second. It is arbitrary where their cores
  /// meet.
  Vector3<T> normal;
};

}  // namespace linkwork
