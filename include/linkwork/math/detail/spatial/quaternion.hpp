// Attitudes as quaternions, and turns as rotation vectors.
#pragma once

#include <cmath>
#include <linkwork/math/detail/spatial/pose.hpp>

namespace linkwork::detail {

/// It stands for the same rotation at any length but zero.
template <class T>
struct Quaternion {
  Vec3<T> u;
  T w;

  /// From x, y, z and w.
  template <class S>
  LINKWORK_INLINE static Quaternion read(const S* numbers) {
    return {{as<T>(numbers[0]), as<T>(numbers[1]), as<T>(numbers[2])}, as<T>(numbers[3])};
  }

  /// The turn by the rotation vector phi.
  static Quaternion turn(const Vec3<T>& phi) {
    const T angle = std::sqrt(dot(phi, phi));
    return {(angle == 0 ? T(0.5) : std::sin(angle / 2) / angle) * phi, std::cos(angle / 2)};
  }

  LINKWORK_INLINE T squared_length() const { return dot(u, u) + w * w; }

  Quaternion conjugate() const { return {-u, w}; }

  /// Writes x, y, z and w, scaled to unit length.
  void write_unit(T* numbers) const {
    const T length = std::sqrt(squared_length());
    for (const T number : {u.x, u.y, u.z, w}) *numbers++ = number / length;
  }

  /// Axis times angle, the short way round.
  Vec3<T> rotation_vector() const {
    const T sine = std::sqrt(dot(u, u));
    if (sine == 0) return u;
    return std::copysign(2 * std::atan2(sine, std::abs(w)) / sine, w) * u;
  }

  /// NaN for a quaternion that is zero or not finite.
  LINKWORK_INLINE Mat3<Vec3<T>> rotation() const {
    const Vec3<T> s = (as<T>(2.0) / finite_or_nan(squared_length())) * u;
    const auto [xx, yy, zz] = Vec3{s.x * u.x, s.y * u.y, s.z * u.z};
    return {{One{} - (yy + zz), s.x * u.y + s.z * w, s.x * u.z - s.y * w},
            {s.x * u.y - s.z * w, One{} - (xx + zz), s.y * u.z + s.x * w},
            {s.x * u.z + s.y * w, s.y * u.z - s.x * w, One{} - (xx + yy)}};
  }

  friend Quaternion operator*(const Quaternion& a, const Quaternion& b) {
    return {a.w * b.u + b.w * a.u + cross(a.u, b.u), a.w * b.w - dot(a.u, b.u)};
  }
};

}  // namespace linkwork::detail
