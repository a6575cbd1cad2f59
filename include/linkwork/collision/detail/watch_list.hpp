// A scene, checked and laid out for the cycle.
#pragma once

#include <linkwork/collision/results.hpp>
#include <linkwork/collision/scene.hpp>
#include <linkwork/geometry/detail/any_shape.hpp>
#include <linkwork/geometry/detail/bounds_tree.hpp>
#include <linkwork/geometry/detail/solids.hpp>
#include <linkwork/model/detail/validation.hpp>
#include <linkwork/model/model.hpp>
#include <map>

namespace linkwork::detail {

/// Twice the most that the distance kernels' rounding can be, for each unit of a shape's size.
inline constexpr double kernel_rounding = 128 * double_epsilon;

/// A moving shape in its link's frame L, or an obstacle in the world.
struct WatchedShape {
  Solid<AnyCore> solid;  // without the margin
  double margin = 0;
  int link = ground;
  int group = -1;          // of an obstacle
  double reach = 0;        // of a moving core, from the origin of L
  double axial_reach = 0;  // likewise from its z axis
  bool bad_pose = false;   // the last one given was refused
  bool bad_margin = false;
  double rounding = 0;  // its share of a pair's allowance

  double radius() const { return solid.radius + margin; }
  void update_rounding() { rounding = kernel_rounding * (solid.size + radius()); }
  bool valid() const { return !bad_pose && !bad_margin; }

  /// Of an obstacle, with its margin and its rounding.
  Bounds bounds() const {
    if (is_half_space(solid.core)) return Bounds{zero3, zero3}.grown(infinity);
    Bounds result;
    const auto add = [&](const Vec3<double>& p) { result.add(p); };
    if (const auto* tree = std::get_if<TreeCore>(&solid.core)) {
      for_each_corner(enclosure_of(*tree).core, add);
    } else {
      for_each_corner(solid.core, add);
    }
    return result.grown(growth_of(solid.core) + radius() + 2 * rounding);
  }
};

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
  int moving_count = 0;

  // The moving shapes are measured a SIMD pack at a time, each as the capsule that encloses it.
  // They lie in two runs of slots, each padded with its last shape: first the spheres and capsules,
  // which are their own enclosures, and then all others. `skips` has a row of slots for each shape:
  // zero for a pair to watch, and otherwise infinite.
  List<Solid<SegmentCore>> enclosures;
  List<int> shape_in_slot, slot_of_shape;
  Range exact_slots{}, loose_slots{};
  List<double> skips;
  bool watches_self = false;
  std::vector<BoundsTree> obstacles;  // of each group but "self"

  int invalid_count = 0;       // of shapes
  bool unknown_shape = false;  // a cycle has tried to change one

  List<Shape> described;  // as the scene gave them. They keep the cores' trees alive.
  List<std::string> shape_names, group_names;
  std::map<std::string, int, std::less<>> shape_numbers;

  bool is_shape(int shape) const { return shape >= 0 && shape < shapes.size(); }
  bool is_moving(int shape) const { return shape >= 0 && shape < moving_count; }
  bool is_obstacle(int shape) const { return shape >= moving_count && shape < shapes.size(); }
  /// -1 for two moving shapes if there is no group "self".
  int group_of(WatchedPair pair) const {
    return is_moving(pair.other) && watches_self ? groups.size() - 1 : shapes[pair.other].group;
  }
  const double* skips_of(int other) const {
    return skips.data() + std::ptrdiff_t{other} * shape_in_slot.size();
  }
  /// Whether a pair's enclosures are the shapes themselves.
  bool is_exact(WatchedPair pair) const {
    const auto is_capsule = [&](int moving) { return slot_of_shape[moving] < exact_slots.end; };
    return is_capsule(pair.moving) &&
           (is_moving(pair.other) ? is_capsule(pair.other)
                                  : !is_iterated(shapes[pair.other].solid.core));
  }
  bool watches(WatchedPair pair) const {
    const auto [moving, other] = std::minmax(pair.moving, pair.other);
    return is_moving(moving) && is_shape(other) && skips_of(other)[slot_of_shape[moving]] == 0;
  }

  int number_of(std::string_view name) const {
    const auto found = shape_numbers.find(name);
    if (found == shape_numbers.end()) fail("the scene has no shape named '", name, "'");
    return found->second;
  }

  bool set_pose(int obstacle, Isometry<>& X_WO) {
    return change(obstacle, is_obstacle(obstacle), [&](WatchedShape& shape) {
      const bool rigid = make_rigid(X_WO);
      shape.solid = solid_of(moved(X_WO, described[obstacle]));
      shape.bad_pose = !rigid || !shape.solid.valid();
    });
  }

  bool set_margin(int number, double margin) {
    return change(number, is_shape(number), [&](WatchedShape& shape) {
      shape.margin = margin;
      shape.bad_margin = !is_finite(margin) || margin < 0 || margin >= largest_size;
    });
  }

  /// Applies a change to a shape in a cycle. Returns whether the shape is `known` and valid now.
  bool change(int number, bool known, const auto& edit) {
    unknown_shape |= !known;
    if (!known) return false;
    WatchedShape& shape = shapes[number];
    invalid_count -= shape.valid() ? 0 : 1;
    edit(shape);
    invalid_count += shape.valid() ? 0 : 1;
    shape.update_rounding();
    if (is_obstacle(number) && groups[shape.group].is_large()) {
      obstacles[static_cast<std::size_t>(shape.group)].refit(
          number, [&](int obstacle) { return shapes[obstacle].bounds(); });
    }
    return shape.valid();
  }
};

/// An Eigen column of float or double, one number for each of the model's coordinates.
template <class V>
concept MonitorVector = Shaped<V, Dynamic, 1> && std::floating_point<typename V::Scalar>;

/// All that a monitor holds.
template <int MaxJoints>
struct Watch {
  Model<double, Dynamic, MaxJoints> model;
  WatchList list;
  double links_length = 0;   // the sum of the base's and the links' offsets
  double model_epsilon = 0;  // of the scalar that the model was given in

  /// A vector of the coordinates, in double. All NaN for a wrong size.
  template <class V>
  Array<double, MaxJoints> in(const V& vector) const {
    Array<double, MaxJoints> numbers;
    const int n = model.dof();
    if (is_sized(vector, n)) {
      const Contiguous<V, MaxJoints> source(vector);
      for (int k = 0; k < n; ++k) numbers[k] = static_cast<double>(source.data()[k]);
    } else {
      std::fill_n(numbers.data(), n, not_a_number<double>());
    }
    return numbers;
  }
};

}  // namespace linkwork::detail
