// Shapes that move with a robot.
#pragma once

#include <linkwork/geometry/shapes.hpp>
#include <linkwork/math/frame.hpp>
#include <string>
#include <vector>

namespace linkwork {

/// A shape that a frame of the robot carries. It may not be a half-space.
struct MovingShape {
  std::string name = {};  ///< Names the shape in results and in Scene::ignored.
  Frame frame = {};       ///< The frame that carries the shape.
  Shape shape = {};       ///< The shape, described in that frame [m].
  double margin = 0;      ///< Grows the shape all round [m].
};

/// A link with a part that no shape stands for, such as a mesh or a mass with no geometry.
struct UncoveredLink {
  std::string name = {};  ///< The link's name, as Scene::waived takes it.
  Frame frame = {};       ///< The link's frame, on which a shape would cover it.
};

/// The shapes that a robot's file gives, and the links for which it gives too little.
struct RobotShapes {
  std::vector<MovingShape> shapes = {};       ///< The collision shapes, each on its link's frame.
  std::vector<UncoveredLink> uncovered = {};  ///< The links that need a shape or a waiver.
  std::vector<std::string> warnings = {};     ///< What looks wrong, such as meshes in millimetres.

  /// Declared so that moving copies, and a second scene is not left without the robot's shapes.
  ~RobotShapes() = default;
};

}  // namespace linkwork
