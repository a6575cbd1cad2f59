// Where to cut a chunk whose hull bulges.
#pragma once

#include <linkwork/io/detail/pieces/chunk.hpp>
#include <linkwork/io/detail/pieces/fit.hpp>
#include <linkwork/io/detail/pieces/thinning.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Across the middle of a hull's longest chord.
inline Plane halving_plane(std::span<const Point3> corners) {
  const Point3 normal = unit_or(longest_chord(corners), unit_x);
  const auto end = [&](double sign) {
    return point_of_most(corners, [&](const Point3& p) { return sign * dot(normal, p); });
  };
  return {0.5 * (end(1) + end(-1)), normal};
}

/// How far the hulls of the two halves draw back from the bulges. Even halves count for a little,
/// since they keep the tree shallow.
inline double merit_of(const Plane& plane, const Chunk& chunk, std::span<const Point3> corners,
                       std::span<const Bulge> bulges) {
  double below = 0, above = 0;
  for (const Point3& p : corners) {
    below = std::max(below, -plane.height(p));
    above = std::max(above, plane.height(p));
  }
  const Array<Chunk, 2> halves = chunk.cut(plane);
  if (halves[0].points.size() == 0 || halves[1].points.size() == 0) return -1;
  const double evenness = std::min(below, above) / (below + above);
  const HullGauge lower(halves[0].points), upper(halves[1].points);
  double merit = 0;
  for (const Bulge& bulge : bulges) {
    const double precision = bulge.depth / 20;
    const double gain =
        std::min(lower.distance(bulge.point, precision), upper.distance(bulge.point, precision));
    merit += gain + 0.2 * evenness * bulge.depth;
  }
  return merit * std::min(1.0, 0.25 + 5 * evenness);
}

/// The best of a few planes through the surface under the deepest bulge. They pass a `nudge` above
/// it, so that a flat face goes whole to the half that it belongs to.
inline Plane cutting_plane(const Chunk& chunk, std::span<const Point3> corners,
                           std::span<const Bulge> bulges, const Surface& surface, double nudge) {
  const Bulge& deepest = bulges[0];
  const Facet& floor = surface.facets()[deepest.facet];
  const Point3 foot = floor.nearest(deepest.point);
  const Point3 up = unit_or(deepest.point - foot, deepest.outward);
  const Mat3<Point3> box = snug_box(corners).X.R;

  Plane best = halving_plane(corners);
  double most = merit_of(best, chunk, corners, bulges);
  const auto consider = [&](const Point3& direction) {
    const Plane plane{foot + nudge * up, unit_or(direction, up)};
    const double merit = merit_of(plane, chunk, corners, bulges);
    if (merit <= most) return;
    most = merit;
    best = plane;
  };
  for (const Point3& direction : {floor.normal, cross(up, deepest.outward), box.x, box.y, box.z})
    consider(direction);
  return best;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
