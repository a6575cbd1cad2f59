// From a segment to a segment, in closed form, with no branch and no threshold. The first one's
// numbers may be packs, one segment per SIMD lane.
//
// Every candidate is a true pair of points, so none is too near, and one of them is the nearest.
// A divisor of zero, as for parallel or zero-length shapes, means that any parameter will do. With
// `tiny_divisor` added the quotient is a number, and `clamp` turns it into a parameter.
#pragma once

#include <linkwork/geometry/detail/cores.hpp>
#include <linkwork/math/detail/simd/select.hpp>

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

/// Minimises |w + s v - t u| over s and t in [0, 1]. It starts where the two lines come nearest,
/// then projects onto each segment in turn:
///
///   t0 = clamp((w x v) . n / n . n),  with n = u x v
///   s  = clamp((t0 u - w) . v / v . v)
///   t  = clamp((w + s v) . u / u . u)
///
/// Cross products keep their accuracy for nearly parallel lines, where a determinant would not.
template <class T, class... B>
LINKWORK_INLINE Nearest<T> nearest(const Segment<Vec3<T>>& a, const Segment<B...>& b) {
  const auto& u = a.along;
  const auto& v = b.along;
  auto w = b.start - a.start;
  auto n = cross(u, v);
  const T t0 = clamp(dot(cross(w, v), n) / (dot(n, n) + tiny_divisor), 0, 1);
  const T s = clamp(dot(t0 * u - w, v) * b.inverse_square, 0, 1);
  auto to_b = w + s * v;
  const T t = clamp(dot(to_b, u) * a.inverse_square, 0, 1);
  return Nearest<T>::at(t, to_b - t * u);
}

/// From the box around a segment to another box along the axes, which is a quick lower bound.
template <class T>
LINKWORK_INLINE T squared_gap(const Segment<Vec3<T>>& a, const Vec3<double>& low,
                              const Vec3<double>& high) {
  const auto gap = [](const T& start, const T& along, double from, double to) LINKWORK_LAMBDA {
    const T below = from - (start + greater(along, T{})), above = start + lesser(along, T{}) - to;
    return greater(greater(below, above), T{});
  };
  Vec3<T> gaps{gap(a.start.x, a.along.x, low.x, high.x), gap(a.start.y, a.along.y, low.y, high.y),
               gap(a.start.z, a.along.z, low.z, high.z)};
  return dot(gaps, gaps);
}

/// The segment in the frame whose pose is X.
template <class T>
LINKWORK_INLINE Segment<Vec3<T>> seen_from(const Pose<double>& X, const Segment<Vec3<T>>& a) {
  return {X.R.transposed_times(a.start - X.p), X.R.transposed_times(a.along), a.inverse_square};
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
