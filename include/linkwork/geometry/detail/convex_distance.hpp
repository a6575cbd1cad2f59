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
  double precision;              // the bounds are this close,
  double far_enough = infinity;  // or the distance is at least this,
  double too_near = -infinity;   // or it is below this, and the bounds are within this share of it.
  double roughly = 0;

  bool is_met(double lower, double upper) const {
    return upper - lower <= (upper < too_near ? roughly * upper : precision);
  }
};

/// From a part to a half-space. It is signed.
inline Contact half_space_contact(const Part& a, const HalfSpaceCore& b) {
  const Vec3<double> p = a.support(-b.normal) - a.radius() * b.normal;
  return {dot(b.normal, p) - b.offset, p, -b.normal};
}

/// The furthest points of two parts towards each other along a unit vector.
struct Probe {
  Vec3<double> n, on_a, on_b;

  static Probe along(const Vec3<double>& n, const Part& a, const Part& b) {
    return {n, a.support(n), b.support(-n)};
  }

  double gap() const { return dot(n, on_b - on_a); }
};

/// It starts from a probe along a guess at the normal. Only b may be a half-space. From any other
/// part the distance is never negative. After a stop at `far_enough`, the point is not the nearest.
inline Contact convex_contact(const Part& a, const Part& b, Probe probe, const Stopping& stop) {
  if (const auto* half_space = std::get_if<HalfSpaceCore>(&b.core()))
    return half_space_contact(a, *half_space);

  const double radii = a.radius() + b.radius();
  double lower = -infinity, upper = infinity;
  Vec3<double> normal = probe.n, point = probe.on_a;
  Simplex simplex;
  // Rounding can hold both bounds still for a step or two while the normal is still improving.
  for (int i = 0, idle = 0; i < max_distance_iterations && idle < 4; ++i, ++idle) {
    if (const double apart = probe.gap() - radii; apart > lower) {
      if (apart >= stop.far_enough) return {apart, probe.on_a, probe.n, infinity};
      lower = apart;
      normal = probe.n;
      idle = 0;
    }
    if (stop.is_met(lower, upper)) break;

    simplex.add(probe.on_a, probe.on_b - probe.on_a);
    if (const double length = simplex.length() - radii; length < upper) {
      upper = length;
      point = simplex.point();
      idle = 0;
    }
    if (simplex.is_full() || upper <= stop.precision || stop.is_met(lower, upper)) break;

    // The supports need not wait for the direction's length.
    const Vec3<double>& d = simplex.direction();
    if (!(dot(d, d) >= tiny_divisor)) break;
    probe = {(1 / norm(d)) * d, a.support(d), b.support(-d)};
  }
  // Parts that meet have no normal, but a point of both lies along the shortest gap.
  if (upper <= stop.precision) normal = unit_or(simplex.direction(), normal);
  lower = std::max(lower, 0.0);
  return {lower, point + std::min(a.radius(), upper + radii) * normal, normal,
          std::max(upper - lower, 0.0)};
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
