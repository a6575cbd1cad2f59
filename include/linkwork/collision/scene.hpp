// What a monitor watches. Lengths are in metres, and every shape needs a name of its own.
#pragma once

#include <linkwork/geometry/robot_shapes.hpp>
#include <optional>
#include <string>
#include <vector>

namespace linkwork {

/// A shape in the robot's surroundings.
struct Obstacle {
  std::string name = {};   ///< A name that no other shape of the scene has.
  Shape shape = {};        ///< The shape, described in the world [m].
  double margin = 0;       ///< Grows the shape all round [m].
  bool graspable = false;  ///< Whether Monitor::attach may make it move with the robot.
};

/// Obstacles that share a threshold, and of which the nearest is reported.
struct ObstacleGroup {
  std::string name = {};                 ///< A name that no other group has.
  double threshold = 0;                  ///< A distance at or below this is a stop [m].
  std::vector<Obstacle> obstacles = {};  ///< What every moving shape is kept from.
};

/// Two shapes, by name and in either order, whose distance does not matter. The name of a link or
/// other frame stands for all moving shapes on it, unless a shape has that name itself.
struct IgnoredPair {
  std::string first = {};  ///< The name of one shape or link.
  std::string second =
      {};  ///< The name of the other shape or link. One of the two must move or be graspable.
};

/// Adds a last group, "self", of the pairs of moving shapes that are on different links.
struct SelfCollision {
  double threshold = 0;          ///< A distance at or below this is a stop [m].
  bool ignore_adjacent = false;  ///< Leaves out links that one joint connects.
};

/// What a Monitor watches. It must leave at least one pair of shapes to watch.
struct Scene {
  std::vector<MovingShape> moving = {};              ///< The shapes that the robot carries.
  std::vector<ObstacleGroup> groups = {};            ///< The obstacles, grouped by threshold.
  std::vector<IgnoredPair> ignored = {};             ///< The pairs that are not watched.
  std::optional<SelfCollision> self_collision = {};  ///< If set, the robot is kept from itself.

  /// More moving shapes, numbered after `moving`. Each uncovered link needs a shape in `moving`
  /// that is on its own frame and is more than a point, or else its name in `waived`.
  RobotShapes from_file = {};

  /// The names of uncovered links whose uncovered parts are to stay unwatched.
  std::vector<std::string> waived = {};

  /// Declared so that moving copies, and a scene that is used again has lost nothing.
  ~Scene() = default;
};

}  // namespace linkwork
