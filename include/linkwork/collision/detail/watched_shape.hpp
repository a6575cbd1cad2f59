// One shape of a scene, as it is now.
#pragma once

#include <linkwork/geometry/detail/bounds_tree.hpp>
#include <linkwork/geometry/detail/solids.hpp>
#include <linkwork/model/detail/tables.hpp>

namespace linkwork::detail {

/// Twice the most that the distance kernels' rounding can be, for each unit of a shape's size.
inline constexpr double kernel_rounding = 128 * double_epsilon;

/// How far an obstacle can stray from where it was last seen.
struct Drift {
  double speed = 0;
  double so_far = 0;  // The speed times the age.

  /// The time may be infinite.
  double after(double time) const { return speed > 0 ? so_far + speed * time : 0; }
};

/// Around some obstacles, with the greatest of their drifts.
struct ObstacleBounds : Bounds {
  Drift drift = {};

  void add(const ObstacleBounds& other) {
    Bounds::add(other);
    drift = {std::max(drift.speed, other.drift.speed), std::max(drift.so_far, other.drift.so_far)};
  }
};

/// What a cycle may have given wrongly. Each is a bit, which the next good value clears.
struct Fault {
  static constexpr unsigned pose = 1, margin = 2, speed = 4, age = 8, grasp = 16, points = 32;
};

/// A shape that moves with the robot, in its link's frame L, or an obstacle in the world.
struct WatchedShape {
  Solid<AnyCore> solid;  // without the margin. A cloud's core is a box around its points.
  double margin = 0;
  double rounding = 0;  // its share of a pair's allowance
  Drift drift = {};
  bool moves = false;  // It is one of the robot's shapes, or an attached part.
  bool enabled = true;
  bool is_empty = false;  // a cloud with no point
  bool stands = false;    // It is an obstacle now, and there is something of it to measure.
  int cloud = -1;         // its place among the clouds,
  int part = -1;          // or among the graspable obstacles
  int group = -1;         // of an obstacle, also while it is attached
  unsigned faults = 0;
  double age = 0;

  // Of a shape that moves.
  int link = ground;
  Solid<SegmentCore> enclosure = {};  // of the core
  double outer_radius = 0;  // of the enclosure, with all radii. It is -infinity while disabled.
  double reach = 0;         // of the core, from the origin of L
  double axial_reach = 0;   // likewise from its z axis

  double radius() const { return solid.radius + margin; }
  bool is_cloud() const { return cloud >= 0; }

  /// Whether SIMD packs measure only an enclosure of it, when it is an obstacle.
  bool is_enclosed() const { return is_cloud() || is_iterated(solid.core); }

  /// A shape that is out of the scene stops nothing.
  bool is_faulty() const { return enabled && faults != 0; }

  /// Follows a change of the other fields.
  void update() {
    rounding = kernel_rounding * (solid.size + radius());
    drift.so_far = drift.speed * age;
    stands = enabled && !moves && !is_empty;
    outer_radius = enabled ? radius() + enclosure.radius : -infinity;
  }

  void set_reach(std::span<const Vec3<double>> corners, double growth) {
    reach = axial_reach = 0;
    for (const Vec3<double>& p : corners) {
      reach = std::max(reach, norm(p) + growth);
      axial_reach = std::max(axial_reach, norm({p.x, p.y, 0}) + growth);
    }
  }

  /// Of an obstacle, with its margin and its rounding.
  ObstacleBounds bounds() const {
    if (is_half_space(solid.core)) return {Bounds{zero3, zero3}.grown(infinity), drift};
    Bounds result;
    const auto add = [&](const Vec3<double>& p) { result.add(p); };
    if (const auto* tree = std::get_if<TreeCore>(&solid.core)) {
      for_each_corner(enclosure_of(*tree).core, add);
    } else {
      for_each_corner(solid.core, add);
    }
    return {result.grown(growth_of(solid.core) + radius() + 2 * rounding), drift};
  }
};

}  // namespace linkwork::detail
