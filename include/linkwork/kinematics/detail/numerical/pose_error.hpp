// How far one pose is from another, as a translation and a rotation vector in world axes.
#pragma once

#include <cmath>
#include <linkwork/math/detail/spatial/pose.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Axis times angle, the angle in [0, pi]. It goes through the quaternion (w, v), scaled by its
/// largest component, which keeps every digit at 0 and at pi.
template <class T>
Vec3<T> rotation_vector(const Mat3<Vec3<T>>& R) {
  T w = 1 + R.trace();
  Vec3<T> v{R.y.z - R.z.y, R.z.x - R.x.z, R.x.y - R.y.x};
  if (w < 1) {
    Vec3<T> square{2 + 2 * R.x.x - w, 2 + 2 * R.y.y - w, 2 + 2 * R.z.z - w};
    const T xy = R.x.y + R.y.x, xz = R.x.z + R.z.x, yz = R.y.z + R.z.y;
    if (square.x >= square.y && square.x >= square.z) {
      w = v.x;
      v = {square.x, xy, xz};
    } else if (square.y >= square.z) {
      w = v.y;
      v = {xy, square.y, yz};
    } else {
      w = v.z;
      v = {xz, yz, square.z};
    }
  }
  const T length = std::sqrt(dot(v, v));
  if (length == 0) return v;
  return std::copysign(2 * std::atan2(length, std::abs(w)) / length, w) * v;
}

/// The translation and the rotation that take frame F to frame T.
template <class T>
Twist<Vec3<T>> pose_error(const Pose<T>& X_WT, const Pose<T>& X_WF) {
  auto R_FW = transpose(X_WF.R);
  return {X_WT.p - X_WF.p, rotation_vector<T>({X_WT.R * R_FW.x, X_WT.R * R_FW.y, X_WT.R * R_FW.z})};
}

/// How fast the rotation error phi falls while F turns at w.
template <class T>
class RotationErrorRate {
 public:
  explicit RotationErrorRate(const Vec3<T>& phi) : phi_(phi) {
    const T half = std::sqrt(dot(phi, phi)) / 2;
    if (half > T(0.01)) curve_ = (1 - half / std::tan(half)) / (4 * half * half);
  }

  Vec3<T> operator()(const Vec3<T>& w) const {
    return w + cross(phi_, T(0.5) * w + curve_ * cross(phi_, w));
  }

 private:
  Vec3<T> phi_;
  T curve_ = T(1) / 12;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
