// Makes an OBJ file ready for assimp. Only its vertices and faces are passed on, so no material or
// texture is looked for.
#pragma once

#include <linkwork/io/detail/meshes/source.hpp>

namespace linkwork::detail {

inline bool pass_obj_face(std::string_view words, std::string& passed) {
  passed += 'f';
  int corners = 0;
  for (auto word = take_word(words); !word.empty(); word = take_word(words), ++corners) {
    const std::string_view vertex = word.substr(0, word.find('/'));
    if (read_integer(vertex).value_or(0) == 0) return false;
    passed.append(" ").append(vertex);
  }
  passed += '\n';
  return corners >= 3;
}

inline MeshSource obj_source(std::string_view name, std::string bytes) {
  MeshSource source{"o mesh\n"};
  const std::string all = plain_text(name, std::move(bytes));
  std::string statement;
  int line_number = 0;
  for (std::string_view rest = all; !rest.empty();) {
    const std::string_view line = take_line(rest);
    ++line_number;
    statement += line.substr(0, line.find('#'));
    statement.erase(statement.find_last_not_of(" \t") + 1);
    std::string_view words = statement;
    const std::string keyword = lower_case(take_word(words));
    if (statement.ends_with('\\') && keyword != "mtllib" && !rest.empty()) {
      statement.back() = ' ';
      continue;
    }

    const auto refuse = [&](const char* why) {
      fail(name, ": line ", line_number, ": ", excerpt(statement), why);
    };
    if (keyword == "v") {
      if (!pass_vertex("v", words, source.bytes)) refuse(" needs three finite numbers");
    } else if (keyword == "f" || keyword == "fo") {
      if (!pass_obj_face(words, source.bytes))
        refuse(" needs three or more vertices, counted from 1");
      check_triangle_count(name, ++source.faces);
    } else if (keyword == "surf" || keyword == "call") {
      refuse(" is geometry that is not read; export the part as triangles");
    } else if (keyword.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") != keyword.npos) {
      refuse(" is not a statement of OBJ");
    }
    statement.clear();
  }
  if (source.faces == 0) fail(name, ": it has no triangle; points and lines make no solid");
  return source;
}

}  // namespace linkwork::detail
