// A solid as a union of convex pieces, in a binary tree whose every node encloses its children.
// The leaves are the solid. A Convex is a tree of one leaf.
#pragma once

#include <array>
#include <linkwork/geometry/detail/enclosure.hpp>
#include <linkwork/geometry/detail/point_block.hpp>
#include <memory>

namespace linkwork::detail {

/// Everything within `radius` of the hull of some points.
struct Piece {
  std::size_t first;  // in PieceTree::blocks. The last point is repeated to fill its block.
  int count;
  int children;  // the first of two, or 0 for a leaf
  double radius;
  double width;  // of two pieces, a search opens the wider
};

struct PieceTree {
  std::vector<Piece> pieces;  // the root first
  std::vector<PointBlock> blocks;
  Solid<BoxCore> box{};  // Both enclose the root.
  Solid<SegmentCore> capsule{};

  // Of a mesh only.
  double tolerance = 0, range = 0;
  std::vector<Vec3<double>> vertices;
  std::vector<std::array<int, 3>> triangles;

  const Piece& operator[](int piece) const { return pieces[static_cast<std::size_t>(piece)]; }

  Vec3<double> point(const Piece& piece, int i) const {
    return blocks[piece.first + static_cast<std::size_t>(i) / PointBlock::size]
                 [i & (PointBlock::size - 1)];
  }

  /// Stores at least one point, and returns the piece that they make.
  Piece store(std::span<const Vec3<double>> points, double radius, int children) {
    const int count = static_cast<int>(points.size());
    const Piece piece{blocks.size(), count, children, radius, norm(longest_chord(points))};
    for (std::size_t i = 0; i < points.size();) {
      PointBlock& block = blocks.emplace_back();
      for (int k = 0; k < PointBlock::size; ++k)
        block.set(k, points[std::min(i++, points.size() - 1)]);
    }
    return piece;
  }

  void enclose(std::span<const Vec3<double>> points, double radius) {
    box = enclosing_box(points, radius);
    capsule = enclosing_capsule(points, radius);
  }
};

/// What a Convex or a Mesh holds. Without a tree it is invalid.
struct PlacedTree {
  std::shared_ptr<const PieceTree> tree;
  Pose<double> X = Pose<double>::identity();

  /// Declared so that moving copies, and no shape is left empty.
  ~PlacedTree() = default;
};

/// Has no tree if there is no point, or one is not finite.
inline PlacedTree single_piece(std::span<const Vec3<double>> points) {
  const auto is_valid = [](const Vec3<double>& p) {
    return is_finite(sum_of_magnitudes(p)) && sum_of_magnitudes(p) < largest_size;
  };
  if (points.empty() || !std::ranges::all_of(points, is_valid)) return {};
  auto tree = std::make_shared<PieceTree>();
  tree->pieces.push_back(tree->store(points, 0, 0));
  tree->enclose(points, 0);
  return {tree};
}

/// The columns of a matrix, or none unless it has three rows.
std::vector<Vec3<double>> columns_of(const auto& matrix) {
  std::vector<Vec3<double>> columns;
  if (matrix.rows() != 3) return columns;
  const auto& numbers = matrix.eval();
  for (std::ptrdiff_t i = 0; i < numbers.cols(); ++i) {
    const auto number = [&](int row) { return static_cast<double>(numbers(row, i)); };
    columns.push_back({number(0), number(1), number(2)});
  }
  return columns;
}

/// Reaches what a Convex or a Mesh keeps private.
struct TreeAccess {
  template <class S>
  static auto placed(S& shape) -> decltype((shape.placed_)) {
    return shape.placed_;
  }
};

template <class S>
concept TreeShape = requires(S& shape) { TreeAccess::placed(shape); };

}  // namespace linkwork::detail
