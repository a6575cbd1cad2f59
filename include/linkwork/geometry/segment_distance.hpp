// From a segment to another core, in closed form, with no branch and no threshold. The segment's
// numbers may be packs, one segment per SIMD lane.
//
// Every candidate is a true pair of points, so none is too near, and one of them is the nearest.
// A division by zero, as for parallel or zero-length shapes, means that any parameter will do, and
// `clamp` turns its result into one.
#pragma once

#include <linkwork/geometry/cores.hpp>
#include <linkwork/math/select.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The segment's nearest point is at parameter t, and `gap` leads from there to the other core.
template <class T>
struct Nearest {
  T square;
  T t;
  Vec3<T> gap;

  LINKWORK_INLINE static Nearest at(const T& t, const Vec3<T>& gap) {
    return {dot(gap, gap), t, gap};
  }
};

template <class T>
LINKWORK_INLINE Nearest<T> nearer(const Nearest<T>& a, const Nearest<T>& b) {
  auto first = a.square < b.square;
  return {lesser(a.square, b.square), first ? a.t : b.t, select(first, a.gap, b.gap)};
}

/// To a segment. Start where the two lines come nearest, then project onto each segment in turn.
/// Cross products keep their accuracy for nearly parallel lines, where a determinant would not.
template <class T, class... B>
LINKWORK_INLINE Nearest<T> nearest(const Segment<Vec3<T>>& a, const Segment<B...>& b) {
  const auto& u = a.along;
  const auto& v = b.along;
  auto w = b.start - a.start;
  auto n = cross(u, v);
  const T on_line = clamp(dot(cross(w, v), n) / dot(n, n), 0, 1);
  const T s = clamp(dot(on_line * u - w, v) * b.inverse_square, 0, 1);
  auto to_b = w + s * v;
  const T t = clamp(dot(to_b, u) * a.inverse_square, 0, 1);
  return Nearest<T>::at(t, to_b - t * u);
}

template <class T>
LINKWORK_INLINE Segment<Vec3<T>> seen_from(const Pose<double>& X, const Segment<Vec3<T>>& a) {
  return {X.R.transposed_times(a.start - X.p), X.R.transposed_times(a.along), a.inverse_square};
}

/// To a triangle: to one of its edges, or from the segment's point nearest the plane to the face.
template <class T>
LINKWORK_INLINE Nearest<T> nearest(const Segment<Vec3<T>>& segment, const TriangleCore& triangle) {
  auto a = seen_from(triangle.X, segment);
  auto b = triangle.length * unit_x;
  const auto& c = triangle.apex;
  auto best = nearer(nearer(nearest(a, segment_from(zero3, b)), nearest(a, segment_from(b, c - b))),
                     nearest(a, segment_from(zero3, c)));

  const T t = clamp(-a.start.z / a.along.z, 0, 1);
  auto p = a.start + t * a.along;
  auto face = Nearest<T>::at(t, -p.z * unit_z);
  // Beyond a needle's tip, rounding can put a point inside both long edges, so y is bounded too.
  const T inside = lesser(lesser(p.y, c.y - p.y), lesser(cross(p, c).z, cross(c - b, p - b).z));
  face.square = inside > 0 ? face.square : best.square;
  best = nearer(face, best);
  return {best.square, best.t, triangle.X.R * best.gap};
}

/// (y, z, x), which turns code for the z axis into code for the next one.
template <class T>
LINKWORK_INLINE Vec3<T> cycled(const Vec3<T>& a) {
  return {a.y, a.z, a.x};
}

/// Where the line p + t d comes nearest to the one edge along z that can be nearest to it: seen
/// along z, that on the line's side of the box.
template <class T>
LINKWORK_INLINE T nearest_to_z_edge(const Vec3<T>& p, const Vec3<T>& d, const T& inverse_square,
                                    const Vec3<double>& half) {
  const T side = cross(p, d).z;
  const T x = times_sign(times_sign(as<T>(half.x), side), d.y) - p.x;
  const T y = times_sign(times_sign(as<T>(-half.y), side), d.x) - p.y;
  const T across = x * d.x + y * d.y;
  const T z = clamp(p.z + d.z * (across / (d.x * d.x + d.y * d.y)), -half.z, half.z) - p.z;
  return (across + z * d.z) * inverse_square;
}

/// To a box. The distance along a line is convex, so the segment's best parameter is the line's,
/// clamped. The line either enters the box or comes nearest to an edge.
template <class T>
LINKWORK_INLINE Nearest<T> nearest(const Segment<Vec3<T>>& segment, const BoxCore& box) {
  auto a = seen_from(box.X, segment);
  const Vec3<T>&p = a.start, &d = a.along;
  const Vec3<double>& h = box.half;
  auto at = [&](const T& on_line) LINKWORK_LAMBDA {
    const T t = clamp(on_line, 0, 1);
    auto x = p + t * d;
    return Nearest<T>::at(
        t, Vec3{clamp(x.x, -h.x, h.x), clamp(x.y, -h.y, h.y), clamp(x.z, -h.z, h.z)} - x);
  };
  auto enters = [](const T& start, const T& along, double half)
                    LINKWORK_LAMBDA { return (times_sign(as<T>(-half), along) - start) / along; };

  const T inside =
      greater(enters(p.x, d.x, h.x),
              greater(enters(p.y, d.y, h.y), greater(enters(p.z, d.z, h.z), as<T>(0.0))));
  const T by_z = nearest_to_z_edge(p, d, a.inverse_square, h);
  const T by_x = nearest_to_z_edge(cycled(p), cycled(d), a.inverse_square, cycled(h));
  const T by_y =
      nearest_to_z_edge(cycled(cycled(p)), cycled(cycled(d)), a.inverse_square, cycled(cycled(h)));
  auto best = nearer(nearer(at(inside), at(by_z)), nearer(at(by_x), at(by_y)));
  return {best.square, best.t, box.X.R * best.gap};
}

/// The distance between the cores, for a pack of segments.
template <class Core>
LINKWORK_INLINE Pack<double> core_distances(const Segment<Vec3<Pack<double>>>& segments,
                                            const Core& core) {
  if constexpr (std::same_as<Core, HalfSpaceCore>) {
    const Pack<double> drop = lesser(dot(segments.along, core.normal), Pack<double>{});
    return dot(segments.start, core.normal) + drop - core.offset;
  } else {
    return square_root(nearest(segments, core).square);
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
