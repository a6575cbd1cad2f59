// How a mesh is to be made, and how large it may be.
#pragma once

namespace linkwork {

/// The most triangles that one mesh may have.
inline constexpr int max_mesh_triangles = 5'000'000;

/// The most convex pieces that one mesh may need at its tolerance.
inline constexpr int max_mesh_pieces = 200'000;

/// The factors by which a mesh's coordinates become metres. A negative one mirrors it.
struct Scale {
  double x;  ///< The factor along the mesh's x axis.
  double y;  ///< The factor along the mesh's y axis.
  double z;  ///< The factor along the mesh's z axis.

  /// One factor for all three axes, such as 0.001 for millimetres.
  constexpr Scale(double all = 1) noexcept : x(all), y(all), z(all) {}

  /// A factor for each axis.
  constexpr Scale(double along_x, double along_y, double along_z) noexcept
      : x(along_x), y(along_y), z(along_z) {}
};

/// How triangles become a Mesh.
struct MeshOptions {
  Scale scale = 1;  ///< Multiplies the coordinates. The lengths below apply after it.

  /// The most by which a distance may be less than that to the triangles [m]. A smaller one needs
  /// more pieces, and more time to make them.
  double tolerance = 0.002;

  /// The distance up to which the tolerance holds [m]. Further off, the mesh's hull stands for it.
  double range = 0.1;
};

}  // namespace linkwork
