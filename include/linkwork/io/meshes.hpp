// Meshes from files, a robot's shapes with its meshes, and the pairs that its SRDF file disables.
// It needs pugixml, assimp and Qhull: link to linkwork::meshes. This is all set-up, and whatever is
// wrong with a file throws Error with the file and the cause.
#pragma once

// <windows.h> defines the first two as macros, unless NOMINMAX is set, and X11 defines the third.
#pragma push_macro("min")
#pragma push_macro("max")
#pragma push_macro("Convex")
#undef min
#undef max
#undef Convex

#include <linkwork/io/detail/meshes/shape_loader.hpp>
#include <linkwork/io/detail/srdf.hpp>
#include <linkwork/io/make_mesh.hpp>
#include <linkwork/io/urdf.hpp>

namespace linkwork {

/// The solid in an STL, COLLADA (.dae), OBJ or glTF (.gltf, .glb) file. A COLLADA file's unit and
/// the transforms of a file's nodes apply, and then the scale. No up axis is turned. Throws Error
/// for a file that is missing, broken, empty, not finite or beyond the limits on size.
[[nodiscard]] inline Mesh load_mesh(const std::filesystem::path& path,
                                    const MeshOptions& options = {}) {
  detail::check_options(options);
  return detail::mesh_of(detail::read_mesh_file(path), path, options);
}

/// A robot's collision geometry with its meshes and true cylinders, in the links' frames, for
/// Scene::from_file. Each <collision> is one shape, and they are named "link/0", "link/1", ... in
/// the order of the file. A link that is drawn but has no collision shape gets those of its
/// <visual> elements, and a warning. Throws Error for a collision mesh that cannot be found or
/// read, with the link, the name and the places tried.
[[nodiscard]] inline RobotShapes load_shapes(const Urdf& urdf, const ShapeOptions& options = {}) {
  return detail::ShapeLoader(detail::UrdfContents::of(urdf), options).load();
}

/// The pairs of links that MoveIt's SRDF file for this robot disables, for Scene::ignored. It reads
/// <disable_collisions>, <disable_default_collisions> and <enable_collisions>. A disabled link that
/// the robot lacks is passed over. A link that is only drawn, and that the file never names, is
/// paired with its neighbours. Throws Error for a faulty file, or for that of another robot.
[[nodiscard]] inline std::vector<IgnoredPair> load_srdf(const std::filesystem::path& path,
                                                        const Urdf& urdf) {
  const detail::XmlFile file(detail::read_bytes(path, "an SRDF"), path.string());
  return detail::SrdfReader(file, detail::UrdfContents::of(urdf)).read();
}

}  // namespace linkwork

#pragma pop_macro("Convex")
#pragma pop_macro("max")
#pragma pop_macro("min")
