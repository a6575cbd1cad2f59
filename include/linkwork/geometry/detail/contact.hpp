// Between any two solids, by way of segments.
#pragma once

#include <linkwork/geometry/detail/any_shape.hpp>
#include <linkwork/geometry/detail/box_distance.hpp>
#include <linkwork/geometry/detail/solids.hpp>
#include <linkwork/geometry/detail/triangle_distance.hpp>
#include <linkwork/geometry/separation.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The second core's nearest point is at point + distance normal.
struct Contact {
  double distance;
  Vec3<double> point;
  Vec3<double> normal;

  static Contact none() {
    constexpr auto nan = not_a_number<double>();
    return {nan, {nan, nan, nan}, {nan, nan, nan}};
  }

  Contact reversed() const { return {distance, point + distance * normal, -normal}; }
};

template <class Core>
concept Polytope = std::same_as<Core, TriangleCore> || std::same_as<Core, BoxCore>;

template <class A, class B>
Contact core_contact(const A& a, const B& b) {
  Contact best{std::numeric_limits<double>::infinity(), zero3, unit_z};
  const auto consider = [&](const Contact& candidate) {
    if (candidate.distance < best.distance) best = candidate;
  };

  if constexpr (std::same_as<A, HalfSpaceCore> && std::same_as<B, HalfSpaceCore>) {
    best = Contact::none();
  } else if constexpr (std::same_as<B, HalfSpaceCore>) {
    for_each_corner(a, [&](const Vec3<double>& p) {
      consider({dot(b.normal, p) - b.offset, p, -b.normal});
    });
  } else if constexpr (std::same_as<A, SegmentCore>) {
    auto [square, t, gap] = nearest(a, b);
    best = {std::sqrt(square), a.start + t * a.along, unit_or(gap, unit_z)};
  } else if constexpr (Polytope<A> && Polytope<B>) {
    // Some nearest pair has a point on an edge, also where one lies inside the other.
    for_each_edge(a, [&](const SegmentCore& edge) { consider(core_contact(edge, b)); });
    for_each_edge(b, [&](const SegmentCore& edge) { consider(core_contact(edge, a).reversed()); });
  } else {
    best = core_contact(b, a).reversed();
  }
  return best;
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

inline bool is_half_space(const auto& core) {
  if constexpr (std::same_as<decltype(core), const AnyCore&>)
    return std::holds_alternative<HalfSpaceCore>(core);
  return std::same_as<decltype(core), const HalfSpaceCore&>;
}

/// Between the cores of two valid solids. The distance is exactly zero if they are within rounding
/// of meeting, unless one is a half-space.
template <class A, class B>
Contact contact(const Solid<A>& a, const Solid<B>& b) {
  const double size = a.size + b.size;
  Contact result;
  if constexpr (std::same_as<A, AnyCore>) {
    result =
        std::visit([](const auto& x, const auto& y) { return core_contact(x, y); }, a.core, b.core);
  } else {
    result = core_contact(a.core, b.core);
  }
  const bool meet = result.distance <= 4 * std::numeric_limits<double>::epsilon() * size;
  if (meet && !is_half_space(a.core) && !is_half_space(b.core)) result.distance = 0;
  return result;
}

template <class T, class A, class B>
Separation<T> separation_of(const Solid<A>& a, const Solid<B>& b) {
  const auto [distance, point, normal] = contact(a, b);
  return {as<T>(distance - a.radius - b.radius), to_eigen<T>(point + a.radius * normal),
          to_eigen<T>(point + (distance - b.radius) * normal), to_eigen<T>(normal)};
}

template <class A, class B, class T = ShapeScalar<A>>
Separation<T> separation_kernel(const A& first, const B& second) {
  if constexpr (std::same_as<A, Shape> != std::same_as<B, Shape>) {
    return separation_kernel(Shape(first), Shape(second));
  } else {
    const auto a = solid_of(first);
    const auto b = solid_of(second);
    if (a.valid() && b.valid()) return separation_of<T>(a, b);
    const Vector3<T> nowhere = Vector3<T>::Constant(not_a_number<T>());
    return {nowhere.x(), nowhere, nowhere, nowhere};
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
