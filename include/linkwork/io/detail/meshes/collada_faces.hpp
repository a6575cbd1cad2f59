// Checks and counts the faces of a COLLADA <geometry>. Given a faulty list of them, assimp may read
// other faces, abort, or fill the memory.
#pragma once

#include <linkwork/io/detail/meshes/source.hpp>

namespace linkwork::detail {

inline bool is_named(pugi::xml_node node, std::initializer_list<std::string_view> names) {
  return std::ranges::count(names, std::string_view(node.name())) > 0;
}

[[noreturn]] inline void refuse_unread(const XmlFile& file, pugi::xml_node node) {
  fail(file.place(node), " ", tag(node), " is not read; export the part as plain triangles");
}

/// Calls `visit(place, number)` for each whole number in an element, and returns their count.
std::size_t visit_integers(const XmlFile& file, pugi::xml_node element, const auto& visit) {
  std::size_t count = 0;
  for (const pugi::xml_node part : element.children()) {
    std::string_view words = part.value();
    for (auto word = take_word(words); !word.empty(); word = take_word(words)) {
      const std::optional<int> number = read_integer(word);
      if (!number || !visit(count++, *number))
        fail(file.place(element), " ", tag(element), " cannot hold ", excerpt(word));
    }
  }
  return count;
}

/// `list` is a <triangles>, <polylist>, <polygons>, <tristrips> or <trifans>. A strip counts as
/// one.
inline std::size_t count_faces_in(const XmlFile& file, pugi::xml_node list) {
  if (const pugi::xml_node holed = list.child("ph")) refuse_unread(file, holed);
  const pugi::xml_node vertex = list.find_child_by_attribute("input", "semantic", "VERTEX");
  const std::size_t offset = vertex.attribute("offset").as_uint();
  std::size_t stride = 1;
  for (const pugi::xml_node input : list.children("input"))
    stride = std::max(stride, std::size_t{input.attribute("offset").as_uint()} + 1);

  // Some programs write -1 for a normal or a colour that is absent.
  const auto is_index = [&](std::size_t place, int number) {
    return number >= 0 || place % stride != offset;
  };
  std::size_t corners = 0, runs = 0, shortest = 3;
  for (const pugi::xml_node run : list.children("p")) {
    const std::size_t length = visit_integers(file, run, is_index) / stride;
    corners += length;
    shortest = std::min(shortest, length);
    ++runs;
  }
  std::size_t faces = runs;
  bool fits = shortest == 3;
  if (is_named(list, {"triangles"})) {
    faces = corners / 3;
    fits = runs <= 1;
  } else if (is_named(list, {"polylist"})) {
    std::size_t sum = 0;
    faces = visit_integers(file, list.child("vcount"), [&](std::size_t, int size) {
      sum += static_cast<std::size_t>(size);
      return size > 0;
    });
    fits = runs <= 1 && sum == corners;
  }

  const std::size_t count = list.attribute("count").as_uint();
  if (count == 0 && corners == 0) return 0;
  if (!vertex) fail(file.place(list), " ", tag(list), " needs an <input semantic=\"VERTEX\">");
  if (!fits || faces != count)
    fail(file.place(list), " ", tag(list), " does not hold the ", count, " faces of its count");
  return faces;
}

/// It takes out the lists that hold no face.
inline std::size_t count_faces_of(const XmlFile& file, pugi::xml_node geometry) {
  for (const pugi::xml_node solid : geometry.children()) {
    if (is_named(solid, {"brep", "convex_mesh"})) refuse_unread(file, solid);
  }
  pugi::xml_node mesh = geometry.child("mesh");
  std::size_t total = 0;
  for (const pugi::xml_node list : std::vector<pugi::xml_node>(mesh.begin(), mesh.end())) {
    if (is_named(list, {"source", "vertices"})) continue;
    const bool is_empty =
        list.type() != pugi::node_element || is_named(list, {"lines", "linestrips", "extra"});
    if (!is_empty && !is_named(list, {"triangles", "polylist", "polygons", "tristrips", "trifans"}))
      refuse_unread(file, list);
    const std::size_t faces = is_empty ? 0 : count_faces_in(file, list);
    if (faces == 0) mesh.remove_child(list);
    total += faces;
  }
  return total;
}

}  // namespace linkwork::detail
