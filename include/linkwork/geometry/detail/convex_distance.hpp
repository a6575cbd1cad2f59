// Between two convex parts, by the iteration of Gilbert, Johnson and Keerthi (1988).
//
// Along any unit vector n, the parts are at least as far apart as their furthest points towards
// each other. That is the lower bound, and it is the distance that we report, so the loop is safe
// whenever it stops. The gaps between those points give an upper bound, and the next n.
#pragma once

#include <linkwork/geometry/detail/closed_contact.hpp>
#include <linkwork/geometry/detail/part.hpp>
#include <linkwork/geometry/detail/simplex.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

inline constexpr int max_distance_iterations = 96;

/// When the iteration may stop.
struct Stopping {
  double precision;         // the bounds are this close,
  double far = infinity;    // or the distance is at least this,
  double near = -infinity;  // or it is below this, and the bounds are within `roughly`.
  double roughly = 0;
};

/// From a part to a half-space. It is signed.
inline Contact half_space_contact(const Part& a, const HalfSpaceCore& b) {
  const Vec3<double> p = a.support(-b.normal) - a.radius() * b.normal;
  return {dot(b.normal, p) - b.offset, p, -b.normal};
}

/// `n` is a unit vector, a guess at the normal. Only b may be a half-space. From any other part the
/// distance is never negative. After a stop at `far`, the point is not the nearest.
inline Contact convex_contact(const Part& a, const Part& b, Vec3<double> n, const Stopping& stop) {
  if (const auto* half_space = std::get_if<HalfSpaceCore>(&b.core()))
    return half_space_contact(a, *half_space);

  const double radii = a.radius() + b.radius();
  double lower = -infinity, upper = infinity;
  Vec3<double> normal = n;
  Simplex simplex;
  // Rounding can hold both bounds still for a step or two while the normal is still improving.
  for (int i = 0, idle = 0; i < max_distance_iterations && idle < 4; ++i, ++idle) {
    const Vec3<double> point = a.support(n);
    const Vec3<double> gap = b.support(-n) - point;
    if (const double apart = dot(n, gap) - radii; apart > lower) {
      if (apart >= stop.far) return {apart, point, n, infinity};
      lower = apart;
      normal = n;
      idle = 0;
    }
    if (upper - lower <= (upper < stop.near ? stop.roughly : stop.precision)) break;

    simplex.add(point, gap);
    if (const double length = simplex.length() - radii; length < upper) {
      upper = length;
      idle = 0;
    }
    if (simplex.is_full() || upper <= stop.precision) break;
    n = unit_or(simplex.direction(), n);
  }
  lower = std::max(lower, 0.0);
  return {lower, simplex.point() + std::min(a.radius(), simplex.length()) * normal, normal,
          std::max(upper - lower, 0.0)};
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
