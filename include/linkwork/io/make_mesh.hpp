// Meshes from triangles in memory. It needs Qhull: link to linkwork::meshes.
#pragma once

#include <linkwork/io/detail/pieces/mesh_of.hpp>

namespace linkwork {

/// The solid that some triangles describe. `vertices` is a 3 x n matrix of coordinates, and each
/// column of `triangles` holds three indices into it, from 0. The triangles may face either way,
/// cross each other and leave holes. This is set-up. It throws Error for no triangle, a number that
/// is not finite, a bad index or option, or a mesh beyond the limits of mesh_options.hpp.
template <detail::Shaped<3, Dynamic> Vertices, detail::Shaped<3, Dynamic> Triangles>
  requires std::integral<typename Triangles::Scalar>
[[nodiscard]] Mesh make_mesh(const Vertices& vertices, const Triangles& triangles,
                             const MeshOptions& options = {}) {
  return detail::mesh_of(vertices, triangles, options, 0);
}

}  // namespace linkwork
