// What separation() returns.
#pragma once

#include <linkwork/math/matrix.hpp>

namespace linkwork {

/// How two shapes stand to each other [m].
template <std::floating_point T = double>
struct Separation {
  T distance;            ///< Between the cores, less the radii. At most 0 when the shapes touch.
  Vector3<T> on_first;   ///< The nearest point of the first shape's surface, radius included.
  Vector3<T> on_second;  ///< That of the second shape: on_first + distance * normal.
  Vector3<T> normal;     ///< Unit, from the first towards the second. Arbitrary where cores meet.
};

}  // namespace linkwork
