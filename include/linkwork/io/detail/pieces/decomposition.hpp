// Cuts a solid by planes until the hull of each chunk fits it.
//
// The hulls of the chunks hold every triangle and all that is inside, which keeps a distance from
// being too large. The tolerance is shared out: an eighth for thinning each hull's corners, a
// little for the rounding of the vertices, and the rest for how far a hull may bulge.
#pragma once

#include <linkwork/io/detail/hull.hpp>
#include <linkwork/io/detail/pieces/cutting.hpp>
#include <linkwork/io/mesh_options.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

class Decomposition {
 public:
  /// Adds the pieces to a tree that has its triangles and tolerance. Each is grown by `rounding`.
  static void fill(PieceTree& tree, double rounding) {
    Chunk whole;
    for (const Point3& p : tree.vertices) whole.points.add(p);
    for (const std::array<int, 3>& triangle : tree.triangles) {
      for (const int corner : triangle) whole.corners.add(corner);
      whole.ends.add(whole.corners.size());
    }
    tree.pieces.resize(1);
    Decomposition(tree, rounding).add(0, std::move(whole), 0);
    tree.enclose(corners_of(AnyCore(TreeCore{Pose<double>::identity(), &tree})), tree[0].radius);
  }

 private:
  /// Deeper than this a chunk is only halved, so that it soon becomes too small to bulge.
  static constexpr int deepest_choice = 24;

  /// The shares of the tolerance by which thinning may grow a leaf, and a node above the leaves.
  static constexpr double leaf_thinning = 0.125, inner_thinning = 0.5;

  Decomposition(PieceTree& tree, double rounding)
      : tree_(tree),
        surface_(tree.vertices, tree.triangles),
        of_hulls_(hull_rounding * norm(surface_.bounds().size())),
        rounding_(rounding + of_hulls_),
        bulge_((1 - leaf_thinning) * tree.tolerance - rounding_),
        fit_(surface_, tree.tolerance, bulge_) {}

  /// Makes a chunk the given node of the tree. Returns the largest radius of its leaves.
  double add(std::size_t node, Chunk chunk, int depth) {
    const Hull hull = hull_of(chunk.points);
    std::vector<Point3> corners;
    std::vector<Facet> faces;
    corners.reserve(hull.corners.size());
    faces.reserve(hull.faces.size());
    for (const int i : hull.corners) corners.push_back(chunk.points[i]);
    for (const auto& [a, b, c] : hull.faces)
      faces.emplace_back(chunk.points[a], chunk.points[b], chunk.points[c]);

    const bool may_bulge = chunk.ends.size() > 0 && 2 * norm(longest_chord(corners)) > bulge_;
    const std::vector<Bulge> bulges = may_bulge ? fit_.bulges_of(faces) : std::vector<Bulge>();
    if (bulges.empty()) {
      const auto [points, radius] = thinned(corners, leaf_thinning * tree_.tolerance);
      tree_.pieces[node] = tree_.store(points, radius + rounding_, 0);
      return radius + rounding_;
    }

    const Plane plane = depth < deepest_choice
                            ? cutting_plane(chunk, corners, bulges, surface_, tree_.tolerance / 20)
                            : halving_plane(corners);
    Array<Chunk, 2> halves = std::exchange(chunk, {}).cut(plane);
    add_inner_corners(faces, plane, halves);

    const std::size_t children = tree_.pieces.size();
    if (children / 2 + 2 > max_mesh_pieces) {
      fail("the mesh needs more than ", max_mesh_pieces, " convex pieces for a tolerance of ",
           tree_.tolerance, " m; check its scale, or raise the tolerance");
    }
    tree_.pieces.resize(children + 2);
    const double first = add(children, std::move(halves[0]), depth + 1);
    const double of_leaves = std::max(first, add(children + 1, std::move(halves[1]), depth + 1));
    const auto [points, radius] = thinned(corners, inner_thinning * tree_.tolerance);
    tree_.pieces[node] =
        tree_.store(points, radius + of_leaves + of_hulls_, static_cast<int>(children));
    return of_leaves;
  }

  /// Where a plane cuts an edge of the hull inside the solid, both halves get a corner.
  void add_inner_corners(std::span<const Facet> faces, const Plane& plane,
                         Array<Chunk, 2>& halves) {
    const auto cut = [&](const Point3& from, const Point3& to) {
      if (plane.height(from) > 0 || plane.height(to) <= 0)
        return;  // The next face has it reversed.
      const Point3 x = plane.crossing(from, to);
      if (!fit_.is_inside(x)) return;
      for (Chunk& half : halves.items) half.points.add(x);
    };
    for (const Facet& face : faces) {
      cut(face.a, face.b);
      cut(face.b, face.c);
      cut(face.c, face.a);
    }
  }

  PieceTree& tree_;
  Surface surface_;
  double of_hulls_, rounding_, bulge_;
  HullFit fit_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
