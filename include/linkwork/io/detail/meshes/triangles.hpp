// The triangles of a scene that assimp has read, with its nodes' transforms applied.
#pragma once

#include <assimp/scene.h>

#include <linkwork/io/detail/meshes/polygon.hpp>
#include <linkwork/io/detail/meshes/source.hpp>
#include <span>

namespace linkwork::detail {

struct FileTriangles {
  std::vector<Vec3<double>> vertices = {};
  std::vector<std::array<int, 3>> triangles = {};
  double rounding = 0;  // how far a vertex may be from where the file puts it
};

/// One of a scene's meshes, where a node shows it.
struct MeshInstance {
  unsigned mesh = 0;
  Eigen::Affine3d X = Eigen::Affine3d::Identity();
  // No number on the way from a vertex v to its place is above stretch |v| + shift.
  double stretch = 1, shift = 0;
  int transforms = 0;
};

inline MeshInstance through(MeshInstance above, const aiMatrix4x4& transform) {
  if (transform == aiMatrix4x4()) return above;
  Eigen::Affine3d X = Eigen::Affine3d::Identity();
  for (unsigned row = 0; row < 3; ++row) {
    for (unsigned column = 0; column < 4; ++column) X(row, column) = transform[row][column];
  }
  above.X = above.X * X;
  above.shift += above.stretch * X.translation().norm();
  above.stretch *=
      std::sqrt((X.linear().transpose() * X.linear()).cwiseAbs().rowwise().sum().maxCoeff());
  ++above.transforms;
  return above;
}

inline std::vector<MeshInstance> instances_in(const aiScene& scene) {
  std::vector<MeshInstance> instances;
  std::vector<std::pair<const aiNode*, MeshInstance>> pending;
  if (scene.mRootNode != nullptr) pending.emplace_back(scene.mRootNode, MeshInstance{});
  while (!pending.empty()) {
    const aiNode& node = *pending.back().first;
    MeshInstance instance = through(pending.back().second, node.mTransformation);
    pending.pop_back();
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
      instance.mesh = mesh;
      instances.push_back(instance);
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
      pending.emplace_back(child, instance);
  }
  return instances;
}

inline std::span<const aiFace> faces_of(const aiMesh& mesh) {
  return {mesh.mFaces, mesh.mNumFaces};
}

inline void add_face(const std::vector<Eigen::Vector3d>& corners, FileTriangles& all) {
  const std::size_t first = all.vertices.size();
  const auto add = [&](std::size_t a, std::size_t b, std::size_t c) {
    all.triangles.push_back(
        {static_cast<int>(first + a), static_cast<int>(first + b), static_cast<int>(first + c)});
  };
  if (corners.size() == 3) return add(0, 1, 2);
  for (const auto& [a, b, c] : EarClipper(corners).triangles()) add(a, b, c);
}

inline void add_instance(const aiMesh& mesh, const MeshInstance& instance, std::string_view name,
                         FileTriangles& all) {
  constexpr unsigned most_corners = 10'000;
  double reach = 0;
  std::vector<Eigen::Vector3d> corners;
  for (const aiFace& face : faces_of(mesh)) {
    if (face.mNumIndices < 3) continue;
    if (face.mNumIndices > most_corners)
      fail(name, ": a polygon has more corners than the limit of ", most_corners);
    corners.clear();
    for (const unsigned corner : std::span(face.mIndices, face.mNumIndices)) {
      if (corner >= mesh.mNumVertices) fail(name, ": a face names a vertex that it does not have");
      const aiVector3D& v = mesh.mVertices[corner];
      corners.emplace_back(v.x, v.y, v.z);
    }
    add_face(corners, all);
    for (const Eigen::Vector3d& v : corners) {
      const Eigen::Vector3d p = instance.X * v;
      if (!is_finite(p.cwiseAbs().sum())) fail(name, ": it has a vertex that is not finite");
      all.vertices.push_back({p.x(), p.y(), p.z()});
      reach = std::max(reach, v.norm());
    }
  }
  // assimp reads a number in a few steps of float, and composes a node's transform in a few more.
  const double steps = 4 + 16 * instance.transforms;
  all.rounding = std::max(all.rounding, steps * double{std::numeric_limits<float>::epsilon()} *
                                            (instance.stretch * reach + instance.shift));
}

/// In the file's unit.
inline FileTriangles triangles_in(const aiScene& scene, std::string_view name,
                                  std::size_t promised_faces) {
  const std::vector<MeshInstance> instances = instances_in(scene);
  std::size_t faces = 0, triangle_count = 0;
  for (const MeshInstance& instance : instances) {
    for (const aiFace& face : faces_of(*scene.mMeshes[instance.mesh])) {
      ++faces;
      triangle_count += std::max(face.mNumIndices, 2U) - 2;
    }
    check_triangle_count(name, triangle_count);
  }
  if (faces < promised_faces)
    fail(name, ": it is broken: only ", faces, " of its ", promised_faces, " faces can be read");
  if (triangle_count == 0) fail(name, ": it has no triangle; points and lines make no solid");

  FileTriangles all;
  for (const MeshInstance& instance : instances)
    add_instance(*scene.mMeshes[instance.mesh], instance, name, all);
  return all;
}

}  // namespace linkwork::detail
