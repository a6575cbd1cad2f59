// Checks and tidies a mesh's triangles, and makes the Mesh.
#pragma once

#include <linkwork/geometry/distance.hpp>
#include <linkwork/io/detail/pieces/decomposition.hpp>
#include <tuple>

namespace linkwork::detail::inline LINKWORK_ISA {

inline void check_options(const MeshOptions& options) {
  for (const double factor : {options.scale.x, options.scale.y, options.scale.z}) {
    if (!is_finite(factor) || factor == 0)
      fail("a mesh's scale must be finite and not zero, but is ", factor);
  }
  if (!is_finite(options.tolerance) || options.tolerance <= 0)
    fail("a mesh's tolerance must be finite and above zero, but is ", options.tolerance);
  if (!(options.range >= 0)) fail("a mesh's range must be at least zero, but is ", options.range);
}

/// Keeps the vertices that the triangles use, and each vertex and triangle once.
inline void weld(std::span<const Point3> vertices, std::vector<std::array<int, 3>> triangles,
                 PieceTree& tree) {
  const auto coordinates = [](const Point3& p) { return std::tie(p.x, p.y, p.z); };
  std::vector<char> is_used(vertices.size());
  for (const std::array<int, 3>& triangle : triangles) {
    for (const int corner : triangle) is_used[static_cast<std::size_t>(corner)] = 1;
  }
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    if (is_used[i] != 0) order.push_back(i);
  }
  std::ranges::sort(order, {}, [&](std::size_t i) { return coordinates(vertices[i]); });
  std::vector<int> numbers(vertices.size());
  for (const std::size_t i : order) {
    if (tree.vertices.empty() || coordinates(tree.vertices.back()) != coordinates(vertices[i]))
      tree.vertices.push_back(vertices[i]);
    numbers[i] = static_cast<int>(tree.vertices.size()) - 1;
  }

  for (std::array<int, 3>& triangle : triangles) {
    for (int& corner : triangle) corner = numbers[static_cast<std::size_t>(corner)];
  }
  const auto as_set = [](const std::array<int, 3>& t) {
    const auto [least, most] = std::minmax({t[0], t[1], t[2]});
    return std::tuple(least, most, t[0] + t[1] + t[2]);
  };
  std::ranges::stable_sort(triangles, {}, as_set);
  triangles.erase(std::ranges::unique(triangles, {}, as_set).begin(), triangles.end());
  tree.triangles = std::move(triangles);
}

/// `rounding` [m] is how far a vertex may be from its true place, besides being rounded to float.
inline Mesh mesh_of(std::vector<Point3> vertices, std::vector<std::array<int, 3>> triangles,
                    const MeshOptions& options, double rounding) {
  for (std::size_t i = 0; Point3 & p : vertices) {
    p = {options.scale.x * p.x, options.scale.y * p.y, options.scale.z * p.z};
    if (!is_finite(sum_of_magnitudes(p))) fail("vertex ", i, " of the mesh is not finite");
    ++i;
  }
  auto tree = std::make_shared<PieceTree>();
  tree->tolerance = options.tolerance;
  tree->range = options.range;
  weld(vertices, std::move(triangles), *tree);

  double largest = 0;
  for (const auto& [x, y, z] : tree->vertices)
    largest = std::max({largest, std::abs(x), std::abs(y), std::abs(z)});
  rounding += 4 * double{std::numeric_limits<float>::epsilon()} * largest;
  if (!(largest <= 5e5 * options.tolerance && rounding <= options.tolerance / 2 &&
        largest < 1e30)) {
    fail("the mesh reaches ", largest, " m from its origin, which is too far for a tolerance of ",
         options.tolerance, " m; check its scale and its origin, or raise the tolerance");
  }
  Decomposition::fill(*tree, rounding);
  Mesh mesh;
  TreeAccess::placed(mesh).tree = std::move(tree);
  return mesh;
}

/// From the columns of two matrices.
template <Shaped<3, Dynamic> Vertices, Shaped<3, Dynamic> Triangles>
Mesh mesh_of(const Vertices& vertices, const Triangles& triangles, const MeshOptions& options,
             double rounding) {
  check_options(options);
  if (triangles.size() == 0) fail("the mesh has no triangle");
  if (vertices.rows() != 3 || triangles.rows() != 3) {
    fail("a mesh's vertices and triangles need 3 rows each, but have ", vertices.rows(), " and ",
         triangles.rows());
  }
  if (triangles.cols() > max_mesh_triangles || vertices.cols() > 3 * max_mesh_triangles) {
    fail("the mesh has ", triangles.cols(), " triangles and ", vertices.cols(),
         " vertices; the most are ", max_mesh_triangles, " and ", 3 * max_mesh_triangles);
  }
  const auto& indices = triangles.eval();
  std::vector<std::array<int, 3>> corners;
  for (Eigen::Index i = 0; i < indices.cols(); ++i) {
    const auto corner = [&](int k) {
      if (std::cmp_less(indices(k, i), 0) ||
          std::cmp_greater_equal(indices(k, i), vertices.cols())) {
        fail("triangle ", i, " of the mesh names vertex ", indices(k, i), ", but there are ",
             vertices.cols(), ", numbered from 0");
      }
      return static_cast<int>(indices(k, i));
    };
    corners.push_back({corner(0), corner(1), corner(2)});
  }
  return mesh_of(columns_of(vertices), std::move(corners), options, rounding);
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
