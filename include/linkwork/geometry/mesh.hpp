// A solid that triangles describe.
#pragma once

#include <linkwork/geometry/detail/piece_tree.hpp>
#include <linkwork/math/detail/eigen.hpp>

namespace linkwork {

/// A solid that is concave where its triangles are, made by load_mesh, load_shapes or make_mesh.
/// What lies inside its surface touches it. Its distance is never more than the distance to its
/// triangles. Within range() it is less by at most tolerance(), and further off it may fall to the
/// distance of the mesh's convex hull. Copies share its data, and neither copying nor placing it
/// allocates.
class Mesh {
 public:
  /// A mesh with no triangle, to be assigned to later. Its distances are NaN.
  Mesh() = default;

  /// The distinct vertices, one in each column, scaled and where the mesh is now placed [m]. It
  /// allocates.
  [[nodiscard]] Matrix<double, 3, Dynamic> vertices() const {
    Matrix<double, 3, Dynamic> result(3, std::ssize(tree().vertices));
    for (Eigen::Index i = 0; const detail::Vec3<double>& p : tree().vertices)
      result.col(i++) = detail::to_eigen<double>(placed_.X * p);
    return result;
  }

  /// The distinct triangles, each as a column of three indices into vertices(). It allocates.
  [[nodiscard]] Matrix<int, 3, Dynamic> triangles() const {
    Matrix<int, 3, Dynamic> result(3, std::ssize(tree().triangles));
    for (Eigen::Index i = 0; const auto& [a, b, c] : tree().triangles) result.col(i++) << a, b, c;
    return result;
  }

  /// The number of convex pieces that make up the solid. Fewer are quicker to measure.
  [[nodiscard]] int piece_count() const noexcept {
    return static_cast<int>(tree().pieces.size() + 1) / 2;
  }

  /// The most by which a distance within range() is less than that to the triangles [m].
  [[nodiscard]] double tolerance() const noexcept { return tree().tolerance; }

  /// The distance up to which tolerance() holds [m].
  [[nodiscard]] double range() const noexcept { return tree().range; }

 private:
  const detail::PieceTree& tree() const {
    static const detail::PieceTree none;
    return placed_.tree ? *placed_.tree : none;
  }

  friend detail::TreeAccess;
  detail::PlacedTree placed_;
};

}  // namespace linkwork
