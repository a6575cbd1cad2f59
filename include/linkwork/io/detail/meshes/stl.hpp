// Makes an STL file ready for assimp.
#pragma once

#include <linkwork/io/detail/meshes/source.hpp>

namespace linkwork::detail {

/// Only the facets are passed on, as one solid. Names may be anything, and normals are often NaN.
inline MeshSource text_stl_source(std::string_view name, std::string bytes) {
  MeshSource source{"solid mesh\n"};
  const std::string all = plain_text(name, std::move(bytes));
  int line_number = 0, corners = 0;
  bool is_open = false;
  for (std::string_view rest = all; !rest.empty();) {
    const std::string line = lower_case(take_line(rest));
    const auto refuse = [&](const char* why) { fail(name, ": line ", line_number, ": ", why); };
    ++line_number;
    std::string_view words = line;
    for (auto word = take_word(words); !word.empty(); word = take_word(words)) {
      if (word == "solid" || word.starts_with("endsolid")) {
        is_open = word == "solid" && !line.starts_with("end solid");
        if (words.find("endfacet") == words.npos) break;  // The rest of the line is a name.
      } else if (word == "vertex") {
        if (corners++ == 0) source.bytes += "facet normal 0 0 0\n";
        if (!pass_vertex("vertex", words, source.bytes))
          refuse(rest.empty() ? "it is cut short" : "a vertex needs three finite numbers");
        is_open = true;
      } else if (word == "endfacet") {
        if (std::exchange(corners, 0) != 3) refuse("a facet needs three vertices");
        ++source.faces;
      }
    }
  }
  if (is_open || corners > 0)
    fail(name, ": it is cut short: no \"endsolid\" follows its last facet");
  if (source.faces == 0) fail(name, ": it has no triangle, or is no STL file");
  source.bytes += "endsolid\n";
  return source;
}

/// A binary file has 80 bytes of any text, a count, and 50 bytes for each triangle.
inline MeshSource stl_source(std::string_view name, std::string bytes) {
  constexpr std::size_t header = 84, record = 50;
  if (bytes.size() < header) return text_stl_source(name, std::move(bytes));
  std::uint64_t count = little_endian(bytes, header - 4);

  // Within the limits, a count's last byte is zero. Text has no such byte, unless it is UTF-16.
  const std::uint64_t size = header + record * count;
  const bool has_mark = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
  if (size != bytes.size() && (bytes[header - 1] != 0 || has_mark))
    return text_stl_source(name, std::move(bytes));
  if (bytes.size() < size || bytes.size() >= size + record) {
    fail(name, bytes.size() < size ? ": it is cut short" : ": it is damaged",
         ": its header promises ", count, " triangles, but it holds ",
         (bytes.size() - header) / record);
  }
  if (count == 0) fail(name, ": it has no triangle");
  bytes.resize(static_cast<std::size_t>(size));
  bytes.replace(0, 80, 80, ' ');
  return {std::move(bytes), static_cast<std::size_t>(count)};
}

}  // namespace linkwork::detail
