// From the public shapes to their cores.
#pragma once

#include <algorithm>
#include <linkwork/geometry/detail/any_core.hpp>
#include <linkwork/geometry/shapes.hpp>
#include <vector>

namespace linkwork::detail {

inline Solid<TriangleCore> triangle_solid(Vec3<double> a, Vec3<double> b, Vec3<double> c) {
  const Mat3<Vec3<double>> R = axes_along(b - a, c - a);
  const TriangleCore core{
      {R, a}, dot(R.x, b - a), {dot(R.x, c - a), std::max(0.0, dot(R.y, c - a)), {}}};
  return {core, 0, size_of(a, b, c)};
}

inline Solid<BoxCore> box_solid(const Vec3<double>& centre, Vec3<double> u, Vec3<double> v,
                                Vec3<double> w) {
  // The longest edges have the best-known directions.
  const auto order = [](Vec3<double>& a, Vec3<double>& b) {
    if (dot(a, a) < dot(b, b)) std::swap(a, b);
  };
  order(v, w);
  order(u, v);
  order(v, w);
  const Mat3<Vec3<double>> R = axes_along(u, v);
  const auto extent = [&](const Vec3<double>& axis) {
    return sum_of_magnitudes({dot(axis, u), dot(axis, v), dot(axis, w)});
  };
  return {{{R, centre}, {extent(R.x), extent(R.y), extent(R.z)}}, 0, size_of(centre, u, v, w)};
}

template <class T>
Solid<SegmentCore> solid_of(const Capsule<T>& s) {
  const auto a = to_vec3<double>(s.a), b = to_vec3<double>(s.b);
  return {segment_from(a, b - a), as<double>(s.radius), size_of(a, b)};
}

template <class T>
Solid<SegmentCore> solid_of(const Sphere<T>& s) {
  return solid_of(Capsule<T>(s.centre, s.centre, s.radius));
}

template <class T>
Solid<TriangleCore> solid_of(const Triangle<T>& s) {
  return triangle_solid(to_vec3<double>(s.a), to_vec3<double>(s.b), to_vec3<double>(s.c));
}

template <class T>
Solid<BoxCore> solid_of(const Rectangle<T>& s) {
  return box_solid(to_vec3<double>(s.centre), to_vec3<double>(s.u), to_vec3<double>(s.v), zero3);
}

template <class T>
Solid<BoxCore> solid_of(const Box<T>& s) {
  return box_solid(to_vec3<double>(s.centre), to_vec3<double>(s.u), to_vec3<double>(s.v),
                   to_vec3<double>(s.w));
}

template <class T>
Solid<HalfSpaceCore> solid_of(const HalfSpace<T>& s) {
  const auto [x, y, z] = to_vec3<double>(s.normal);
  // The normal's own length may overflow or be subnormal.
  const double scale = std::max({std::abs(x), std::abs(y), std::abs(z)});
  const Vec3<double> n{x / scale, y / scale, z / scale};
  const double length = norm(n);
  const HalfSpaceCore core{{n.x / length, n.y / length, n.z / length},
                           as<double>(s.offset) / scale / length};
  return {core, 0, size_of(core.offset * core.normal)};
}

/// Ends that coincide give the axis no direction, so the solid is then the ball around any disc.
template <class T>
Solid<CylinderCore> solid_of(const Cylinder<T>& s) {
  const auto a = to_vec3<double>(s.a), b = to_vec3<double>(s.b);
  const Vec3<double> axis = unit_or(b - a, zero3);
  const auto radius = as<double>(s.radius);
  const bool is_ball = dot(axis, axis) == 0 || radius < 0;  // Solid::valid sees a negative radius.
  return {{0.5 * (a + b), axis, norm(b - a) / 2, is_ball ? 0 : radius},
          is_ball ? radius : 0,
          size_of(a, b) + std::abs(radius)};
}

/// The core borrows the shape's tree.
Solid<TreeCore> solid_of(const TreeShape auto& shape) {
  const auto& [tree, X] = TreeAccess::placed(shape);
  return {{X, tree.get()}, 0, tree ? tree->box.size + size_of(X.p) : not_a_number<double>()};
}

/// Only a monitor has its points.
inline Solid<SegmentCore> solid_of(const PointCloud& cloud) {
  return {{}, cloud.radius, not_a_number<double>()};
}

Solid<AnyCore> solid_of(const std::same_as<Shape> auto& shape) {
  return std::visit(
      [](const auto& s) {
        const auto [core, radius, size] = solid_of(s);
        return Solid<AnyCore>{core, radius, size};
      },
      shape);
}

/// Whether a shape that is no half-space is more than a point.
bool has_extent(const std::same_as<Shape> auto& shape) {
  const Solid<AnyCore> solid = solid_of(shape);
  if (!solid.valid()) return false;
  const std::vector<Vec3<double>> corners = corners_of(solid.core);
  const auto differs = [&](const Vec3<double>& p) { return sum_of_magnitudes(p - corners[0]) > 0; };
  return solid.radius + growth_of(solid.core) > 0 || std::ranges::any_of(corners, differs);
}

}  // namespace linkwork::detail
