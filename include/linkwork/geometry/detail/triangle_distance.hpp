// From a segment to a triangle, in the manner of segment_distance.hpp.
#pragma once

#include <linkwork/geometry/detail/segment_distance.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// To one of its edges, or from the segment's point nearest the plane to the face.
template <class T>
LINKWORK_INLINE Nearest<T> nearest(const Segment<Vec3<T>>& segment, const TriangleCore& triangle) {
  auto a = seen_from(triangle.X, segment);
  auto b = triangle.length * unit_x;
  const auto& c = triangle.apex;
  auto best = nearer(nearer(nearest(a, segment_from(zero3, b)), nearest(a, segment_from(b, c - b))),
                     nearest(a, segment_from(zero3, c)));

  const T t = clamp(-a.start.z / (a.along.z + tiny_divisor), 0, 1);
  auto p = a.start + t * a.along;
  auto face = Nearest<T>::at(t, -p.z * unit_z);
  // Beyond a needle's tip, rounding can put a point inside both long edges, so y is bounded too.
  const T inside = lesser(lesser(p.y, c.y - p.y), lesser(cross(p, c).z, cross(c - b, p - b).z));
  face.square = inside > 0 ? face.square : best.square;
  best = nearer(face, best);
  return {best.square, best.t, triangle.X.R * best.gap};
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
