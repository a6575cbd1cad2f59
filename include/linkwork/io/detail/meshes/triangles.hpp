// The triangles of a scene that assimp has read, with its nodes' transforms applied.
#pragma once

#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <linkwork/io/detail/meshes/source.hpp>
#include <linkwork/math/detail/eigen.hpp>
#include <map>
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

/// Each mesh's triangles. assimp gives up on a polygon that touches or crosses itself, and leaves
/// out the rest of it. The fan from one corner stands in, which covers any polygon.
inline std::vector<std::vector<std::array<unsigned, 3>>> triangulate(Assimp::Importer& importer,
                                                                     std::string_view name) {
  struct Polygon {
    std::vector<unsigned> corners;
    std::size_t triangles = 0;
  };
  // By their first corners. assimp gives each polygon vertices of its own, numbered in a row.
  std::vector<std::map<unsigned, Polygon>> polygons(importer.GetScene()->mNumMeshes);
  for (std::size_t i = 0; i < polygons.size(); ++i) {
    for (const aiFace& face : faces_of(*importer.GetScene()->mMeshes[i])) {
      if (face.mNumIndices > 3)
        polygons[i][face.mIndices[0]].corners.assign(face.mIndices,
                                                     face.mIndices + face.mNumIndices);
    }
  }
  const aiScene* const scene = importer.ApplyPostProcessing(aiProcess_Triangulate);
  if (scene == nullptr) fail(name, ": it is broken: ", importer.GetErrorString());

  std::vector<std::vector<std::array<unsigned, 3>>> result(polygons.size());
  for (std::size_t i = 0; i < polygons.size(); ++i) {
    for (const aiFace& face : faces_of(*scene->mMeshes[i])) {
      if (face.mNumIndices != 3) continue;
      result[i].push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
      auto owner = polygons[i].upper_bound(face.mIndices[0]);
      if (owner != polygons[i].begin() && face.mIndices[0] <= (--owner)->second.corners.back())
        ++owner->second.triangles;
    }
    for (const auto& [first, polygon] : polygons[i]) {
      if (polygon.triangles + 2 >= polygon.corners.size()) continue;
      for (std::size_t k = 2; k < polygon.corners.size(); ++k)
        result[i].push_back({first, polygon.corners[k - 1], polygon.corners[k]});
    }
  }
  return result;
}

inline void add_instance(const aiMesh& mesh, std::span<const std::array<unsigned, 3>> triangles,
                         const MeshInstance& instance, std::string_view name, FileTriangles& all) {
  double reach = 0;
  for (const std::array<unsigned, 3>& triangle : triangles) {
    const int first = static_cast<int>(all.vertices.size());
    all.triangles.push_back({first, first + 1, first + 2});
    for (const unsigned corner : triangle) {
      if (corner >= mesh.mNumVertices) fail(name, ": a face names a vertex that it does not have");
      const aiVector3D& read = mesh.mVertices[corner];
      const Eigen::Vector3d v(read.x, read.y, read.z), p = instance.X * v;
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
inline FileTriangles triangles_in(Assimp::Importer& importer, std::string_view name,
                                  std::size_t promised_faces) {
  const aiScene& scene = *importer.GetScene();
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

  const auto triangles = triangulate(importer, name);
  FileTriangles all;
  for (const MeshInstance& instance : instances)
    add_instance(*scene.mMeshes[instance.mesh], triangles[instance.mesh], instance, name, all);
  return all;
}

}  // namespace linkwork::detail
