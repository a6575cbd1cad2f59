// The elementary functions that building a model needs, usable in constant expressions.
#pragma once

#include <algorithm>
#include <cmath>
#include <linkwork/math/detail/simd/sine_series.hpp>
#include <linkwork/math/detail/spatial/pose.hpp>

namespace linkwork::detail {

inline constexpr double whole_turn = 2 * std::numbers::pi;

constexpr double magnitude(double x) { return x < 0 ? -x : x; }

/// The cosine and sine of x. The double nearest a multiple of pi/2 stands for that multiple.
constexpr Angle<double> angle_of(double x) {
  if (!(magnitude(x) < SineSeries<double>::limit)) return {std::cos(x), std::sin(x)};
  const auto quarters = static_cast<int>(x * (2 / std::numbers::pi) + (x < 0 ? -0.5 : 0.5));
  const bool right = x == quarters * (std::numbers::pi / 2) ||
                     x == static_cast<double>(quarters * (std::numbers::pi_v<long double> / 2));
  Angle<double> angle = no_angle;
  if (!right) angle = SineSeries<double>::of_remainder(x, static_cast<double>(quarters));
  for (int i = 0; i < (quarters & 3); ++i) angle = {-angle.s, angle.c};
  return angle;
}

/// The unit vector along a finite a, or zero if a is zero. Exact along an axis.
constexpr Vec3<double> unit(const Vec3<double>& a) {
  const double largest = std::max({magnitude(a.x), magnitude(a.y), magnitude(a.z)});
  if (largest == 0) return zero3;
  const Vec3 b{a.x / largest, a.y / largest, a.z / largest};
  const double square = dot(b, b);
  double length = 1;
  for (int i = 0; i < 6; ++i) length = (length + square / length) / 2;  // Heron, on [1, 3]
  return {b.x / length, b.y / length, b.z / length};
}

/// The direction of (x, y) in its plane, or no angle at the origin.
constexpr Angle<double> direction(double x, double y) {
  if (x == 0 && y == 0) return no_angle;
  const Vec3<double> along = unit({x, y, 0});
  return {along.x, along.y};
}

constexpr Pose<double> turned_about_x(const Angle<double>& t) {
  return {{unit_x, rotate_x(t, unit_y), rotate_x(t, unit_z)}, zero3};
}

constexpr Pose<double> turned_about_z(const Angle<double>& t) {
  return {{rotate_z(t, unit_x), rotate_z(t, unit_y), unit_z}, zero3};
}

}  // namespace linkwork::detail
