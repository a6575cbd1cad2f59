// Whether a hull stays near a solid, and where it does not.
#pragma once

#include <linkwork/io/detail/pieces/inside.hpp>
#include <optional>

namespace linkwork::detail::inline LINKWORK_ISA {

/// A point of a hull that is too far outside the solid.
struct Bulge {
  Point3 point;
  Point3 outward;  // the hull's normal there
  double depth;    // its distance from the surface,
  int facet;       // of which this triangle is the nearest
};

class HullFit {
 public:
  /// A hull fits if all of its faces are inside the surface or within `limit` of it.
  HullFit(const Surface& surface, double tolerance, double limit)
      : surface_(surface), tolerance_(tolerance), limit_(limit) {}

  /// A convex mesh is never asked, and so is never flooded.
  bool is_inside(const Point3& p) {
    if (!inside_) inside_.emplace(surface_, tolerance_);
    return inside_->contains(p);
  }

  /// A few of the deepest bulges, the deepest first. If there are none, the hull is proven to fit.
  std::vector<Bulge> bulges_of(std::vector<Facet> faces) {
    std::ranges::sort(faces, std::greater(), &Facet::area);
    std::vector<Bulge> found;
    for (const Facet& face : std::span(faces).first(std::min(faces.size(), std::size_t{24}))) {
      for (const Point3& p : {face.centre(), 0.5 * (face.a + face.b), 0.5 * (face.b + face.c),
                              0.5 * (face.c + face.a)}) {
        if (inside_ && inside_->contains(p)) continue;
        const double depth = distance(p);
        if (depth > limit_ && !is_inside(p)) found.push_back({p, face.normal, depth, nearest_});
      }
    }
    for (std::size_t i = 0; i < faces.size() && found.empty(); ++i) {
      if (const auto bulge = bulge_of(faces[i].a, faces[i].b, faces[i].c, faces[i].normal))
        found.push_back(*bulge);
    }
    std::ranges::sort(found, std::greater(), &Bulge::depth);
    found.resize(std::min(found.size(), std::size_t{8}));
    return found;
  }

 private:
  double distance(const Point3& p) {
    const auto [facet, distance] = surface_.nearest(p, nearest_);
    nearest_ = facet;
    return distance;
  }

  /// Halves a triangle until each part is proven to fit, or one is too small to hope for.
  std::optional<Bulge> bulge_of(const Point3& a, const Point3& b, const Point3& c,
                                const Point3& outward) {
    const double ab = dot(b - a, b - a);
    if (ab < dot(c - b, c - b) || ab < dot(a - c, a - c)) return bulge_of(b, c, a, outward);
    const Point3 middle = 0.5 * (a + b);
    const double radius = std::max(std::sqrt(ab) / 2, norm(c - middle));

    // The distance from one triangle is convex, so the corners vouch for all between them.
    const auto is_near = [&](const Facet& facet) {
      return facet.distance(a) <= limit_ && facet.distance(b) <= limit_ &&
             facet.distance(c) <= limit_;
    };
    if (surface_.facets()[nearest_].distance(middle) + radius <= limit_) return {};
    const double depth = distance(middle);
    if (depth + radius <= limit_ || is_near(surface_.facets()[nearest_])) return {};

    // Around a point inside, the ball that reaches to the surface is inside too.
    const bool is_within = (inside_ || depth > 0.75 * limit_) && is_inside(middle);
    if (is_within && radius <= depth + limit_) return {};
    if (!is_within && (depth > limit_ || radius < limit_ / 8))
      return Bulge{middle, outward, depth, nearest_};
    const std::optional<Bulge> first = bulge_of(a, middle, c, outward);
    return first ? first : bulge_of(middle, b, c, outward);
  }

  const Surface& surface_;
  double tolerance_, limit_;
  std::optional<Inside> inside_;
  int nearest_ = 0;  // the triangle of the last distance, as a guess for the next
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
