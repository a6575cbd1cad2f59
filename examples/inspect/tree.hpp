// The links as an outline. Only a fork indents, so a chain of any length stays in one column.
#pragma once

#include "robot.hpp"
#include "text.hpp"

namespace inspect {

inline std::string joint_summary(const lw::TreeRow& row) {
  std::string text(row.joint);
  if (!row.type) return text + ", fixed";
  text += row.type == lw::JointType::prismatic ? ", prismatic" : ", revolute";
  if (row.locked_at) return text + ", locked at " + shown(*row.locked_at);
  if (row.mimic.name.empty()) return text;
  text.append(" = ").append(shown(row.mimic.ratio)).append(" * ").append(row.mimic.name);
  if (row.mimic_offset == 0) return text;
  return text + (row.mimic_offset < 0 ? " - " : " + ") + shown(std::abs(row.mimic_offset));
}

/// The rows are in depth-first order. Past the deepest indent, a branch names its parent instead.
inline Lines tree_lines(std::span<const lw::TreeRow> rows) {
  constexpr std::size_t deepest_indent = 36;
  std::vector<int> children(rows.size());
  std::vector<std::size_t> last_child(rows.size());
  for (std::size_t i = 1; i < rows.size(); ++i) {
    ++children[parent_of(rows[i])];
    last_child[parent_of(rows[i])] = i;
  }

  Lines lines, indents(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const lw::TreeRow& row = rows[i];
    const std::size_t parent = parent_of(row);
    const bool branches = i > 0 && children[parent] > 1;
    const bool indented = branches && indents[parent].size() < deepest_indent;
    std::string line = indents[i] = indents[parent];
    if (indented) {
      line += last_child[parent] == i ? "`- " : "|- ";
      indents[i] += last_child[parent] == i ? "   " : "|  ";
    }
    line += row.link;
    if (i > 0) line.append("  (").append(joint_summary(row)).append(")");
    if (row.body.mass > 0) line.append("  ").append(shown(row.body.mass)).append(" kg");
    if (branches && !indented) line.append("  on ").append(rows[parent].link);
    lines.push_back(line);
  }
  return lines;
}

}  // namespace inspect
