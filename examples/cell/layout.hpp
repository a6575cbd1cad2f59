// Fits a table and a fixture to any robot, and finds a move into the fixture. In a real cell, all
// this comes from your drawings and your planner.
#pragma once

#include <iostream>

#include "reach.hpp"

namespace cell {

struct Layout {
  lw::Scene scene;  ///< The robot, the table and the fixture.
  VectorXd start;   ///< A clear posture, with the hand above the fixture.
  VectorXd goal;    ///< A posture that is too deep, with the hand in the fixture's bottom.
};

/// A trough along y around the free room `inside`. It stands on the table.
inline lw::Mesh fixture_around(const AlignedBox3d& inside, double wall, double table_top) {
  const Vector3d &low = inside.min(), &high = inside.max(), depth(0, inside.sizes().y(), 0);
  const auto at = [&](double x, double z) { return Vector3d(x, low.y(), z); };
  Part part;
  part.block(at(low.x(), table_top), at(high.x(), low.z()) + depth);
  for (const auto& [x, out] : {std::pair{low.x(), -wall}, std::pair{high.x(), wall}}) {
    part.prism({at(x, table_top), at(x + out, table_top), at(x + out, high.z()),
                at(x + out / 2, high.z()), at(x, high.z() - wall / 2)},
               depth);
  }
  return part.mesh({.tolerance = wall / 12, .range = 20 * wall});
}

/// Adds the table and the fixture, in proportion to the robot's length.
inline void furnish(Layout& layout, const lw::Model<>& robot, const Reach& reach) {
  const double unit = reach.length() / 40;
  const auto at_start = lw::poses(robot, layout.start), at_goal = lw::poses(robot, layout.goal);
  const lw::Shape tip = at_goal[reach.hand().frame] * reach.hand().shape;
  AlignedBox3d base, moving, hand;
  for (const auto& [name, frame, shape, margin] : layout.scene.from_file.shapes) {
    const lw::Shape placed = at_goal[frame] * shape;
    if (robot.frame_joint(frame) < 0) {
      base.extend(box_around(placed));
      layout.scene.ignored.push_back({name, "the table"});
    } else {
      moving.extend(box_around(placed)).extend(box_around(at_start[frame] * shape));
      if (lw::distance(placed, tip) < unit) hand.extend(box_around(placed));
    }
  }

  const double top = std::min(base.min().z(), moving.min().z() - unit / 2);
  const Vector3d middle = box_around(tip).center(), most(6 * unit, 4 * unit, 1e3 * unit);
  hand.clamp(AlignedBox3d(middle - most, middle + most));
  AlignedBox3d inside(hand.min() - Vector3d(2.5, 1, -0.5) * unit,
                      hand.max() + Vector3d(2.5, 1, 0) * unit);
  inside.max().z() = inside.min().z() + 6 * unit;
  const AlignedBox3d used = base.merged(moving).merged(inside);
  const Vector3d half = used.sizes() / 2 + Vector3d::Constant(5 * unit);
  const lw::Box table({used.center().x(), used.center().y(), top - unit}, {half.x(), 0, 0},
                      {0, half.y(), 0}, {0, 0, unit});
  layout.scene.groups = {
      {"table", unit / 4, {{"the table", table}}},
      {"fixture", unit, {{"the fixture", fixture_around(inside, 1.5 * unit, top)}}}};
}

/// It first tries a place low down in front of the robot, and then places at random.
inline Layout lay_out(const lw::Model<>& robot, lw::Scene alone) {
  Reach reach(robot, alone);
  for (const lw::IgnoredPair& pair : reach.stuck()) {
    std::cerr << "Warning: '" << pair.first << "' and '" << pair.second
              << "' touch in the clearest posture found, and are not watched\n";
    alone.ignored.push_back(pair);
  }
  const AlignedBox3d& room = reach.workspace();
  Vector3d front = room.center() + Vector3d(0.27 * room.sizes().x(), 0, 0);
  front.z() = std::clamp(0.14 * reach.length(), room.min().z(), room.center().z());
  for (int attempt = 0; attempt < 40; ++attempt) {
    const Vector3d low = attempt < 3 ? front : reach.somewhere();
    const Vector3d high = attempt < 3 || attempt % 2 == 0
                              ? low + Vector3d(0, 0, 0.35 * reach.length())
                              : reach.somewhere();
    Layout layout{alone, {}, reach.posture_for(low, reach.rest(), attempt < 3 ? 5 : 0)};
    layout.start = reach.posture_for(high, layout.goal, 0);
    furnish(layout, robot, reach);

    // The more attempts have failed, the sooner the move may end.
    const lw::Monitor monitor(robot, layout.scene);
    const lw::Certificate move = monitor.certify(layout.start, layout.goal);
    if (move.pair.other == monitor.shape("the fixture") && move.proven > 0.75 / (1 + 0.1 * attempt))
      return layout;
  }
  throw std::runtime_error("found no place for a fixture that the robot can move into");
}

}  // namespace cell
