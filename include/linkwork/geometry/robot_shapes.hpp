// Shapes that move with a robot.
#pragma once

#include <linkwork/geometry/shapes.hpp>
#include <linkwork/math/frame.hpp>
#include <string>
#include <vector>

namespace linkwork {

/// A shape that a frame of the robot carries. It may not be a half-space.
struct MovingShape {
  std::string name = {};
  Frame frame = {};
  Shape shape = {};   ///< Described in that frame.
  double margin = 0;  ///< Grows the shape all round.
};

/// A link with a part that no shape stands for, such as a mesh.
struct UncoveredLink {
  std::string name = {};
  Frame frame = {};
};

/// The shapes that a robot's file gives, and the links for which it gives too little.
struct RobotShapes {
  std::vector<MovingShape> shapes = {};
  std::vector<UncoveredLink> uncovered = {};
};

}  // namespace linkwork
