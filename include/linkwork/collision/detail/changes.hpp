// What a cycle may change in a scene. Each change returns whether the shape is in order afterwards.
#pragma once

#include <linkwork/collision/detail/snapshot.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Applies `edit(shape)`, which returns whether its value is good, to a shape that must be `known`.
/// A bad value leaves the given fault, and an unknown shape spoils the monitor for good.
LINKWORK_INLINE bool change(WatchList& list, int number, bool known, unsigned fault,
                            const auto& edit) {
  if (!known) {
    list.unknown_shape = true;
    return false;
  }
  WatchedShape& shape = list.shapes[number];
  const bool was_faulty = shape.is_faulty();
  const bool good = edit(shape);
  shape.faults = good ? shape.faults & ~fault : shape.faults | fault;
  if (shape.is_faulty() != was_faulty) [[unlikely]]
    list.faulty_count += was_faulty ? -1 : 1;
  shape.update();
  if (!shape.moves && list.groups[shape.group].is_large()) list.refit(number);
  // A cloud may be set up before its first points come.
  return good && !(shape.enabled && (shape.faults & ~Fault::points) != 0);
}

/// Takes a number that is finite and not negative.
inline bool take(double value, double& field) {
  const bool good = is_finite(value) && value >= 0 && value < largest_size;
  if (good) field = value;
  return good;
}

inline bool set_margin(WatchList& list, int number, double margin) {
  return change(list, number, list.is_shape(number), Fault::margin,
                [&](WatchedShape& shape) { return take(margin, shape.margin); });
}

inline bool set_speed(WatchList& list, int obstacle, double speed) {
  return change(list, obstacle, list.is_in_group(obstacle), Fault::speed,
                [&](WatchedShape& shape) { return take(speed, shape.drift.speed); });
}

inline bool set_age(WatchList& list, int obstacle, double age) {
  return change(list, obstacle, list.is_in_group(obstacle), Fault::age,
                [&](WatchedShape& shape) { return take(age, shape.age); });
}

inline bool set_enabled(WatchList& list, int number, bool enabled) {
  return change(list, number, list.is_shape(number), 0, [&](WatchedShape& shape) {
    shape.enabled = enabled;
    return true;
  });
}

inline bool set_ignored(WatchList& list, int first, int second, bool ignored) {
  const bool known = list.can_be_pair(first, second);
  list.unknown_shape |= !known;
  if (known) list.set_ignored(first, second, ignored);
  return known;
}

/// To let go of a part on a new pose would leave it unwatched in the hand, so that is a fault.
template <class = void>
bool set_pose(WatchList& list, int obstacle, Isometry<>& X_WO) {
  const bool known = list.is_in_group(obstacle) && !list.shapes[obstacle].is_cloud();
  if (known && list.shapes[obstacle].moves)
    return change(list, obstacle, true, Fault::grasp, [](const WatchedShape&) { return false; });
  return change(list, obstacle, known, Fault::pose, [&](WatchedShape& shape) {
    if (!make_rigid(X_WO)) return false;
    const Solid<AnyCore> solid = pose_of(X_WO) * list.unplaced[obstacle];
    if (!solid.valid()) return false;
    shape.solid = solid;
    shape.faults &= ~Fault::grasp;
    list.placements[obstacle] = pose_of(X_WO);
    return true;
  });
}

/// Moves a part from its present frame to another, and leaves it where it is in the world.
template <class = void>
void hand_over(WatchList& list, int number, const Pose<double>& X_W_old,
               const Pose<double>& X_W_new) {
  // Rounding must not pile up over many grasps, so the axes are made orthonormal again.
  Pose<double>& X = list.placements[number];
  X = X_W_new.inverse() * (X_W_old * X);
  const Vec3<double> z = X.R.z;
  X.R = axes_along(X.R.x, X.R.y);
  if (dot(z, X.R.z) < 0) X.R.z = -X.R.z;

  WatchedShape& shape = list.shapes[number];
  const Solid<SegmentCore>& enclosure = list.parts[shape.part];
  shape.solid = X * list.unplaced[number];
  shape.enclosure = {X * enclosure.core, enclosure.radius, 0};
  const SegmentCore& spine = shape.enclosure.core;
  shape.set_reach(std::array{spine.start, spine.start + spine.along}, enclosure.radius);
}

/// With no frame, it detaches the part.
template <int MaxJoints>
bool set_holder(Watch<MaxJoints>& watch, int part, std::optional<Frame> frame, const double* q) {
  WatchList& list = watch.list;
  const auto& tables = Access::tables(watch.model);
  const bool known = list.is_shape(part) && list.shapes[part].part >= 0;
  return change(list, part, known, Fault::grasp, [&](WatchedShape& shape) {
    if (!posture_allowance(watch, q, 0) || (frame && !tables.has(*frame))) return false;
    if (!frame && !shape.moves) return true;
    if (!shape.moves && !list.give_slot(part)) return false;
    if (!frame) list.take_slot(part);
    const auto X_WL = link_poses(watch.model, q);
    const int link = frame ? tables.frames[frame->index()].link : ground;
    hand_over(list, part, shape.moves ? X_WL[shape.link].pose() : Pose<double>::identity(),
              frame ? X_WL[link].pose() : Pose<double>::identity());
    shape.link = link;
    shape.moves = frame.has_value();
    return true;
  });
}

/// Refills a cloud by `fill(tree)`, which returns whether the points are good.
bool refill(WatchList& list, int cloud, const auto& fill) {
  const bool known = list.is_shape(cloud) && list.shapes[cloud].is_cloud();
  return change(list, cloud, known, Fault::points, [&](WatchedShape& shape) {
    CloudTree& tree = list.clouds[static_cast<std::size_t>(shape.cloud)];
    const bool good = fill(tree);
    if (!good) tree.clear();
    shape.is_empty = tree.size() == 0;
    if (shape.is_empty) return good;
    // A stray point far away must not widen the allowance, so the box covers its own rounding.
    const Bounds& bounds = tree.bounds();
    const Bounds box = bounds.grown(kernel_rounding * size_of(bounds.low, bounds.high));
    shape.solid.core = BoxCore{{{unit_x, unit_y, unit_z}, box.centre()}, 0.5 * box.size()};
    return true;
  });
}

/// A view that has columns and no finite one is a blind camera's.
template <class Points>
bool fill_from(CloudTree& tree, const Points& points) {
  if (points.cols() > 0 && points.rows() != 3) return false;
  const Eigen::internal::evaluator<Points> numbers(points);
  const auto point = [&](Eigen::Index i) LINKWORK_LAMBDA {
    const auto at = [&](Eigen::Index row)
                        LINKWORK_LAMBDA { return as<double>(numbers.coeff(row, i)); };
    return Vec3{at(0), at(1), at(2)};
  };
  return tree.fill(points.cols(), point) && (tree.size() > 0 || points.cols() == 0);
}

/// Returns false for a bad posture or margin.
template <int MaxJoints>
bool remove_points_on_robot(const Watch<MaxJoints>& watch, const double* q, double margin,
                            CloudTree& tree) {
  if (!posture_allowance(watch, q, 0) || !take(margin, margin)) return false;
  const Snapshot snapshot(watch, q);
  tree.unmark_all();
  const auto mark = [&](int moving) {
    if (watch.list.shapes[moving].enabled)
      mark_points_on(tree, snapshot.solid(moving), snapshot.enclosure(moving), margin);
  };
  for (int moving = 0; moving < watch.list.moving_count; ++moving) mark(moving);
  for (const int part : watch.list.attached()) mark(part);
  tree.remove_marked();
  return true;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
