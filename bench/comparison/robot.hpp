// A robot and its surroundings in plain numbers, from which each peer builds its own model.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "../support/trajectory.hpp"

namespace bench {

using Triple = std::array<double, 3>;

struct Pose {
  std::array<double, 9> rotation{1, 0, 0, 0, 1, 0, 0, 0, 1};  ///< Column by column.
  Triple position{};
};

/// A joint that turns about, or slides along, z of its frame J, and the body that it moves.
struct Link {
  int parent = -1;  ///< -1 is the world.
  bool prismatic = false;
  Pose joint{};  ///< J in the parent's J, with the joint at zero.
  Pose frame{};  ///< The frame in J in which the body is described.
  double mass = 0;
  Triple com{};
  std::array<double, 6> inertia{};  ///< xx, yy, zz, xy, xz, yz about the centre of mass.
};

struct Shape {
  enum class Kind { sphere, capsule, triangle, box, half_space };

  Kind kind = Kind::sphere;
  /// In turn: the centre; the ends; the corners; the centre and three half-edges, of which the last
  /// may be zero; the outward normal.
  std::vector<Triple> vectors{};
  double size = 0;  ///< The radius, or a half-space's offset.
  int owner = 0;    ///< The link in whose J a moving shape is described, or an obstacle's group.
};

/// Applies rate * (free_position - q) while that is positive.
struct OneWaySpring {
  int coordinate = 0;
  double rate = 0;
  double free_position = 0;
};

struct Robot {
  std::string name{};
  std::vector<Link> links{};
  int tool_link = 0;
  Pose tool{};  ///< In that link's J.
  /// Row by row, the matrix that gives the joints' positions from the coordinates. Empty if they
  /// are the same.
  std::vector<double> coupling{};
  std::vector<OneWaySpring> springs{};
  std::vector<Shape> moving{};
  std::vector<Shape> obstacles{};
  Trajectory path{};
};

}  // namespace bench
