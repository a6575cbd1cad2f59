// Shapes as lists of numbers, seeded shapes, and plain geometry to check the library's against.
#pragma once

#include <linkwork/geometry/distance.hpp>

#include "support/random.hpp"

namespace support {

using Eigen::Isometry3d;
using Eigen::Vector3d;

/// In the order of lw::Shape.
enum Kind { sphere, capsule, triangle, rectangle, box, half_space, kind_count };

/// The kinds that follow them, and that Numbers cannot hold.
enum IteratedKind { cylinder = kind_count, convex, any_kind_count };

/// A shape's fields in the order of its constructor's arguments.
struct Numbers {
  int kind = sphere;
  List<double> values;

  static int count(int kind);

  Vector3d vector(int i) const { return {values[3 * i], values[3 * i + 1], values[3 * i + 2]}; }
  double radius() const { return kind <= capsule ? values.back() : 0; }
  double largest() const;
  Numbers scaled(double factor) const;
  lw::Shape shape() const;

  /// From a point to the core, in plain Eigen. It is signed for a half-space.
  double core_distance(const Vector3d& point) const;
};

/// A shape near the origin that reaches up to `size` from it, and may be far thinner.
Numbers random_shape(Random& random, int kind, double size);

/// Likewise, of any kind below any_kind_count.
lw::Shape random_any_shape(Random& random, int kind, double size);

/// A shape is everything within the radius of these points' hull. Not for a cylinder or half-space.
std::pair<List<Vector3d>, double> hull_points(const lw::Shape& shape);

// The library's calls, compiled once.
lw::Separation<> separation(const lw::Shape& first, const lw::Shape& second);
lw::Shape moved(const Isometry3d& X, const lw::Shape& shape);

}  // namespace support
