// A shape is a core and a radius around it. These are the four kinds of core whose distances have a
// closed form, each held as those need it. They are always in double.
#pragma once

#include <linkwork/math/detail/spatial/pose.hpp>

namespace linkwork::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double double_epsilon = std::numeric_limits<double>::epsilon();

/// Beyond this size the fourth powers in the kernels could overflow, so a shape is invalid.
inline constexpr double largest_size = 1e70;

/// Added to a divisor, it changes no number but zero. So no kernel computes 0 / 0, and none depends
/// on how a compiler compares a NaN.
inline constexpr double tiny_divisor = std::numeric_limits<double>::min();

/// The points start + t along, for t in [0, 1].
template <class Start, class Along = Start, class Number = decltype(Start::x)>
struct Segment {
  Start start;
  Along along;
  Number inverse_square;  // 1 / |along|^2, which is huge for a point
};
template <class Start, class Along, class Number>
Segment(Start, Along, Number) -> Segment<Start, Along, Number>;

template <class... A, class... B>
LINKWORK_INLINE auto segment_from(const Vec3<A...>& start, const Vec3<B...>& along) {
  return Segment{start, along, 1.0 / (dot(along, along) + tiny_divisor)};
}

using SegmentCore = Segment<Vec3<double>>;

/// In its own frame the corners are the origin, (length, 0) and `apex`, with apex.y >= 0.
struct TriangleCore {
  Pose<double> X;
  double length;
  Vec3<double, double, Zero> apex;
};

/// Centred in its own frame. A rectangle is a box with no thickness.
struct BoxCore {
  Pose<double> X;
  Vec3<double> half;
};

/// Solid where normal . x <= offset, with a unit normal.
struct HalfSpaceCore {
  Vec3<double> normal;
  double offset;
};

template <class Core>
struct Solid {
  Core core;
  double radius;
  double size;  // bounds every number that went into the core, and so its rounding

  bool valid() const {
    return is_finite(size + radius) && radius >= 0 && size + radius < largest_size;
  }
};

LINKWORK_INLINE SegmentCore operator*(const Pose<double>& X, const SegmentCore& core) {
  return {X * core.start, X.R * core.along, core.inverse_square};
}
inline TriangleCore operator*(const Pose<double>& X, const TriangleCore& core) {
  return {X * core.X, core.length, core.apex};
}
inline BoxCore operator*(const Pose<double>& X, const BoxCore& core) {
  return {X * core.X, core.half};
}
inline HalfSpaceCore operator*(const Pose<double>& X, const HalfSpaceCore& core) {
  const Vec3<double> normal = X.R * core.normal;
  return {normal, core.offset + dot(normal, X.p)};
}

void for_each_corner(const SegmentCore& core, const auto& visit) {
  visit(core.start);
  visit(core.start + core.along);
}

void for_each_corner(const TriangleCore& core, const auto& visit) {
  visit(core.X.p);
  visit(core.X * (core.length * unit_x));
  visit(core.X * core.apex);
}

void for_each_corner(const BoxCore& core, const auto& visit) {
  const auto [x, y, z] = core.half;
  for (int i = 0; i < 8; ++i) {
    visit(core.X * Vec3{(i & 1) != 0 ? x : -x, (i & 2) != 0 ? y : -y, (i & 4) != 0 ? z : -z});
  }
}

/// A half-space has no corners. Along its normal, any point of its plane serves as one.
void for_each_corner(const HalfSpaceCore& core, const auto& visit) {
  visit(core.offset * core.normal);
}

void for_each_edge(const TriangleCore& core, const auto& visit) {
  const Vec3<double> ab = core.length * core.X.R.x;
  const Vec3<double> ac = core.X.R * core.apex;
  visit(segment_from(core.X.p, ab));
  visit(segment_from(core.X.p, ac));
  visit(segment_from(core.X.p + ab, ac - ab));
}

void for_each_edge(const BoxCore& core, const auto& visit) {
  const auto edges_along = [&](const Vec3<double>& u, const Vec3<double>& v,
                               const Vec3<double>& w) {
    for (const Vec3<double>& side : {v + w, v - w, w - v, -v - w})
      visit(segment_from(core.X.p + side - u, two * u));
  };
  const auto [x, y, z] = core.X.R;
  const auto [hx, hy, hz] = core.half;
  edges_along(hx * x, hy * y, hz * z);
  edges_along(hy * y, hz * z, hx * x);
  edges_along(hz * z, hx * x, hy * y);
}

}  // namespace linkwork::detail
