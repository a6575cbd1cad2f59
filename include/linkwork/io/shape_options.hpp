// How a robot's meshes are to be found and made, and how large their files may be.
#pragma once

#include <filesystem>
#include <functional>
#include <linkwork/io/mesh_options.hpp>
#include <vector>

namespace linkwork {

/// The largest mesh file that is read [bytes]: 256 MiB.
inline constexpr std::size_t max_mesh_bytes = 0x1000'0000;

/// The most pairs of links that an SRDF file may disable.
inline constexpr int max_srdf_pairs = 1'000'000;

/// How far load_shapes has come.
struct ShapeProgress {
  int done = 0;                     ///< How many meshes have been made.
  int total = 0;                    ///< How many meshes there are to make.
  std::filesystem::path file = {};  ///< The file that comes next. It is empty once all are made.
};

/// Where load_shapes looks for meshes, and how closely it follows them.
struct ShapeOptions {
  /// Packages, or folders that hold them. They are tried before those of ROS_PACKAGE_PATH and
  /// AMENT_PREFIX_PATH, and before the folders above the URDF.
  std::vector<std::filesystem::path> package_dirs = {};

  /// The most by which a distance may be less than that to a mesh's triangles [m].
  double tolerance = MeshOptions{}.tolerance;

  /// The distance up to which the tolerance holds [m]. Further off, a mesh's hull stands for it.
  double range = MeshOptions{}.range;

  /// If set, it is called before each mesh is made and after the last, on the caller's thread.
  std::function<void(const ShapeProgress&)> progress = {};
};

}  // namespace linkwork
