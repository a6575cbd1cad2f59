// A picture of what a monitor watches. It needs tinygltf and Qhull: link to linkwork::view.
#pragma once

#include <linkwork/io/detail/view/film.hpp>

namespace linkwork {

/// Writes a scene around a robot, in each of the postures in turn, as an animated glTF 2.0 file.
/// It shows the shapes with their margins, a line between each group's nearest pair, and the
/// robot's shapes in red where they are too close. Up is against the model's gravity, or else +z.
///
/// The path ends in .glb, or in .gltf for text, and either file holds everything. This is set-up.
/// It throws Error for a scene that Monitor refuses, no posture, a posture of the wrong size or not
/// finite, a bad option, or a file that cannot be written. An earlier file is then left as it was.
template <AnyModel M>
LINKWORK_INLINE void write_gltf(const std::filesystem::path& path, const M& model,
                                const Scene& scene, const std::vector<Eigen::VectorXd>& postures,
                                const ViewOptions& options = {}) {
  constexpr int max_joints = std::max(M::max_joints, detail::default_capacity(Dynamic));
  detail::write_gltf_kernel(
      path, detail::Access::make<Model<double, Dynamic, max_joints>>(detail::Access::tables(model)),
      scene, postures, options);
}

}  // namespace linkwork
