// A mesh's triangles, with their nearest point and their open rims.
#pragma once

#include <array>
#include <linkwork/geometry/detail/bounds_tree.hpp>
#include <linkwork/model/detail/list.hpp>

namespace linkwork::detail {

using Point3 = Vec3<double>;

inline Point3 nearest_on_segment(const Point3& p, const Point3& a, const Point3& b) {
  const Point3 along = b - a;
  return a + std::clamp(dot(p - a, along) / (dot(along, along) + tiny_divisor), 0.0, 1.0) * along;
}

struct Facet {
  Point3 a, b, c;
  Point3 normal;  // a unit vector, or zero if it has no area

  Facet(const Point3& first, const Point3& second, const Point3& third)
      : a(first), b(second), c(third), normal(unit_or(cross(b - a, c - a), zero3)) {}

  double area() const { return norm(cross(b - a, c - a)) / 2; }
  Point3 centre() const { return (1.0 / 3) * (a + b + c); }
  double height(const Point3& p) const { return dot(normal, p - a); }

  Bounds bounds() const { return {lowest(a, lowest(b, c)), highest(a, highest(b, c))}; }

  /// Positive if p lies on the triangle's side of the edge.
  double inward(const Point3& from, const Point3& to, const Point3& p) const {
    return dot(normal, cross(to - from, p - from));
  }

  Point3 nearest(const Point3& p) const {
    const double of_c = inward(a, b, p), of_a = inward(b, c, p), of_b = inward(c, a, p);
    if (of_a > 0 && of_b > 0 && of_c > 0)
      return (1 / (of_a + of_b + of_c)) * (of_a * a + of_b * b + of_c * c);
    Point3 best = a;
    const auto consider = [&](const Point3& from, const Point3& to) {
      const Point3 x = nearest_on_segment(p, from, to);
      if (dot(x - p, x - p) < dot(best - p, best - p)) best = x;
    };
    if (of_c <= 0) consider(a, b);
    if (of_a <= 0) consider(b, c);
    if (of_b <= 0) consider(c, a);
    return best;
  }

  double distance(const Point3& p) const { return norm(nearest(p) - p); }

  /// Whether the segment from p to q passes through it.
  bool blocks(const Point3& p, const Point3& q) const {
    const double from = height(p), to = height(q);
    if ((from > 0) == (to > 0)) return false;
    const Point3 x = p + (from / (from - to)) * (q - p);
    return inward(a, b, x) >= 0 && inward(b, c, x) >= 0 && inward(c, a, x) >= 0;
  }
};

class Surface {
 public:
  /// The triangles must be distinct, and so must the vertices.
  Surface(std::span<const Point3> vertices, std::span<const std::array<int, 3>> triangles)
      : facets_(facets_of(vertices, triangles)),
        rims_(rims_of(vertices, triangles)),
        tree_(
            0, facets_.size(), 4, [&](int i) { return facets_[i].centre(); },
            [&](int i) { return facets_[i].bounds(); }) {}

  const List<Facet>& facets() const { return facets_; }

  /// The edges that belong to one triangle only.
  const List<SegmentCore>& rims() const { return rims_; }

  const Bounds& bounds() const { return tree_[0].bounds; }

  struct Nearest {
    int facet;
    double distance;
  };

  /// It is quickest if the guess is near.
  Nearest nearest(const Point3& p, int guess) const {
    Nearest best{guess, facets_[guess].distance(p)};
    const auto squared_gap = [&](const Bounds& box) {
      const Point3 gap = highest(highest(box.low - p, p - box.high), zero3);
      return dot(gap, gap);
    };
    tree_.for_each_near(
        squared_gap,
        [&](const Bounds& box) { return squared_gap(box) < best.distance * best.distance; },
        [&](std::span<const int> items) {
          for (const int i : items) {
            if (std::abs(facets_[i].height(p)) >= best.distance) continue;
            const double distance = facets_[i].distance(p);
            if (distance < best.distance) best = {i, distance};
          }
        });
    return best;
  }

 private:
  static List<Facet> facets_of(std::span<const Point3> vertices,
                               std::span<const std::array<int, 3>> triangles) {
    const Point3* p = vertices.data();
    List<Facet> facets;
    for (const auto& [a, b, c] : triangles) facets.add({p[a], p[b], p[c]});
    return facets;
  }

  static List<SegmentCore> rims_of(std::span<const Point3> vertices,
                                   std::span<const std::array<int, 3>> triangles) {
    std::vector<std::pair<int, int>> edges;
    for (const auto& [a, b, c] : triangles) {
      if (a != b && b != c && c != a)
        edges.insert(edges.end(), {std::minmax(a, b), std::minmax(b, c), std::minmax(c, a)});
    }
    std::ranges::sort(edges);
    const Point3* p = vertices.data();
    List<SegmentCore> rims;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const bool is_shared =
          (i > 0 && edges[i - 1] == edges[i]) || (i + 1 < edges.size() && edges[i + 1] == edges[i]);
      const auto [from, to] = edges[i];
      if (!is_shared) rims.add(segment_from(p[from], p[to] - p[from]));
    }
    return rims;
  }

  List<Facet> facets_;
  List<SegmentCore> rims_;
  BoundsTree<> tree_;
};

}  // namespace linkwork::detail
