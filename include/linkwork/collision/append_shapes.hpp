// Carries a robot's shapes and ignored pairs over to a model that it was appended to.
#pragma once

#include <linkwork/collision/scene.hpp>
#include <linkwork/model/model.hpp>
#include <set>

namespace linkwork {

/// Adds a robot's shapes and ignored pairs to the scene of `cell`, which Builder::append gave that
/// robot under `prefix`. The names of its shapes and links get the prefix, and other names, such as
/// an obstacle's, stay. Throws Error if the cell lacks one of its frames, and then adds nothing.
template <AnyModel Cell, AnyModel Robot>
void append_shapes(Scene& scene, const Cell& cell, const Robot& robot, std::string_view prefix,
                   RobotShapes shapes, std::vector<IgnoredPair> ignored = {}) {
  std::set<std::string> own_names;
  for (int i = 0; i < robot.frame_count(); ++i) own_names.emplace(robot.frame_name(Frame(i)));
  const auto carry_over = [&](auto& item) {
    own_names.insert(item.name);
    item.name.insert(0, prefix);
    item.frame = cell.frame(std::string(prefix).append(robot.frame_name(item.frame)));
  };
  std::ranges::for_each(shapes.shapes, carry_over);
  std::ranges::for_each(shapes.uncovered, carry_over);
  for (auto& [first, second] : ignored) {
    for (std::string* name : {&first, &second}) {
      if (own_names.contains(*name)) name->insert(0, prefix);
    }
  }
  const auto add = [](auto& list, const auto& more) {
    list.insert(list.end(), more.begin(), more.end());
  };
  add(scene.from_file.shapes, shapes.shapes);
  add(scene.from_file.uncovered, shapes.uncovered);
  add(scene.from_file.warnings, shapes.warnings);
  add(scene.ignored, ignored);
}

}  // namespace linkwork
