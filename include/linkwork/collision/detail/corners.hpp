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

/// Corners whose hull, grown by a radius, encloses a part.
class Outline {
 public:
  /// Along n it is as high as the part, or higher by at most `spare`.
  Outline(const Part& part, const Vec3<double>& n, double spare) : part_(part) {
    const auto add = [&](const Vec3<double>& p) { few_[count_++] = p; };
    const auto* cylinder = std::get_if<CylinderCore>(&part.core());
    if (part.is_piece()) {
      count_ = part.point_count();
      radius_ = part.radius();
    } else if (cylinder == nullptr) {
      for_each_corner(part.core(), add);
    } else if (const double r = cylinder->radius;
               r * (1 - norm(cross(n, cylinder->axis))) <= spare) {
      for_each_corner(*cylinder, add);  // From its side, a cylinder is a capsule.
      radius_ = r;
    } else {
      for_each_corner(
          BoxCore{{axes_along(cylinder->axis, n), cylinder->centre}, {cylinder->half_length, r, r}},
          add);
    }
  }

  int count() const { return count_; }
  double radius() const { return radius_; }
  Vec3<double> operator[](int i) const { return part_.is_piece() ? part_.point(i) : few_[i]; }

  double height(const Vec3<double>& n) const {
    if (part_.is_piece()) return dot(n, part_.support(n)) + radius_;
    double top = -infinity;
    for (int i = 0; i < count_; ++i) top = std::max(top, dot(n, few_[i]));
    return top + radius_;
  }

 private:
  Part part_;
  Array<Vec3<double>, 8> few_;
  int count_ = 0;
  double radius_ = 0;
};

/// Visits the corners of an outline that `joints` carry, as seen from beyond the last of them.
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
void for_each_corner_along(const Vec3<double>& n, const Outline& outline,
                           std::span<const RouteJoint> joints,
                           const LinkPoses<double, MaxJoints>& X_WL, double horizon,
                           const auto& visit) {
  // Of a part that stands still, only the highest corner matters.
  if (joints.empty()) return visit(Corner{outline.height(n), 0, 0, 0});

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
  for (int first = 0; first < outline.count(); first += width<double>) {
    const int count = std::min(width<double>, outline.count() - first);
    Array<Vec3<double>, width<double>> points;
    for (int i = 0; i < width<double>; ++i) points[i] = i < count ? outline[first + i] : points[0];
    Vec3<P> p{gather<double>([&](int i) { return points[i].x; }),
              gather<double>([&](int i) { return points[i].y; }),
              gather<double>([&](int i) { return points[i].z; })};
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
    const P height = dot(n, p) + outline.radius(), rate = dot(n, v), acceleration = dot(n, a);
    for (int i = 0; i < count; ++i) {
      visit(Corner{lane<double>(height, i), lane<double>(rate, i), lane<double>(acceleration, i),
                   lane<double>(most_jerk, i)});
    }
  }
}

/// The distance that two cores must keep, and how fast it grows by t.
struct Spacing {
  double now, growth;
};

/// How long two corners stay `apart`, with each one's height taken towards the other. Only the part
/// of that time up to the horizon is proven.
inline double time_apart(const Corner& a, const Corner& b, Spacing apart, double horizon) {
  const double closing =
      a.acceleration + b.acceleration + (a.most_jerk + b.most_jerk) * horizon / 3;
  return time_to_close(-(a.height + b.height) - apart.now, -(a.rate + b.rate) - apart.growth,
                       std::max(closing, 0.0));
}

/// How long two outlines stay `apart` along n, which leads from a to b. Each has the joints that
/// move it as seen from the link that holds n. If b moves, it may not be a piece.
template <int MaxJoints>
double time_apart(const Outline& a, std::span<const RouteJoint> joints_of_a, const Outline& b,
                  std::span<const RouteJoint> joints_of_b, const Vec3<double>& n,
                  const LinkPoses<double, MaxJoints>& X_WL, Spacing apart, double horizon) {
  Array<Corner, 8> of_b;
  int count = 0;
  for_each_corner_along(-n, b, joints_of_b, X_WL, horizon,
                        [&](const Corner& corner) { of_b[count++] = corner; });
  double time = infinity;
  for_each_corner_along(n, a, joints_of_a, X_WL, horizon, [&](const Corner& corner) {
    for (int i = 0; i < count; ++i)
      time = std::min(time, time_apart(corner, of_b[i], apart, horizon));
  });
  return time;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
