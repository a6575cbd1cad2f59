// From a mesh file to its triangles, and from those to a Mesh.
#pragma once

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>

#include <assimp/Importer.hpp>
#include <linkwork/io/detail/meshes/collada.hpp>
#include <linkwork/io/detail/meshes/gltf.hpp>
#include <linkwork/io/detail/meshes/obj.hpp>
#include <linkwork/io/detail/meshes/stl.hpp>
#include <linkwork/io/detail/meshes/triangles.hpp>
#include <linkwork/io/detail/pieces/mesh_of.hpp>

namespace linkwork::detail {

/// The message of the Error that a call throws, if any. Where exceptions are off, it aborts there.
std::optional<std::string> error_of(const auto& call) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  try {
    call();
  } catch (const Error& error) {
    return error.what();
  }
#else
  call();
#endif
  return {};
}

/// Lets assimp open a glTF file's buffers: plain files of a bounded size, named from its folder.
class FilesBeside : public Assimp::DefaultIOSystem {
 public:
  explicit FilesBeside(const std::filesystem::path& file) : folder_(file.parent_path()) {}
  FilesBeside(const FilesBeside&) = delete;
  FilesBeside& operator=(const FilesBeside&) = delete;

  /// assimp forgets to delete the stream of a buffer that is cut short.
  ~FilesBeside() override {
    for (const Stream* stream : std::exchange(open_, {})) delete stream;
  }

  bool Exists(const char* name) const override {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path_of(name), ignored) &&
           std::filesystem::file_size(path_of(name), ignored) <= max_mesh_bytes;
  }

  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    if (!Exists(name)) return nullptr;
    return *open_.insert(new Stream(read_bytes(path_of(name), "a buffer", max_mesh_bytes), *this))
                .first;
  }

 private:
  class Stream : std::string, public Assimp::MemoryIOStream {
   public:
    Stream(std::string bytes, FilesBeside& files)
        : std::string(std::move(bytes)),
          MemoryIOStream(reinterpret_cast<const std::uint8_t*>(data()), size()),
          files_(files) {}
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream() override { files_.open_.erase(this); }

   private:
    FilesBeside& files_;
  };

  std::filesystem::path path_of(const char* uri) const { return folder_ / percent_decoded(uri); }

  std::filesystem::path folder_;
  std::set<Stream*> open_;
};

inline std::string read_mesh_bytes(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(path, ignored);
  if (is_other(status)) fail(path.string(), ": this is a pipe or a device, not a mesh file");
  if (is_regular_file(status)) check_size(path.string(), file_size(path, ignored), max_mesh_bytes);
  std::string bytes = read_bytes(path, "a mesh", max_mesh_bytes);
  if (bytes.empty()) fail(path.string(), ": the file is empty");
  if (bytes.starts_with("version https://git-lfs"))
    fail(path.string(), ": this is a Git LFS pointer, not the mesh; fetch it with `git lfs pull`");
  return bytes;
}

inline MeshSource source_of(std::string_view name, std::string_view extension, std::string bytes) {
  if (extension == ".stl") return stl_source(name, std::move(bytes));
  if (extension == ".dae") return collada_source(name, std::move(bytes));
  if (extension == ".obj") return obj_source(name, std::move(bytes));
  if (extension == ".gltf") return gltf_source(name, std::move(bytes));
  if (extension == ".glb") return glb_source(name, std::move(bytes));
  fail(name, ": its format is not read; a mesh's name must end in .stl, .dae, .obj, .gltf or .glb");
}

inline void check_gltf_indices(std::string_view name, const MeshSource& source,
                               const aiScene& scene) {
  const std::set<std::size_t> counts = gltf_triangle_counts(source.bytes);
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    if ((mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) != 0 &&
        !counts.contains(mesh->mNumFaces))
      fail(name, ": a face names a vertex that it does not have");
  }
}

/// In metres, if the file states its unit.
inline FileTriangles read_mesh_file(const std::filesystem::path& path) {
  const std::string name = path.string(), extension = lower_case(path.extension().string());
  const MeshSource source = source_of(name, extension, read_mesh_bytes(path));
  check_triangle_count(name, source.faces);

  Assimp::Importer importer;
  importer.SetIOHandler(new FilesBeside(path));  // The importer owns it.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* const scene = importer.ReadFileFromMemory(source.bytes.data(), source.bytes.size(),
                                                           0, extension.c_str() + 1);
  if (scene == nullptr) {
    // Where it recognises no format, its message has only its own name for the bytes.
    const std::string_view cause = importer.GetErrorString();
    fail(name, ": it is broken or cut short",
         cause.find("$$$") == cause.npos ? ": " + excerpt(cause) : "");
  }
  if (extension.starts_with(".gl")) check_gltf_indices(name, source, *scene);

  FileTriangles result = triangles_in(*scene, name, source.faces);
  for (Vec3<double>& p : result.vertices) p = source.unit * p;
  result.rounding *= source.unit;
  return result;
}

inline namespace LINKWORK_ISA {

inline Mesh mesh_of(FileTriangles read, const std::filesystem::path& path,
                    const MeshOptions& options) {
  const auto [x, y, z] = options.scale;
  const double rounding = read.rounding * std::max({std::abs(x), std::abs(y), std::abs(z)});
  Mesh mesh;
  const auto make = [&] {
    mesh = mesh_of(std::move(read.vertices), std::move(read.triangles), options, rounding);
  };
  if (const auto error = error_of(make)) fail(path.string(), ": ", *error);
  return mesh;
}

}  // namespace LINKWORK_ISA
}  // namespace linkwork::detail
