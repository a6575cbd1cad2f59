// The part of a solid that lies within some planes, and how one more plane cuts it in two.
#pragma once

#include <linkwork/io/detail/pieces/surface.hpp>

namespace linkwork::detail {

struct Plane {
  Point3 point, normal;

  double height(const Point3& p) const { return dot(normal, p - point); }

  /// Where the segment between two points on opposite sides passes through it.
  Point3 crossing(const Point3& a, const Point3& b) const {
    const double from = height(a), to = height(b);
    return a + std::clamp(from / (from - to), 0.0, 1.0) * (b - a);
  }
};

/// The hull of its points is the hull of that part of the solid. They are the corners of what is
/// left of the triangles, and the corners inside the solid where earlier cuts meet.
struct Chunk {
  List<Point3> points;
  List<int> corners;  // of each polygon in turn, as indices of points
  List<int> ends;     // of each polygon in `corners`

  /// Calls `visit(from, to)` for each edge of a polygon, and `close()` after its last.
  void for_each_edge(const auto& visit, const auto& close) const {
    for (int first = 0; const int end : ends) {
      for (int k = first; k < end; ++k) visit(corners[k == first ? end - 1 : k - 1], corners[k]);
      close();
      first = end;
    }
  }

  /// The parts below and above a plane, without the corners inside the solid that it adds.
  Array<Chunk, 2> cut(const Plane& plane) const {
    Array<Chunk, 2> halves;
    List<int> side, index;
    for (const Point3& p : points) {
      const int own = plane.height(p) > 0 ? 1 : 0;
      side.add(own);
      index.add(halves[own].points.add(p));
    }
    for_each_edge(
        [&](int from, int to) {
          if (side[from] != side[to]) {
            const Point3 x = plane.crossing(points[from], points[to]);
            for (Chunk& half : halves.items) half.corners.add(half.points.add(x));
          }
          halves[side[to]].corners.add(index[to]);
        },
        [&] {
          for (Chunk& half : halves.items) {
            const int closed = half.ends.size() == 0 ? 0 : half.ends[half.ends.size() - 1];
            if (half.corners.size() > closed) half.ends.add(half.corners.size());
          }
        });
    return halves;
  }
};

}  // namespace linkwork::detail
