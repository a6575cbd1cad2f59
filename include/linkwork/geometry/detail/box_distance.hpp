// From a segment to a box, in the manner of segment_distance.hpp.
#pragma once

#include <linkwork/geometry/detail/segment_distance.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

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
  const T z =
      clamp(p.z + d.z * (across / (d.x * d.x + d.y * d.y + tiny_divisor)), -half.z, half.z) - p.z;
  return (across + z * d.z) * inverse_square;
}

/// The distance along a line is convex, so the segment's best parameter is the line's,
/// clamped. The line either enters the box or comes nearest to an edge.
template <class T>
LINKWORK_INLINE Nearest<T> nearest(const Segment<Vec3<T>>& segment, const BoxCore& box) {
  auto a = seen_from(box.X, segment);
  const Vec3<T>& p = a.start;
  const Vec3<T>& d = a.along;
  const Vec3<double>& h = box.half;
  auto at = [&](const T& on_line) LINKWORK_LAMBDA {
    const T t = clamp(on_line, 0, 1);
    auto x = p + t * d;
    return Nearest<T>::at(
        t, Vec3{clamp(x.x, -h.x, h.x), clamp(x.y, -h.y, h.y), clamp(x.z, -h.z, h.z)} - x);
  };
  auto enters = [](const T& start, const T& along, double half) LINKWORK_LAMBDA {
    const T rate = along + tiny_divisor;
    return (times_sign(as<T>(-half), rate) - start) / rate;
  };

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

}  // namespace linkwork::detail::inline LINKWORK_ISA
