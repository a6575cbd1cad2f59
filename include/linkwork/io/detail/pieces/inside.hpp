// Which points lie inside a surface: those that cannot be reached from far away.
//
// The outside floods along the edges of an octree's cells. It crosses no triangle, and keeps 3 mm
// from every open rim, so it passes an opening of 1 cm and no hole of 6 mm. This asks nothing of
// the way that triangles face, and it does not matter if shells overlap or cross themselves.
#pragma once

#include <linkwork/geometry/detail/segment_distance.hpp>
#include <linkwork/io/detail/pieces/octree.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

class Inside {
 public:
  /// A tolerance above 5 mm could fill an opening of 1 cm anyway, and widens it in proportion.
  Inside(const Surface& surface, double tolerance)
      : surface_(surface),
        rim_reach_(0.6 * std::max(tolerance, 0.005)),
        octree_(surface,
                {std::min(1.125 * tolerance, 0.75 * rim_reach_), 0.7501 * rim_reach_, rim_reach_}) {
    flood();
  }

  /// A point that can see no corner of its cell is judged from the cells around.
  bool contains(const Point3& p) const { return side_of(p, 2) != Side::outside; }

 private:
  enum class Side : char { unknown, outside, inside };

  bool is_free(const Octree::Cell& cell, const Point3& p, const Point3& q) const {
    return std::ranges::none_of(octree_.items(cell.facets),
                                [&](int i) { return surface_.facets()[i].blocks(p, q); });
  }

  bool is_by_rim(const Octree::Cell& cell, const Point3& p, const Point3& q) const {
    return std::ranges::any_of(octree_.items(cell.rims), [&](int i) {
      return nearest(segment_from(p, q - p), surface_.rims()[i]).square < rim_reach_ * rim_reach_;
    });
  }

  /// Calls `visit(first, second, is_by_rim)` for each edge of a leaf that crosses no triangle.
  void for_each_free_edge(const auto& visit) const {
    for (const Octree::Cell& cell : octree_.cells()) {
      if (cell.children != 0) continue;
      for (int k = 0; k < 8; ++k) {
        for (const int axis : {1, 2, 4}) {
          if ((k & axis) != 0) continue;
          const Point3 p = octree_.corner(cell, k), q = octree_.corner(cell, k | axis);
          if (is_free(cell, p, q))
            visit(cell.corners[k], cell.corners[k | axis], is_by_rim(cell, p, q));
        }
      }
    }
  }

  void flood() {
    List<int> leaders;  // The corners that edges join, as a disjoint-set forest.
    for (int i = 0; i < octree_.corner_count(); ++i) leaders.add(i);
    const auto leader_of = [&](int i) {
      while (leaders[i] != i) i = leaders[i] = leaders[leaders[i]];
      return i;
    };
    sides_.fill_to(leaders.size(), Side::unknown);
    std::vector<std::pair<int, int>> by_rims;
    for_each_free_edge([&](int a, int b, bool is_by_rim) {
      if (is_by_rim) return void(by_rims.emplace_back(a, b));
      sides_[a] = sides_[b] = Side::inside;
      const int first = leader_of(a), second = leader_of(b);
      leaders[std::max(first, second)] = std::min(first, second);
    });
    for (int i = 0; i < leaders.size(); ++i) {
      if (leader_of(i) == 0) sides_[i] = Side::outside;  // Corner 0 is the root's.
    }
    spread(by_rims);
  }

  /// Each corner near a rim joins the side that is the fewest edges away.
  void spread(std::vector<std::pair<int, int>>& edges) {
    for (bool grows = true; grows;) {
      std::vector<std::pair<int, Side>> joining;
      std::erase_if(edges, [&](const std::pair<int, int>& edge) {
        const auto [a, b] = edge;
        if (sides_[a] == Side::unknown && sides_[b] == Side::unknown) return false;
        if (sides_[a] == Side::unknown) joining.emplace_back(a, sides_[b]);
        if (sides_[b] == Side::unknown) joining.emplace_back(b, sides_[a]);
        return true;
      });
      for (const auto& [corner, side] : joining) sides_[corner] = std::max(sides_[corner], side);
      grows = !joining.empty();
    }
  }

  Side side_of(const Point3& p, int steps) const {
    const Octree::Cell* cell = octree_.leaf_at(p);
    if (cell == nullptr) return Side::outside;
    Side side = Side::unknown;
    for (int k = 0; k < 8; ++k) {
      if (sides_[cell->corners[k]] > side && is_free(*cell, p, octree_.corner(*cell, k)))
        side = sides_[cell->corners[k]];
    }
    for (int face = 0; face < 6 && side == Side::unknown && steps > 0; ++face) {
      constexpr std::array axes{&Point3::x, &Point3::y, &Point3::z};
      const auto axis = axes[static_cast<std::size_t>(face / 2)];
      const Bounds box = Bounds{octree_.corner(*cell, 0), octree_.corner(*cell, 7)};
      Point3 beyond = p;
      beyond.*axis = std::lerp(box.low.*axis, box.high.*axis, face % 2 == 0 ? -1e-9 : 1 + 1e-9);
      if (is_free(*cell, p, beyond)) side = side_of(beyond, steps - 1);
    }
    return side;
  }

  const Surface& surface_;
  double rim_reach_;
  Octree octree_;
  List<Side> sides_;  // of each corner
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
