// What the shapes' constructors take.
#pragma once

#include <linkwork/math/detail/eigen.hpp>

namespace linkwork::detail {

/// Any Eigen 3-vector, or three numbers. A wrong size gives NaN.
template <class T>
struct Point {
  Vector3<T> value;

  Point(T x, T y, T z) noexcept : value(x, y, z) {}

  template <Shaped<3, 1> E>
  Point(const E& vector) noexcept {
    if (is_sized(vector, 3)) {
      value.noalias() = vector.matrix();
    } else {
      fill_with_nan(value);
    }
  }
};

}  // namespace linkwork::detail
