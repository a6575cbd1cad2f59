// The convex hull of some points.
#pragma once

#include <linkwork/geometry/detail/piece_tree.hpp>
#include <linkwork/math/detail/eigen.hpp>

namespace linkwork {

/// The smallest convex solid that holds some points. It may be flat, a segment or a point. Making
/// one allocates, and its copies share its data. A distance takes time in proportion to the number
/// of points. With no point, or one that is not finite, its distances are NaN.
class Convex {
 public:
  /// A shape with no point, to be assigned to later.
  Convex() = default;

  /// The hull of these points [m], each an Eigen vector of three numbers.
  template <detail::Shaped<3, 1> Point = Vector3<>, class Allocator = std::allocator<Point>>
  explicit Convex(const std::vector<Point, Allocator>& points) {
    std::vector<detail::Vec3<double>> copies;
    for (const Point& p : points) {
      if (p.size() != 3) return;
      copies.push_back(detail::to_vec3<double>(p));
    }
    placed_ = detail::single_piece(copies);
  }

  /// The hull of the columns of a 3 x n matrix [m].
  template <detail::Shaped<3, Dynamic> Points>
  explicit Convex(const Points& points)
      : placed_(detail::single_piece(detail::columns_of(points))) {}

  /// The points, one in each column, where the shape is now placed [m]. It allocates.
  [[nodiscard]] Matrix<double, 3, Dynamic> points() const {
    const auto& [tree, X] = placed_;
    Matrix<double, 3, Dynamic> result(3, tree ? (*tree)[0].count : 0);
    for (int i = 0; i < result.cols(); ++i)
      result.col(i) = detail::to_eigen<double>(X * tree->point((*tree)[0], i));
    return result;
  }

 private:
  friend detail::TreeAccess;
  detail::PlacedTree placed_;
};

}  // namespace linkwork
