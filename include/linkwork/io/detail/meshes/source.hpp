// A mesh file as it is handed to assimp. assimp passes over much that it cannot read, so each
// format has a function that tidies the file's bytes and counts the faces that must come out.
#pragma once

#include <linkwork/io/detail/urdf_values.hpp>
#include <linkwork/io/shape_options.hpp>

namespace linkwork::detail {

struct MeshSource {
  std::string bytes;
  std::size_t faces = 0;  // triangles and polygons; fewer mean that some were lost
  double unit = 1;        // [m]
};

inline void check_triangle_count(std::string_view name, std::size_t count) {
  if (count > max_mesh_triangles)
    fail(name, ": it has more triangles than the limit of ", max_mesh_triangles);
}

/// In UTF-8, with no byte-order mark and with \n for every line end. pugixml decodes it, as text
/// that holds no tag.
inline std::string plain_text(std::string_view name, std::string bytes) {
  std::ranges::replace(bytes, '<', '?');
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(bytes.data(), bytes.size(), pugi::parse_fragment | pugi::parse_eol);
  if (result.encoding == pugi::encoding_utf8 && bytes.find('\0') != bytes.npos)
    fail(name, ": it should be text, but holds zero bytes; is it damaged, or of another format?");
  return document.text().get();
}

/// The number in the four bytes at this place.
inline std::uint32_t little_endian(std::string_view bytes, std::size_t at) {
  std::uint32_t number = 0;
  for (std::size_t i = 4; i-- > 0;)
    number = number << 8 | static_cast<unsigned char>(bytes[at + i]);
  return number;
}

/// Takes the first line off a text.
inline std::string_view take_line(std::string_view& rest) {
  const std::string_view line = rest.substr(0, rest.find('\n'));
  rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  return line;
}

/// A URL's path, with a space for %20 and so on.
inline std::string percent_decoded(std::string_view url) {
  std::string path;
  for (std::size_t i = 0; i < url.size(); ++i) {
    unsigned char code = 0;
    const char* const digits = url.data() + i + 1;
    const bool is_escape = url[i] == '%' && i + 2 < url.size() &&
                           std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2 &&
                           code != 0;
    path += is_escape ? static_cast<char>(code) : url[i];
    if (is_escape) i += 2;
  }
  return path;
}

inline std::optional<int> read_integer(std::string_view word) {
  int number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size()) return {};
  return number;
}

/// A number of a mesh file. Programs write a decimal comma in some locales, and assimp reads it.
inline std::optional<double> read_mesh_number(std::string_view word) {
  std::string number(word);
  std::ranges::replace(number, ',', '.');
  return read_decimal(number);
}

/// Takes three numbers off some words and passes them on, or returns false. assimp would skip a
/// vertex that it cannot read, such as "v .5 0 0", and give each later one the wrong number.
inline bool pass_vertex(std::string_view keyword, std::string_view& words, std::string& passed) {
  passed += keyword;
  for (int i = 0; i < 3; ++i) {
    const std::optional<double> x = read_mesh_number(take_word(words));
    if (!x || !is_finite(*x)) return false;
    passed += text(" ", *x);
  }
  passed += '\n';
  return true;
}

}  // namespace linkwork::detail
