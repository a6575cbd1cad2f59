// Makes a glTF file ready for assimp, and checks what assimp made of it.
#pragma once

#include <linkwork/io/detail/meshes/source.hpp>
#include <set>

namespace linkwork::detail {

/// assimp would misread the vertices of these, or leave out the copies.
inline void refuse_gltf_extensions(std::string_view name, std::string_view bytes) {
  for (const char* extension : {"\"KHR_mesh_quantization\"", "\"EXT_meshopt_compression\"",
                                "\"EXT_mesh_gpu_instancing\""}) {
    if (bytes.find(extension) != bytes.npos)
      fail(name, ": the extension ", extension, " is not read; export the part without it");
  }
}

inline MeshSource gltf_source(std::string_view name, std::string bytes) {
  MeshSource source{plain_text(name, std::move(bytes))};
  std::string_view words = source.bytes;
  if (!take_word(words).starts_with('{')) fail(name, ": it is not JSON, as a .gltf file is");
  refuse_gltf_extensions(name, source.bytes);
  return source;
}

inline MeshSource glb_source(std::string_view name, std::string bytes) {
  if (!bytes.starts_with("glTF"))
    fail(name, ": it does not start with \"glTF\", as a .glb file does");
  if (bytes.size() < 12 || bytes.size() < little_endian(bytes, 8))
    fail(name, ": it is cut short: it has fewer bytes than its header promises");
  refuse_gltf_extensions(name, bytes);
  return {std::move(bytes)};
}

/// The numbers of triangles that the file's accessors can give, as lists or as strips. assimp drops
/// a triangle with a bad index, and what is left then fits none of them.
inline std::set<std::size_t> gltf_triangle_counts(std::string_view json) {
  constexpr std::string_view key = "\"count\"";
  std::set<std::size_t> counts;
  for (std::size_t at = json.find(key); at != json.npos; at = json.find(key, at)) {
    at = std::min(json.find_first_not_of(" \t\r\n:", at + key.size()), json.size());
    std::size_t count = 0;
    std::from_chars(json.data() + at, json.data() + json.size(), count);
    counts.insert({count / 3, count - 2});
  }
  return counts;
}

}  // namespace linkwork::detail
