// Between two cores in closed form, by way of segments.
#pragma once

#include <linkwork/geometry/detail/box_distance.hpp>
#include <linkwork/geometry/detail/directions.hpp>
#include <linkwork/geometry/detail/triangle_distance.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The second core's nearest point is at point + distance normal.
struct Contact {
  double distance;
  Vec3<double> point;
  Vec3<double> normal;
  double doubt = 0;  // An iterated distance is too small by at most this.

  static Contact none() {
    constexpr auto nan = not_a_number<double>();
    return {nan, {nan, nan, nan}, {nan, nan, nan}};
  }

  Contact reversed() const { return {distance, point + distance * normal, -normal, doubt}; }
};

template <class Core>
concept Polytope = std::same_as<Core, TriangleCore> || std::same_as<Core, BoxCore>;

template <class A, class B>
Contact core_contact(const A& a, const B& b) {
  Contact best{infinity, zero3, unit_z};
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

}  // namespace linkwork::detail::inline LINKWORK_ISA
