// Rigid transforms. X_AB is the pose of frame B in frame A, so X_AB * X_BC is X_AC.
#pragma once

#include <linkwork/math/detail/spatial/moments.hpp>
#include <linkwork/math/detail/unroll.hpp>

namespace linkwork::detail {

template <class T>
struct Pose {
  Mat3<Vec3<T>> R;
  Vec3<T> p;

  LINKWORK_INLINE static constexpr Pose identity() { return {{unit_x, unit_y, unit_z}, zero3}; }

  LINKWORK_INLINE constexpr Pose inverse() const { return {transpose(R), -R.transposed_times(p)}; }

  template <class U>
  LINKWORK_INLINE constexpr operator Pose<U>() const {
    return {R, p};
  }
};

/// A pose as the first three rows of a column-major 4 x 4 matrix, whatever the instruction set.
template <class T>
struct StoredPose {
  Array<T, 16> numbers;

  LINKWORK_INLINE Pose<T> pose() const {
    auto column = [&](int k) LINKWORK_LAMBDA {
      return Vec3{numbers[k], numbers[k + 1], numbers[k + 2]};
    };
    return {{column(0), column(4), column(8)}, column(12)};
  }
};

template <class T, class... A>
LINKWORK_INLINE constexpr auto operator*(const Pose<T>& X_AB, const Vec3<A...>& p_B) {
  return X_AB.p + X_AB.R * p_B;
}

template <class T>
LINKWORK_INLINE constexpr Pose<T> operator*(const Pose<T>& X_AB, const Pose<T>& X_BC) {
  return {{X_AB.R * X_BC.R.x, X_AB.R * X_BC.R.y, X_AB.R * X_BC.R.z}, X_AB * X_BC.p};
}

template <class T, class... A>
LINKWORK_INLINE constexpr auto operator*(const Pose<T>& X_AB, const Moments<A...>& body_B) {
  return translate(Moments{body_B.m, X_AB.R * body_B.h, rotate(X_AB.R, body_B.K)}, X_AB.p);
}

/// The pose of a link in its parent, T(p) Rz(swing) Rx(twist) Rz(turn). Plane rotations cost four
/// products each, and nothing where their angle is a known right angle.
template <class P, class Swing, class Tilt = Swing, class Turn = Swing>
struct LinkPose {
  P p;
  Swing swing;
  Tilt twist;
  Turn turn;

  /// Re-expresses a vector or a symmetric tensor in the parent's axes.
  LINKWORK_INLINE constexpr auto to_parent(const auto& x) const {
    return rotate_z(swing, rotate_x(twist, rotate_z(turn, x)));
  }

  /// Re-expresses a vector in the link's axes.
  template <class... A>
  LINKWORK_INLINE constexpr auto to_child(const Vec3<A...>& x) const {
    return rotate_z(-turn, rotate_x(-twist, rotate_z(-swing, x)));
  }

  /// A twist of the parent's in the link's axes, about the link's origin.
  template <class... A>
  LINKWORK_INLINE constexpr auto to_child(const Twist<A...>& twist_P) const {
    return Twist{to_child(twist_P.v + cross(twist_P.w, p)), to_child(twist_P.w)};
  }

  /// The same wrench in the parent's axes, about the parent's origin.
  template <class... A>
  LINKWORK_INLINE constexpr auto operator*(const Wrench<A...>& wrench) const {
    auto f = to_parent(wrench.f);
    return Wrench{f, to_parent(wrench.n) + cross(p, f)};
  }

  /// The same body in the parent's axes, about the parent's origin.
  template <class... A>
  LINKWORK_INLINE constexpr auto operator*(const Moments<A...>& body) const {
    return translate(Moments{body.m, to_parent(body.h), to_parent(body.K)}, p);
  }

  template <class A, class B, class C, class D>
  LINKWORK_INLINE constexpr operator LinkPose<A, B, C, D>() const {
    return {p, swing, twist, turn};
  }
};
template <class P, class Swing, class Tilt, class Turn>
LinkPose(P, Swing, Tilt, Turn) -> LinkPose<P, Swing, Tilt, Turn>;

template <class T, class... A>
LINKWORK_INLINE constexpr Pose<T> operator*(const Pose<T>& X_AP, const LinkPose<A...>& X_PL) {
  auto [x, y, z] = transpose(X_AP.R);
  return {transpose(Mat3{X_PL.to_child(x), X_PL.to_child(y), X_PL.to_child(z)}), X_AP * X_PL.p};
}

inline constexpr LinkPose no_pose{zero3, no_angle, no_angle, no_angle};

}  // namespace linkwork::detail
