// A parsed XML document whose complaints name the line.
#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <linkwork/io/urdf_options.hpp>
#include <linkwork/math/detail/fail.hpp>
#include <pugixml.hpp>
#include <string_view>
#include <vector>

namespace linkwork::detail {

/// `kind` is such as "a URDF". It stops soon after `most` bytes.
inline std::string read_bytes(const std::filesystem::path& path, std::string_view kind,
                              std::size_t most = max_urdf_bytes) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    fail(path.string(), ": this is a folder, not ", kind, " file");
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    fail(path.string(), std::filesystem::exists(path, ignored) ? ": the file cannot be opened"
                                                               : ": there is no such file");
  }
  std::string bytes;
  std::vector<char> block(1 << 16);
  while (file && bytes.size() <= most) {
    file.read(block.data(), std::ssize(block));
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (file.bad()) fail(path.string(), ": the file cannot be read");
  return bytes;
}

inline void check_size(std::string_view source, std::uintmax_t bytes, std::size_t most) {
  if (bytes > most) fail(source, ": it is larger than the limit of ", most >> 20, " MB");
}

/// Where each line after the first starts. pugixml counts its offsets in the text after it has been
/// decoded to UTF-8, so this counts the same way.
inline std::vector<std::ptrdiff_t> line_starts(std::string_view bytes,
                                               pugi::xml_encoding encoding) {
  const bool big_end = encoding == pugi::encoding_utf16_be || encoding == pugi::encoding_utf32_be;
  std::size_t unit = 1;
  if (encoding == pugi::encoding_utf16_le || encoding == pugi::encoding_utf16_be) unit = 2;
  if (encoding == pugi::encoding_utf32_le || encoding == pugi::encoding_utf32_be) unit = 4;

  std::vector<std::ptrdiff_t> starts;
  std::ptrdiff_t offset = 0;
  char32_t previous = 0;
  for (std::size_t at = 0; at + unit <= bytes.size(); at += unit) {
    char32_t code = 0;
    for (std::size_t i = 0; i < unit; ++i) {
      code = code << 8 | static_cast<unsigned char>(bytes[at + (big_end ? i : unit - 1 - i)]);
    }
    const bool surrogate = code >= 0xd800 && code < 0xe000;
    offset += encoding == pugi::encoding_utf8 || code < 0x80 ? 1
              : code < 0x800 || surrogate                    ? 2
              : code < 0x10000                               ? 3
                                                             : 4;
    if (code == '\r' || (code == '\n' && previous != '\r')) starts.push_back(offset);
    previous = code;
  }
  return starts;
}

class XmlFile {
 public:
  /// `source` names the text in messages.
  XmlFile(std::string_view bytes, std::string source, std::size_t most = max_urdf_bytes)
      : source_(std::move(source)) {
    check_size(source_, bytes.size(), most);
    const pugi::xml_parse_result result = document_.load_buffer(
        bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_doctype);
    line_starts_ = line_starts(bytes, result.encoding);
    if (result.status == pugi::status_no_document_element) {
      fail(source_, ": it is empty or is not XML: it has no element");
    }
    if (!result) fail(place(result.offset), " this is not well-formed XML: ", result.description());
  }

  const pugi::xml_document& document() const { return document_; }

  /// Such as "arm.urdf: line 12:".
  std::string place(pugi::xml_node node) const { return place(node.offset_debug()); }

 private:
  std::string place(std::ptrdiff_t offset) const {
    return text(source_, ": line ",
                1 + (std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin()), ":");
  }

  std::string source_;
  pugi::xml_document document_;
  std::vector<std::ptrdiff_t> line_starts_;
};

}  // namespace linkwork::detail
