// The rigid pose that a caller's transform stands for, whose numbers may be rounded.
#pragma once

#include <linkwork/math/detail/eigen.hpp>
#include <optional>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The square of how far axes are from being right-handed and orthonormal.
template <class T>
LINKWORK_INLINE T squared_skew(const Mat3<Vec3<T>>& R) {
  Vec3<T> lengths{dot(R.x, R.x) - 1, dot(R.y, R.y) - 1, dot(R.x, R.y)};
  Vec3<T> third = cross(R.x, R.y) - R.z;
  return dot(lengths, lengths) + dot(third, third);
}

/// The rotation nearest R, by the iteration R = R (3 - R^T R) / 2, which squares the skew each
/// time.
template <class T>
[[gnu::noinline]] Mat3<Vec3<T>> nearest_rotation(Mat3<Vec3<T>> R) {
  auto column = [&](const Vec3<T>& a) { return T(1.5) * a - T(0.5) * (R * R.transposed_times(a)); };
  for (int i = 0; i < 4; ++i) R = {column(R.x), column(R.y), column(R.z)};
  return R;
}

/// The rigid pose nearest X, or nothing if X is not finite or its rotation is more than 2% off.
/// That leaves room for any quaternion or matrix typed to three decimals.
template <class T, class S, int Mode, int Options>
LINKWORK_INLINE std::optional<Pose<T>> target_pose(const Eigen::Transform<S, 3, Mode, Options>& X) {
  auto column = [&](int j) LINKWORK_LAMBDA { return Vec3<T>{T(X(0, j)), T(X(1, j)), T(X(2, j))}; };
  Pose<T> pose{{column(0), column(1), column(2)}, column(3)};
  constexpr T most = T(0.02), rounding = 32 * std::numeric_limits<T>::epsilon();
  const T skew = squared_skew(pose.R);
  if (!is_finite(skew + (pose.p.x / 4 + pose.p.y / 4 + pose.p.z / 4)) || skew > most * most)
    return std::nullopt;
  if (skew > rounding * rounding) pose.R = nearest_rotation(pose.R);
  return pose;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
