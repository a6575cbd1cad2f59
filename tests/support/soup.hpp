// Triangles in memory, seeded ones of each awkward kind, and the plain loop over them.
#pragma once

#include <functional>
#include <linkwork/io/mesh_options.hpp>

#include "support/shapes.hpp"

namespace support {

struct Soup {
  List<Vector3d> corners;  ///< Three for each triangle, repeated as in an STL file.

  void add(const Vector3d& a, const Vector3d& b, const Vector3d& c);
  void add(const Soup& other, const Isometry3d& X = Isometry3d::Identity());

  /// The library's make_mesh, compiled once.
  lw::Mesh mesh(const lw::MeshOptions& options = {}) const;

  /// To the nearest triangle.
  double distance(const lw::Shape& shape) const;
  double distance(const Soup& other) const;

  /// The solid angle around a point, in whole spheres. It is 1 inside a closed surface.
  double winding_number(const Vector3d& point) const;
};

/// A grid of quadrilaterals over the unit square, placed by `at(u, v)`.
Soup sheet(int columns, int rows, const std::function<Vector3d(double, double)>& at);

/// About the origin. Without its top it is a bin whose walls are single sheets.
Soup cuboid(const Vector3d& half, bool with_top = true);

/// About the z axis.
Soup torus(double radius, double tube, int columns, int rows);

/// A ball with a round hole at its top, which may be 0 across.
Soup pierced_ball(double radius, double hole);

enum SoupKind { ring, lumps, crossed_boxes, hollow, thin, holed, bin, soup_kind_count };

struct SeededSoup {
  Soup drawn;  ///< Some of its triangles are turned over, repeated, without area or missing.
  Soup shell;  ///< The closed surfaces around its inside, if it has one.
};

/// It reaches up to about `size` from the origin.
SeededSoup random_soup(Random& random, int kind, double size);

}  // namespace support
