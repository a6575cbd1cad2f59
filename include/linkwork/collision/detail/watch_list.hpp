// A scene, checked and laid out for the cycle.
#pragma once

#include <linkwork/collision/detail/watched_shape.hpp>
#include <linkwork/collision/results.hpp>
#include <linkwork/collision/scene.hpp>
#include <linkwork/geometry/detail/any_shape.hpp>
#include <linkwork/geometry/detail/cloud_tree.hpp>
#include <linkwork/model/detail/validation.hpp>
#include <linkwork/model/model.hpp>
#include <map>

namespace linkwork::detail {

/// So many obstacles lie in one leaf of their group's tree, and are measured together.
inline constexpr int obstacles_per_leaf = 16;

struct WatchedGroup {
  double threshold;
  int first, end;  // its obstacles' shape numbers

  bool is_large() const { return end - first > obstacles_per_leaf; }
};

struct WatchList {
  List<WatchedShape> shapes;
  List<WatchedGroup> groups;
  int moving_count = 0;  // of the robot's own shapes

  // The shapes that move are measured a SIMD pack at a time, each as the capsule that encloses it.
  // They lie in three runs of slots, each padded with its last shape: the robot's spheres and
  // capsules, which are their own enclosures, then its other shapes, then the attached parts.
  List<int> shape_in_slot, slot_of_shape;
  Range exact_slots{}, loose_slots{}, part_slots{};

  // `skips` has a row for each shape, over the slots of the robot's own: zero for a pair to watch,
  // and otherwise infinite. The other two have a row for each own shape and each graspable one.
  List<double> skips;
  std::vector<bool> never_watched;  // against the own shapes, because of their links
  std::vector<bool> ignored_by_part;
  bool watches_self = false;

  std::vector<BoundsTree<ObstacleBounds>> obstacles;  // of each group but "self"
  List<ObstacleBounds> bounds;                        // of each shape of a large group
  List<Solid<SegmentCore>> parts;  // the enclosure of each graspable obstacle, as described
  std::vector<CloudTree> clouds;

  int faulty_count = 0;        // of shapes
  bool unknown_shape = false;  // a cycle has tried to change one

  List<Shape> described;          // as the scene gave them. They keep the cores' trees alive.
  List<Solid<AnyCore>> unplaced;  // their solids
  List<Pose<double>> placements;  // of each obstacle as described, in the world or in its link
  List<std::string> shape_names, group_names;
  std::map<std::string, int, std::less<>> shape_numbers;

  bool is_shape(int shape) const { return shape >= 0 && shape < shapes.size(); }
  bool is_moving(int shape) const { return is_shape(shape) && shapes[shape].moves; }
  bool is_in_group(int shape) const { return shape >= moving_count && shape < shapes.size(); }
  std::span<const int> attached() const { return shape_in_slot.between(part_slots); }

  /// Of a shape that moves: the robot's own count from 0, and the attached parts follow.
  std::size_t place_of(int moving) const {
    return static_cast<std::size_t>(
        moving < moving_count ? moving : moving_count + slot_of_shape[moving] - part_slots.first);
  }

  /// -1 for two moving shapes if there is no group "self".
  int group_of(WatchedPair pair) const {
    if (!shapes[pair.other].moves) return shapes[pair.other].group;
    return watches_self ? groups.size() - 1 : -1;
  }

  const double* skips_of(int other) const {
    return skips.data() + std::ptrdiff_t{other} * part_slots.first;
  }

  /// Whether a pair's enclosures are the shapes themselves.
  bool is_exact(WatchedPair pair) const {
    const auto is_capsule = [&](int moving) { return slot_of_shape[moving] < exact_slots.end; };
    const WatchedShape& other = shapes[pair.other];
    return is_capsule(pair.moving) && (other.moves ? is_capsule(pair.other) : !other.is_enclosed());
  }

  /// Whether two numbers are those of two shapes of which one moves, or can be made to.
  bool can_be_pair(int a, int b) const {
    const auto can_move = [&](int shape) {
      return shape < moving_count || shapes[shape].part >= 0;
    };
    return is_shape(a) && is_shape(b) && a != b && (can_move(a) || can_move(b));
  }

  bool watches(WatchedPair pair) const {
    const auto [low, high] = std::minmax(pair.moving, pair.other);
    if (!can_be_pair(low, high)) return false;
    const WatchedShape &a = shapes[low], &b = shapes[high];
    const bool is_pair = a.moves && b.moves ? watches_self && a.link != b.link : a.moves || b.moves;
    return is_pair && a.enabled && b.enabled &&
           (low < moving_count ? skips_of(high)[slot_of_shape[low]] == 0
                               : !ignored_by_part[part_bit(low, high)]);
  }

  void set_ignored(int a, int b, bool ignored) {
    const auto [low, high] = std::minmax(a, b);
    if (low >= moving_count) {
      ignored_by_part[part_bit(low, high)] = ignored;
    } else if (high >= moving_count || !never_watched[bit(low, high, moving_count)]) {
      skips.data()[bit(high, slot_of_shape[low], part_slots.first)] = ignored ? infinity : 0;
    }
  }

  /// For a part that is being attached. Returns false if there is none left.
  bool give_slot(int part) {
    if (std::ssize(attached()) == max_attached_parts) return false;
    slot_of_shape[part] = part_slots.end++;
    shape_in_slot[slot_of_shape[part]] = part;
    pad_part_slots();
    return true;
  }

  void take_slot(int part) {
    const int last = shape_in_slot[--part_slots.end];
    slot_of_shape[last] = slot_of_shape[part];
    shape_in_slot[slot_of_shape[part]] = last;
    pad_part_slots();
  }

  /// Follows a change in an obstacle of a large group.
  [[gnu::noinline]] void refit(int obstacle) {
    bounds[obstacle] = shapes[obstacle].bounds();
    obstacles[static_cast<std::size_t>(shapes[obstacle].group)].refit(
        obstacle, [&](int other) -> const ObstacleBounds& { return bounds[other]; });
  }

  int number_of(std::string_view name) const {
    const auto found = shape_numbers.find(name);
    if (found == shape_numbers.end()) fail("the scene has no shape named '", name, "'");
    return found->second;
  }

  static std::size_t bit(int row, int column, int columns) {
    return static_cast<std::size_t>(std::ptrdiff_t{row} * columns + column);
  }

 private:
  std::size_t part_bit(int low, int high) const {
    return shapes[low].part >= 0 ? bit(shapes[low].part, high, shapes.size())
                                 : bit(shapes[high].part, low, shapes.size());
  }

  void pad_part_slots() {
    for (int slot = part_slots.end; slot < padded<double>(part_slots.end); ++slot)
      shape_in_slot[slot] = shape_in_slot[slot - 1];
  }
};

/// An Eigen column of float or double, one number for each of the model's coordinates.
template <class V>
concept MonitorVector = Shaped<V, Dynamic, 1> && std::floating_point<typename V::Scalar>;

/// An Eigen matrix of float or double with a point in each column.
template <class V>
concept MonitorPoints = Shaped<V, 3, Dynamic> && std::floating_point<typename V::Scalar>;

}  // namespace linkwork::detail
