// Cubic cells over a surface, divided until each is empty, holds one flat sheet, or is small.
#pragma once

#include <cstdint>
#include <linkwork/io/detail/pieces/surface.hpp>
#include <unordered_map>

namespace linkwork::detail {

class Octree {
 public:
  /// Beyond so many cells it divides no more, which bounds its time and memory.
  static constexpr int max_cells = 2'000'000;

  struct Cell {
    Vec3<int> low;  // in units of the smallest cell
    int side;
    Array<int, 8> corners;  // numbered so that cells share them. Bit 0 is for x, 1 for y, 2 for z.
    Range facets, rims;     // in the list of items
    int children = 0;       // the first of eight, or 0 for a leaf
  };

  /// The sides [m] at which cells are small.
  struct Sizes {
    double at_facets, at_rims;
    double rim_reach;  // a cell lists the rims within this
  };

  Octree(const Surface& surface, const Sizes& sizes) : surface_(surface), sizes_(sizes) {
    const Bounds bounds = surface.bounds().grown(2 * sizes.rim_reach);
    int side = 1;
    while (side * sizes.at_facets < bounds.size().*bounds.longest_axis() + sizes.at_facets)
      side *= 2;
    // An odd offset keeps the corners off the faces of parts with round dimensions.
    origin_ = bounds.low - sizes.at_facets * Point3{0.3183099, 0.5772157, 0.7071068};

    const int facets = surface.facets().size(), rims = surface.rims().size();
    for (int i = 0; i < facets + rims; ++i) items_.add(i < facets ? i : i - facets);
    Cell root{{0, 0, 0}, side, {}, {0, facets}, {facets, facets + rims}};
    for (int k = 0; k < 8; ++k) root.corners[k] = number_of(corner_of(root.low, side, k));
    cells_.add(root);
    for (int i = 0; i < cells_.size() && cells_.size() < max_cells; ++i) {
      if (needs_dividing(cells_[i])) divide(i);
    }
    corner_count_ = static_cast<int>(std::exchange(numbers_, {}).size());
  }

  const List<Cell>& cells() const { return cells_; }
  int corner_count() const { return corner_count_; }
  std::span<const int> items(Range range) const { return items_.between(range); }

  Point3 corner(const Cell& cell, int k) const { return at(corner_of(cell.low, cell.side, k)); }

  /// The leaf that holds p, or null if p is beyond the root.
  const Cell* leaf_at(const Point3& p) const {
    const auto [x, y, z] = (1 / sizes_.at_facets) * (p - origin_);
    const Cell* cell = cells_.data();
    if (std::min({x, y, z}) < 0 || std::max({x, y, z}) >= cell->side) return nullptr;
    while (cell->children != 0) {
      const Vec3<int> middle = corner_of(cell->low, cell->side / 2, 7);
      cell = &cells_[cell->children + (x < middle.x ? 0 : 1) + (y < middle.y ? 0 : 2) +
                     (z < middle.z ? 0 : 4)];
    }
    return cell;
  }

 private:
  static Vec3<int> corner_of(const Vec3<int>& low, int side, int k) {
    return {low.x + (k & 1) * side, low.y + (k >> 1 & 1) * side, low.z + (k >> 2) * side};
  }

  Point3 at(const Vec3<int>& p) const {
    return origin_ + sizes_.at_facets * Point3{1.0 * p.x, 1.0 * p.y, 1.0 * p.z};
  }
  Bounds bounds_of(const Cell& cell) const { return {corner(cell, 0), corner(cell, 7)}; }

  int number_of(const Vec3<int>& p) {
    const std::int64_t key = (std::int64_t{p.x} << 42) + (std::int64_t{p.y} << 21) + p.z;
    return numbers_.try_emplace(key, static_cast<int>(numbers_.size())).first->second;
  }

  bool needs_dividing(const Cell& cell) const {
    if (cell.side == 1) return false;
    const bool has_rims = cell.rims.end > cell.rims.first;
    return (has_rims && cell.side * sizes_.at_facets > sizes_.at_rims) || !is_flat(cell);
  }

  /// Whether all of the surface in a cell lies near the plane of its largest triangle.
  bool is_flat(const Cell& cell) const {
    const std::span<const int> own = items(cell.facets);
    if (own.size() < 2) return true;
    const List<Facet>& facets = surface_.facets();
    const Facet& plane =
        facets[*std::ranges::max_element(own, {}, [&](int i) { return facets[i].area(); })];
    const Bounds box = bounds_of(cell);
    const double closeness = sizes_.at_facets / 2, half = box.size().x / 2;
    return std::ranges::all_of(own, [&](int i) {
      const Facet& facet = facets[i];
      const auto is_near = [&](const Point3& p) { return std::abs(plane.height(p)) <= closeness; };
      if (is_near(facet.a) && is_near(facet.b) && is_near(facet.c)) return true;
      const double sign = std::copysign(1.0, dot(facet.normal, plane.normal));
      return std::abs(plane.height(box.centre()) - sign * facet.height(box.centre())) +
                 half * sum_of_magnitudes(plane.normal - sign * facet.normal) <=
             closeness;
    });
  }

  /// It errs towards yes.
  static bool overlaps(const Facet& facet, const Bounds& box) {
    const Bounds own = facet.bounds();
    const Point3 gap = highest(own.low - box.high, box.low - own.high), centre = box.centre();
    const double half = box.size().x / 2;
    const auto is_beyond = [&](const Point3& from, const Point3& to) {
      const Point3 outward = cross(to - from, facet.normal);
      return dot(outward, centre - from) > half * sum_of_magnitudes(outward);
    };
    return std::max({gap.x, gap.y, gap.z}) <= 0 &&
           std::abs(facet.height(centre)) <= half * sum_of_magnitudes(facet.normal) &&
           !is_beyond(facet.a, facet.b) && !is_beyond(facet.b, facet.c) &&
           !is_beyond(facet.c, facet.a);
  }

  Range keep(Range from, const auto& is_kept) {
    const int first = items_.size();
    for (int k = from.first; k < from.end; ++k) {
      if (const int item = items_[k]; is_kept(item)) items_.add(item);
    }
    return {first, items_.size()};
  }

  void divide(int i) {
    const Cell parent = cells_[i];
    cells_[i].children = cells_.size();
    const int side = parent.side / 2;
    Array<int, 27> lattice;
    for (int k = 0; k < 27; ++k)
      lattice[k] = number_of(parent.low + Vec3{k % 3 * side, k / 3 % 3 * side, k / 9 * side});

    for (int k = 0; k < 8; ++k) {
      Cell child{corner_of(parent.low, side, k), side, {}, {}, {}};
      for (int j = 0; j < 8; ++j) {
        const auto [x, y, z] = corner_of(corner_of({0, 0, 0}, 1, k), 1, j);
        child.corners[j] = lattice[x + 3 * y + 9 * z];
      }
      const Bounds box = bounds_of(child).grown(1e-6 * sizes_.at_facets);
      const Point3 centre = box.centre();
      const double reach = sizes_.rim_reach + norm(box.size()) / 2;
      child.facets =
          keep(parent.facets, [&](int f) { return overlaps(surface_.facets()[f], box); });
      child.rims = keep(parent.rims, [&](int r) {
        const SegmentCore& rim = surface_.rims()[r];
        return norm(nearest_on_segment(centre, rim.start, rim.start + rim.along) - centre) <= reach;
      });
      cells_.add(child);
    }
  }

  const Surface& surface_;
  Sizes sizes_;
  Point3 origin_;
  List<Cell> cells_;
  List<int> items_;
  std::unordered_map<std::int64_t, int> numbers_;
  int corner_count_ = 0;
};

}  // namespace linkwork::detail
