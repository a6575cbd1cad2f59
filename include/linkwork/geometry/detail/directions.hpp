// Lengths and directions of vectors.
#pragma once

#include <algorithm>
#include <cmath>
#include <linkwork/geometry/detail/cores.hpp>

namespace linkwork::detail {

inline double norm(const Vec3<double>& a) { return std::sqrt(dot(a, a)); }

inline double sum_of_magnitudes(const Vec3<double>& a) {
  return std::abs(a.x) + std::abs(a.y) + std::abs(a.z);
}

/// Solid::size for a shape with these vectors.
double size_of(const auto&... vectors) { return (sum_of_magnitudes(vectors) + ...); }

inline bool has_direction(const Vec3<double>& a) {
  return dot(a, a) >= std::numeric_limits<double>::min();
}

/// The unit vector along a, or `otherwise` if a is too short to have a direction.
inline Vec3<double> unit_or(const Vec3<double>& a, const Vec3<double>& otherwise) {
  return has_direction(a) ? (1 / norm(a)) * a : otherwise;
}

/// Orthonormal axes with x along a, and b in the xy plane on the side of +y. They stay orthonormal
/// when a and b are parallel or zero, since b's direction is found within a plane normal to x.
inline Mat3<Vec3<double>> axes_along(const Vec3<double>& a, const Vec3<double>& b) {
  const Vec3<double> x = unit_or(a, unit_x);
  const Vec3<double> u =
      std::abs(x.x) < 0.7 ? Vec3<double>(cross(x, unit_x)) : Vec3<double>(cross(x, unit_y));
  const Vec3<double> v = cross(x, u), across = dot(b, u) * u + dot(b, v) * v;
  const Vec3<double> y = unit_or(has_direction(across) ? across : u, unit_y);
  return {x, y, cross(x, y)};
}

/// The lesser of each coordinate.
inline Vec3<double> lowest(const Vec3<double>& a, const Vec3<double>& b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

/// The greater of each coordinate.
inline Vec3<double> highest(const Vec3<double>& a, const Vec3<double>& b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

}  // namespace linkwork::detail
