// A box and a capsule around some points. They are snug, though not the smallest.
#pragma once

#include <linkwork/geometry/detail/directions.hpp>
#include <span>
#include <vector>

namespace linkwork::detail {

/// The first of at least one point for which `measure` is greatest.
inline Vec3<double> point_of_most(std::span<const Vec3<double>> points, const auto& measure) {
  return *std::ranges::max_element(points, {}, measure);
}

/// From the point that is furthest from the first, to the point that is furthest from that.
inline Vec3<double> longest_chord(std::span<const Vec3<double>> points) {
  const auto furthest_from = [&](const Vec3<double>& o) {
    return point_of_most(points, [&](const Vec3<double>& p) { return dot(p - o, p - o); });
  };
  const Vec3<double> start = furthest_from(points[0]);
  return furthest_from(start) - start;
}

inline BoxCore box_with_axes(const Mat3<Vec3<double>>& R, std::span<const Vec3<double>> points) {
  Vec3<double> low = R.transposed_times(points[0]), high = low;
  for (const Vec3<double>& point : points) {
    const Vec3<double> p = R.transposed_times(point);
    low = lowest(low, p);
    high = highest(high, p);
  }
  return {{R, 0.5 * (R * (low + high))}, 0.5 * (high - low)};
}

/// The box of least surface that is found by turning about each axis in turn, by ever less.
inline BoxCore snug_box(std::span<const Vec3<double>> points) {
  const auto area = [](const BoxCore& box) {
    return box.half.x * box.half.y + box.half.y * box.half.z + box.half.z * box.half.x;
  };
  BoxCore best = box_with_axes({unit_x, unit_y, unit_z}, points);
  const auto consider = [&](const Vec3<double>& x, const Vec3<double>& y) {
    const BoxCore box = box_with_axes(axes_along(x, y), points);
    if (area(box) < area(best)) best = box;
  };
  consider(longest_chord(points), unit_x);
  for (const double slope : {0.6, 0.3, 0.15, 0.08, 0.04, 0.02, 0.01}) {
    for (const double turn : {slope, -slope}) {
      consider(best.X.R.x, best.X.R.y + turn * best.X.R.z);
      consider(best.X.R.x + turn * best.X.R.y, best.X.R.y);
      consider(best.X.R.x + turn * best.X.R.z, best.X.R.y);
    }
  }
  return best;
}

/// Encloses everything within `radius` of the points' hull.
inline Solid<BoxCore> enclosing_box(std::span<const Vec3<double>> points, double radius) {
  const BoxCore box = snug_box(points);
  return {box, radius, size_of(box.X.p, box.half) + radius};
}

/// Encloses everything within `radius` of the points' hull. It lies along their box.
inline Solid<SegmentCore> enclosing_capsule(std::span<const Vec3<double>> points, double radius) {
  const auto [X, half] = snug_box(points);
  const Vec3<double> axis = half.x >= std::max(half.y, half.z) ? X.R.x
                            : half.y >= half.z                 ? X.R.y
                                                               : X.R.z;
  const auto off_axis = [&](const Vec3<double>& p, const Vec3<double>& on_axis) {
    return norm(cross(p - on_axis, axis));
  };
  const Vec3<double> centre = X.p;
  const double around = off_axis(
      point_of_most(points, [&](const Vec3<double>& p) { return off_axis(p, centre); }), centre);

  // Each end goes only as far as some point needs it to.
  double low = infinity, high = -low;
  for (const Vec3<double>& p : points) {
    const double off = off_axis(p, centre);
    const double spare = std::sqrt(std::max(0.0, (around - off) * (around + off)));
    low = std::min(low, dot(p - centre, axis) + spare);
    high = std::max(high, dot(p - centre, axis) - spare);
  }
  if (low > high) low = high = (low + high) / 2;
  return {segment_from(centre + low * axis, (high - low) * axis), around + radius,
          size_of(centre, half) + radius};
}

}  // namespace linkwork::detail
