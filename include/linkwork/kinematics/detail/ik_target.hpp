// The pose that either kind of inverse kinematics is asked for.
#pragma once

#include <linkwork/math/eigen.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class T, class S, int Mode, int Options>
LINKWORK_INLINE Pose<T> target_pose(const Eigen::Transform<S, 3, Mode, Options>& X) {
  auto column = [&](int j) LINKWORK_LAMBDA { return Vec3<T>{T(X(0, j)), T(X(1, j)), T(X(2, j))}; };
  return {{column(0), column(1), column(2)}, column(3)};
}

/// Whether all is finite, and the axes are right-handed and orthonormal to about `tolerance`.
template <class T>
LINKWORK_INLINE bool is_rigid(const Pose<T>& X, T tolerance) {
  Vec3<T> lengths{dot(X.R.x, X.R.x) - 1, dot(X.R.y, X.R.y) - 1, dot(X.R.x, X.R.y)};
  Vec3<T> third = cross(X.R.x, X.R.y) - X.R.z;
  return dot(lengths, lengths) + dot(third, third) + dot(T(0) * X.p, X.p) < tolerance * tolerance;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
