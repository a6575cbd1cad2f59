// The Eigen types of the interface. None is over-aligned, so each has one layout under every
// -march.
#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>

namespace linkwork {

/// A size that is known only at run time.
inline constexpr int Dynamic = Eigen::Dynamic;

/// A column-major matrix that never uses the heap.
template <class T, int Rows, int Cols, int MaxRows = Rows, int MaxCols = Cols>
using Matrix = Eigen::Matrix<T, Rows, Cols, Eigen::DontAlign, MaxRows, MaxCols>;

/// A column of three numbers: x, y and z.
template <class T = double>
using Vector3 = Matrix<T, 3, 1>;

/// A velocity, an acceleration or a wrench: the linear part, then the angular part.
template <class T = double>
using Vector6 = Matrix<T, 6, 1>;

/// A rigid transform. It converts to and from Eigen::Isometry3d and its like.
template <class T = double>
using Isometry = Eigen::Transform<T, 3, Eigen::Isometry, Eigen::DontAlign>;

}  // namespace linkwork
