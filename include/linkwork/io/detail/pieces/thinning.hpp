// A few of a hull's corners, and the radius around their hull that takes in all the others.
#pragma once

#include <linkwork/geometry/detail/convex_distance.hpp>
#include <linkwork/io/detail/pieces/surface.hpp>
#include <queue>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Measures from the hull of at least one point, without finding its faces.
class HullGauge {
 public:
  explicit HullGauge(std::span<const Point3> points) : first_(points[0]) {
    tree_.pieces.push_back(tree_.store(points, 0, 0));
  }

  /// Never less than the distance to p, and more by about `precision` at most.
  double distance(const Point3& p, double precision) const {
    const AnyCore hull = TreeCore{Pose<double>::identity(), &tree_};
    const AnyCore point = BoxCore{{{unit_x, unit_y, unit_z}, p}, zero3};
    const Part a(hull), b(point);
    const Contact gap =
        convex_contact(a, b, Probe::along(unit_or(p - first_, unit_z), a, b), {precision});
    return gap.distance + gap.doubt;
  }

 private:
  PieceTree tree_;
  Point3 first_;
};

struct Thinned {
  std::vector<Point3> points;
  double radius;
};

/// Takes the corner that sticks out furthest, until none sticks out by more than `slack`. It goes
/// on to fill a SIMD pack, which costs a cycle nothing.
inline Thinned thinned(std::span<const Point3> corners, double slack) {
  const double precision = 1e-6 * slack;
  const auto from_first = [&](const Point3& p) { return norm(p - corners[0]); };
  std::vector<Point3> kept{point_of_most(corners, from_first)};
  HullGauge gauge(kept);

  // A corner's distance only falls as the hull grows, so it is measured again only when it leads.
  struct Waiting {
    double distance;
    std::size_t corner, measured_at;
    bool operator<(const Waiting& other) const { return distance < other.distance; }
  };
  std::priority_queue<Waiting> queue;
  for (std::size_t i = 0; i < corners.size(); ++i) queue.push({norm(corners[i] - kept[0]), i, 1});
  while (!queue.empty()) {
    const auto [distance, corner, measured_at] = queue.top();
    const int count = static_cast<int>(kept.size());
    if (distance <= (count % PointBlock::size == 0 ? slack : precision) &&
        measured_at == kept.size())
      return {kept, distance};
    queue.pop();
    if (measured_at == kept.size()) {
      kept.push_back(corners[corner]);
      gauge = HullGauge(kept);
    } else {
      queue.push({gauge.distance(corners[corner], precision / 2), corner, kept.size()});
    }
  }
  return {kept, 0};
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
