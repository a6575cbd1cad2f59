// A scene, checked and laid out for the cycle.
#pragma once

#include <linkwork/collision/results.hpp>
#include <linkwork/collision/scene.hpp>
#include <linkwork/geometry/detail/any_shape.hpp>
#include <linkwork/geometry/detail/solids.hpp>
#include <linkwork/model/detail/validation.hpp>
#include <linkwork/model/model.hpp>
#include <map>

namespace linkwork::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double double_epsilon = std::numeric_limits<double>::epsilon();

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
};

struct WatchedGroup {
  double threshold;
  int first, end;  // its obstacles' shape numbers
};

struct WatchList {
  List<WatchedShape> shapes;
  List<WatchedGroup> groups;
  int moving_count = 0;

  // Spheres and capsules meet the obstacles a SIMD pack at a time, from a list of slots that is
  // padded with its last shape. `skips` has a row of slots for each obstacle: infinite for a pair
  // to ignore and for padding, and otherwise zero. All other pairs are listed singly.
  List<int> shape_in_slot;
  int slot_count = 0;
  List<double> skips;
  List<WatchedPair> single_pairs;

  int invalid_count = 0;       // of shapes
  bool unknown_shape = false;  // a cycle has tried to change one

  List<Shape> described;  // the obstacles before any pose
  List<std::string> shape_names, group_names;
  std::map<std::string, int, std::less<>> shape_numbers;

  bool is_shape(int shape) const { return shape >= 0 && shape < shapes.size(); }
  bool is_moving(int shape) const { return shape >= 0 && shape < moving_count; }
  bool is_obstacle(int shape) const { return shape >= moving_count && shape < shapes.size(); }
  int group_of(WatchedPair pair) const {
    return is_moving(pair.other) ? groups.size() - 1 : shapes[pair.other].group;
  }
  const double* skips_of(int obstacle) const {
    return skips.data() + std::ptrdiff_t{obstacle - moving_count} * shape_in_slot.size();
  }

  int number_of(std::string_view name) const {
    const auto found = shape_numbers.find(name);
    if (found == shape_numbers.end()) fail("the scene has no shape named '", name, "'");
    return found->second;
  }

  bool set_pose(int obstacle, Isometry<>& X_WO) {
    return change(obstacle, is_obstacle(obstacle), [&](WatchedShape& shape) {
      const bool rigid = make_rigid(X_WO);
      shape.solid = solid_of(moved(X_WO, described[obstacle - moving_count]));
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
