// How a set of jointed bodies resists the acceleration of the one it is held by.
#pragma once

#include <linkwork/math/detail/spatial/pose.hpp>

namespace linkwork::detail {

/// An acceleration (v, w) takes the wrench f = linear v + mixed^T w, n = mixed v + angular w, plus
/// the bias.
template <class T>
struct Articulated {
  Sym3<Vec3<T>> linear;
  Mat3<Vec3<T>> mixed;
  Sym3<Vec3<T>> angular;
  Wrench<Vec3<T>> bias;

  template <class... A>
  LINKWORK_INLINE static Articulated rigid(const Moments<A...>& body) {
    return {Sym3{Vec3{body.m, body.m, body.m}, zero3}, cross(body.h, Mat3{unit_x, unit_y, unit_z}),
            body.tensor(), no_wrench};
  }

  LINKWORK_INLINE friend Articulated operator+(const Articulated& a, const Articulated& b) {
    return {a.linear + b.linear, a.mixed + b.mixed, a.angular + b.angular, a.bias + b.bias};
  }

  /// Without the bias.
  template <class... A>
  LINKWORK_INLINE auto wrench_for(const Twist<A...>& a) const {
    return Wrench{linear.full() * a.v + mixed.transposed_times(a.w),
                  mixed * a.v + angular.full() * a.w};
  }

  /// The same bodies held through a joint that accelerates by free - drag . a when the holder does
  /// by a. U is the wrench for the joint's unit acceleration.
  LINKWORK_INLINE Articulated released(const Wrench<Vec3<T>>& U, const Wrench<Vec3<T>>& drag,
                                       const T& free) const {
    return {linear + symmetric(outer(-U.f, drag.f)), mixed + outer(-U.n, drag.f),
            angular + symmetric(outer(-U.n, drag.n)), bias + free * U};
  }

  /// In the parent's axes, about the parent's origin.
  template <class... A>
  LINKWORK_INLINE Articulated moved_by(const LinkPose<A...>& X) const {
    auto turned = [&](const auto& m) LINKWORK_LAMBDA {
      return transpose(Mat3{X.to_parent(m.x), X.to_parent(m.y), X.to_parent(m.z)});
    };
    auto M = X.to_parent(linear);
    auto H = turned(turned(mixed));
    auto moved_H = H + cross(X.p, M.full());
    auto gain = cross(X.p, transpose(H)) + transpose(cross(X.p, transpose(moved_H)));
    return {M, moved_H, X.to_parent(angular) + symmetric(gain), X * bias};
  }
};

}  // namespace linkwork::detail
