// The pairs of a robot's shapes that no posture parts.
#pragma once

#include <linkwork/collision/detail/postures.hpp>
#include <linkwork/collision/monitor.hpp>

namespace linkwork {

/// The pairs of shapes on different links that stay within `threshold` [m] of each other, for
/// Scene::ignored where a robot has no SRDF file. It tries 2,000 postures within the limits, the
/// same in every run, and names each pair that none of them parts by more than the threshold.
/// If a search then finds no posture in which all other pairs are apart at once, it also names the
/// fewest that it could not part, of those that touch in the zero posture. It never names a pair
/// for being always apart. Throws Error as Monitor's constructor does for a bad shape or threshold.
template <AnyModel M>
[[nodiscard]] std::vector<IgnoredPair> inseparable_pairs(const M& model, const RobotShapes& shapes,
                                                         double threshold) {
  if (shapes.shapes.empty()) return {};
  // The obstacle is never measured. It makes the scene valid even where all shapes share a link.
  const std::string spare = detail::unused_name(shapes.shapes);
  const auto watch = detail::watch_of<std::max(M::max_joints, detail::default_capacity(Dynamic))>(
      model, {.moving = shapes.shapes,
              .groups = {{spare, 0, {{spare}}}},
              .self_collision = SelfCollision{threshold}});
  std::vector<IgnoredPair> names;
  for (const auto& [first, second] : detail::PostureSearch(watch, threshold).inseparable())
    names.push_back({watch.list.shape_names[first], watch.list.shape_names[second]});
  return names;
}

/// The pairs of a floating robot's shapes that no posture parts, which are those of its model.
template <AnyModel M>
[[nodiscard]] std::vector<IgnoredPair> inseparable_pairs(const Floating<M>& robot,
                                                         const RobotShapes& shapes,
                                                         double threshold) {
  return inseparable_pairs(robot.model(), shapes, threshold);
}

}  // namespace linkwork
