// What a monitor watches. Lengths are in metres, and every shape needs a name of its own.
#pragma once

#include <linkwork/geometry/robot_shapes.hpp>
#include <optional>
#include <string>
#include <vector>

namespace linkwork {

struct Obstacle {
  std::string name = {};
  Shape shape = {};   ///< Described in the world.
  double margin = 0;  ///< Grows the shape all round.
};

/// Obstacles that share a threshold, and of which the nearest is reported.
struct ObstacleGroup {
  std::string name = {};
  double threshold = 0;  ///< A distance at or below this is a stop.
  std::vector<Obstacle> obstacles = {};
};

/// Two shapes, by name and in either order, whose distance does not matter.
struct IgnoredPair {
  std::string first = {};
  std::string second = {};
};

/// Adds a last group, "self", of the pairs of moving shapes that are on different links.
struct SelfCollision {
  double threshold = 0;
  bool ignore_adjacent = false;  ///< Leaves out links that one joint connects.
};

struct Scene {
  std::vector<MovingShape> moving = {};
  std::vector<ObstacleGroup> groups = {};
  std::vector<IgnoredPair> ignored = {};
  std::optional<SelfCollision> self_collision = {};

  /// More moving shapes, numbered after `moving`. Each uncovered link needs a shape in `moving` on
  /// its own frame, or its name in `waived`, which leaves the uncovered part unwatched.
  RobotShapes from_file = {};
  std::vector<std::string> waived = {};
};

}  // namespace linkwork
