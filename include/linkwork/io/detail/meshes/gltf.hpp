// Makes a glTF file ready for assimp, and checks what assimp made of it.
#pragma once

#include <linkwork/io/detail/meshes/source.hpp>
#include <set>

namespace linkwork::detail {

inline MeshSource gltf_source(std::string_view name, std::string bytes) {
  return {plain_text(name, std::move(bytes))};
}

inline MeshSource glb_source(std::string_view name, std::string bytes) {
  if (!bytes.starts_with("glTF"))
    fail(name, ": it does not start with \"glTF\", as a .glb file does");
  if (bytes.size() < 12 || bytes.size() < little_endian(bytes, 8))
    fail(name, ": it is cut short: it has fewer bytes than its header promises");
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
