// The points of a cloud that are near a solid.
//
// Boxes and points are ruled out a SIMD pack at a time, by a capsule around the solid and by planes
// that touch its hull. Each point that has to be measured adds the plane that faces it, which rules
// out the rest of a flat wall at once.
#pragma once

#include <linkwork/geometry/detail/cloud_tree.hpp>
#include <linkwork/geometry/detail/contact.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

inline Solid<AnyCore> ball_at(const Vec3<double>& p, double radius) {
  return {segment_from(p, Vec3<double>(zero3)), radius, size_of(p)};
}

class CloudSearch {
 public:
  /// `enclosure` holds the core of `solid`.
  CloudSearch(const CloudTree& cloud, const Solid<AnyCore>& solid,
              const Solid<SegmentCore>& enclosure)
      : cloud_(cloud), solid_(solid), spine_(enclosure.core), around_(enclosure.radius) {
    for_each_corner(spine_, [&](const Vec3<double>& p) { spine_box_.add(p); });
  }

  /// Calls `visit(i, p)` for the points that may be nearer to the core than `limit`, which it may
  /// lower. Those that seem nearest come first.
  void for_each_within(const double& limit, const auto& visit) {
    if (cloud_.size() > 0) open(cloud_.top_level(), 0, limit, visit);
  }

  /// From the core to a point. A distance that is at least `below` may be given as any such.
  template <class = void>
  Contact contact_with(const Vec3<double>& p, double radius, double below, double range) {
    const Solid<AnyCore> ball = ball_at(p, radius);
    if (const auto* segment = std::get_if<SegmentCore>(&solid_.core)) {
      return contact(Solid<SegmentCore>{*segment, 0, solid_.size},
                     Solid<SegmentCore>{*std::get_if<SegmentCore>(&ball.core), 0, ball.size});
    }
    const Part hull(solid_.core), point(ball.core);
    const Probe guess = Probe::along(likely_normal(solid_.core, ball.core), hull, point);
    const double rounding = iteration_rounding(solid_, ball);
    const Contact to_hull =
        convex_contact(hull, point, guess, {rounding, infinity, infinity, 1e-6});
    const Vec3<double>& n = to_hull.normal;
    if (to_hull.distance > 0)
      planes_[planes_made_++ % most_planes] = {n, dot(n, hull.support(n)) + hull.radius()};
    if (to_hull.distance - rounding >= below) return to_hull;
    return contact(solid_, ball, {below + 2 * rounding - solid_.radius - radius, range});
  }

 private:
  using P = Pack<double>;
  static constexpr int most_planes = 4;

  void open(int level, int block, const double& limit, const auto& visit) {
    const CloudTree::BoxBlock& boxes = cloud_.boxes(level, block);
    const int first = block * CloudTree::fan;
    in_order<CloudTree::fan>(
        cloud_.box_count(level) - first, limit,
        [&](int k) LINKWORK_LAMBDA { return to_boxes(pack_of(boxes[0], k), pack_of(boxes[1], k)); },
        [&](int k) LINKWORK_LAMBDA {
          level > 0 ? open(level - 1, first + k, limit, visit) : open_leaf(first + k, limit, visit);
        });
  }

  void open_leaf(int leaf, const double& limit, const auto& visit) {
    const int first = leaf * CloudTree::per_leaf;
    const PointBlock* const blocks = &cloud_.block(first / CloudTree::fan);
    in_order<CloudTree::per_leaf>(
        cloud_.size() - first, limit,
        [&](int k) LINKWORK_LAMBDA {
          return to_points(pack_of(blocks[k / CloudTree::fan], k % CloudTree::fan));
        },
        [&](int k) LINKWORK_LAMBDA { visit(first + k, cloud_[first + k]); });
  }

  /// Visits the first `count` of `Size` items by their bounds, for as long as those are below the
  /// limit by more than rounding. `bounds_from(k)` gives a pack of them.
  template <int Size>
  LINKWORK_INLINE void in_order(int count, const double& limit, const auto& bounds_from,
                                const auto& visit) {
    Array<double, Size> bounds;
    for (int k = 0; k < Size; ++k) bounds[k] = k < count ? -infinity : infinity;
    for (int planes_used = -1;;) {
      P least = as<P>(infinity);
      for (int k = 0; k < Size; k += width<double>) {
        P own = load<double>(&bounds[k]);
        if (planes_used != planes_made_) store(&bounds[k], own = greater(bounds_from(k), own));
        least = lesser(own, least);
      }
      planes_used = planes_made_;
      const double lowest_bound = least_lane(least);
      if (!(lowest_bound + 4 * double_epsilon * solid_.size < limit)) return;
      int next = 0;
      while (bounds[next] != lowest_bound) ++next;
      bounds[next] = infinity;
      visit(next);
    }
  }

  LINKWORK_INLINE P to_spine(const Vec3<P>& p) const {
    Vec3<P> w = p - spine_.start;
    Vec3<P> gap = w - clamp(dot(w, spine_.along) * spine_.inverse_square, 0, 1) * spine_.along;
    return square_root(dot(gap, gap));
  }

  LINKWORK_INLINE P to_points(const Vec3<P>& p) const {
    P bound = to_spine(p) - around_;
    for (int i = 0; i < std::min(planes_made_, most_planes); ++i)
      bound = greater(dot(p, planes_[i].normal) - planes_[i].offset, bound);
    return greater(bound, P{});
  }

  /// The halves are a little too long, to cover the rounding of a vast box's centre.
  LINKWORK_INLINE P to_boxes(const Vec3<P>& low, const Vec3<P>& high) const {
    const auto gap = [](const P& below, const P& above)
                         LINKWORK_LAMBDA { return greater(greater(below, above), P{}); };
    Vec3<P> below = low - spine_box_.high, above = spine_box_.low - high;
    Vec3<P> gaps{gap(below.x, above.x), gap(below.y, above.y), gap(below.z, above.z)};
    Vec3<P> centre = 0.5 * (low + high), half = (0.5 + 16 * double_epsilon) * (high - low);
    P bound =
        greater(square_root(dot(gaps, gaps)), to_spine(centre) - square_root(dot(half, half)));
    bound -= around_;
    for (int i = 0; i < std::min(planes_made_, most_planes); ++i) {
      const auto& [n, offset] = planes_[i];
      Vec3<P> lowest_corner{n.x > 0 ? low.x : high.x, n.y > 0 ? low.y : high.y,
                            n.z > 0 ? low.z : high.z};
      bound = greater(dot(lowest_corner, n) - offset, bound);
    }
    return greater(bound, P{});
  }

  const CloudTree& cloud_;
  const Solid<AnyCore>& solid_;
  SegmentCore spine_;
  double around_;
  Bounds spine_box_;
  Array<HalfSpaceCore, most_planes> planes_;  // Each holds the core.
  int planes_made_ = 0;
};

/// Up to `Most` distinct points that are nearest to a core, the nearest first.
template <int Most>
struct NearestPoints {
  Array<Contact, Most> contacts;
  Array<Vec3<double>, Most> points;
  int count = 0;
  double others;  // No other point is nearer to the core.

  /// `radius` is that of the points' balls.
  NearestPoints(const CloudTree& cloud, double radius, const Solid<AnyCore>& solid,
                const Solid<SegmentCore>& enclosure, const Interest& interest)
      : others(interest.below + solid.radius + radius) {
    contacts[0] = {others, zero3, unit_z, infinity};
    CloudSearch search(cloud, solid, enclosure);
    search.for_each_within(others, [&](int, const Vec3<double>& p) {
      const auto is_same = [&](const Vec3<double>& o) { return sum_of_magnitudes(o - p) == 0; };
      if (std::any_of(points.data(), points.data() + count, is_same)) return;
      const Contact found = search.contact_with(p, radius, others, interest.range);
      if (found.distance < others) insert(found, p);
    });
  }

 private:
  void insert(const Contact& found, const Vec3<double>& p) {
    count = std::min(count + 1, Most);
    int place = count - 1;
    if constexpr (Most > 1) {
      for (; place > 0 && found.distance < contacts[place - 1].distance; --place) {
        contacts[place] = contacts[place - 1];
        points[place] = points[place - 1];
      }
    }
    contacts[place] = found;
    points[place] = p;
    if (count == Most) others = contacts[Most - 1].distance;
  }
};

/// Marks the points that are within `margin` of a solid.
template <class = void>
void mark_points_on(CloudTree& cloud, const Solid<AnyCore>& solid,
                    const Solid<SegmentCore>& enclosure, double margin) {
  const double reach = solid.radius + margin + 8 * double_epsilon * solid.size;
  CloudSearch search(cloud, solid, enclosure);
  Vec3<double> centre = zero3;  // of a ball that is all within reach
  double spare = -1;
  search.for_each_within(reach, [&](int i, const Vec3<double>& p) {
    if (cloud.is_marked(i)) return;
    if (norm(p - centre) > spare) {
      const double distance = search.contact_with(p, 0, reach, 2 * margin + reach).distance;
      if (!(distance < reach)) return;
      centre = p;
      spare = reach - distance;
    }
    cloud.mark(i);
  });
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
