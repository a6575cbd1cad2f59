// How long two cores surely stay apart, from the motion of their corners.
//
// Two cores are at least as far apart as their corners are along any one direction n, which may be
// fixed in any link. A corner's height along n follows its Taylor series to the second order, with
// a bound on the third. That knows which way it moves, so it takes long steps past an obstacle.
#pragma once

#include <linkwork/collision/detail/travel.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The largest h for which gap + rate h - acceleration h^2 / 2 has not been negative.
inline double time_to_close(double gap, double rate, double acceleration) {
  if (gap <= 0) return 0;
  const double root = std::sqrt(rate * rate + 2 * acceleration * gap);
  if (!is_finite(root)) return 0;
  if (rate < 0) return 2 * gap / (root - rate);
  return acceleration > 0 ? (root + rate) / acceleration : infinity;
}

/// A corner's height along n and its derivatives by t.
struct Corner {
  double height;
  double rate;
  double acceleration;
  double most_jerk;  // in magnitude, from now to the horizon
};

struct Corners {
  Array<Corner, 8> corners;
  int count = 0;

  const Corner* begin() const { return corners.data(); }
  const Corner* end() const { return corners.data() + count; }
};

/// The corners of a core that `joints` carry, as seen from beyond the last of them.
///
/// A joint that turns at w adds to the velocity, acceleration and jerk of a point p from its axis:
///
///   v += w x p
///   a += w x (2 v + w x p)
///   j += w x (3 a + w x (3 v + w x p))
///
/// Each term is normal to w, so an axis along n adds nothing to the height. That is what proves a
/// slide along a surface in one step.
template <int MaxJoints>
Corners corners_along(const Vec3<double>& n, const AnyCore& core,
                      std::span<const RouteJoint> joints, const LinkPoses<double, MaxJoints>& X_WL,
                      double horizon) {
  Array<Vec3<double>, 8> points;
  Corners result;
  for_each_corner(core, [&](const Vec3<double>& p) { points[result.count++] = p; });
  if (joints.empty()) {
    // Of a core that stands still, only the highest corner matters.
    double top = dot(n, points[0]);
    for (; result.count > 1; --result.count) top = std::max(top, dot(n, points[result.count - 1]));
    result.corners[0] = {top, 0, 0, 0};
    return result;
  }

  // The sine of each axis's angle from n, at most. Only the turns between the two can change it.
  Array<double, MaxJoints> tilts;
  double swing = 0;
  for (std::size_t j = joints.size(); j-- > 0;) {
    const RouteJoint& joint = joints[j];
    if (joint.slides) continue;
    const double now = norm(cross(n, X_WL[joint.link].axes.z.vec3())) + 16 * double_epsilon;
    tilts[joint.link] = std::min(1.0, now + horizon * swing);
    swing += std::abs(joint.rate) * tilts[joint.link];
  }

  // One corner per SIMD lane.
  using P = Pack<double>;
  for (int first = 0; first < result.count; first += width<double>) {
    auto point = [&](int i) -> const auto& {
      return points[std::min(first + i, result.count - 1)];
    };
    Vec3<P> p{gather<double>([&](int i) { return point(i).x; }),
              gather<double>([&](int i) { return point(i).y; }),
              gather<double>([&](int i) { return point(i).z; })};
    Vec3<P> v{P{}, P{}, P{}}, a = v;
    P most_v{}, most_a{}, most_jerk{};
    for (const auto& [link, slides, rate] : joints) {
      Vec3<double> w = rate * X_WL[link].axes.z.vec3();
      const double r = std::abs(rate);
      if (slides) {
        v = v + w;
        most_v += r;
        continue;
      }
      Vec3<P> own = cross(w, p - X_WL[link].origin.vec3());
      a = a + cross(w, two * v + own);
      v = v + own;
      const P most_own = square_root(dot(own, own)) + r * horizon * most_v;
      most_jerk += tilts[link] * r * (3 * most_a + r * (3 * most_v + most_own));
      most_a += r * (2 * most_v + most_own);
      most_v += most_own;
    }
    const P height = dot(n, p), rate = dot(n, v), acceleration = dot(n, a);
    for (int i = 0; i < width<double>; ++i) {
      result.corners[first + i] = {lane<double>(height, i), lane<double>(rate, i),
                                   lane<double>(acceleration, i), lane<double>(most_jerk, i)};
    }
  }
  return result;
}

/// How long all corners of two cores stay `apart`, with each core's heights taken towards the
/// other. Only the part of that time up to the horizon is proven.
inline double time_apart(const Corners& first, const Corners& second, double apart,
                         double horizon) {
  double time = infinity;
  for (const Corner& a : first) {
    for (const Corner& b : second) {
      const double closing =
          a.acceleration + b.acceleration + (a.most_jerk + b.most_jerk) * horizon / 3;
      time = std::min(time, time_to_close(-(a.height + b.height) - apart, -(a.rate + b.rate),
                                          std::max(closing, 0.0)));
    }
  }
  return time;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
