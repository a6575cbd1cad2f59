// A scene, checked and laid out for the cycle.
#pragma once

#include <linkwork/collision/results.hpp>
#include <linkwork/collision/scene.hpp>
#include <linkwork/geometry/detail/solids.hpp>
#include <linkwork/model/tables.hpp>
#include <linkwork/model/validation.hpp>
#include <map>

namespace linkwork::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// A moving shape in its link's frame L, or an obstacle in the world.
struct WatchedShape {
  Solid<AnyCore> solid;  // without the margin
  double margin = 0;     // NaN while it is invalid
  int link = ground;
  int group = -1;          // of an obstacle
  double reach = 0;        // of a moving core, from the origin of L
  double axial_reach = 0;  // likewise from its z axis

  double radius() const { return solid.radius + margin; }
  double extent() const { return solid.size + radius(); }
  bool valid() const { return !std::isnan(solid.size + margin); }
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

  double largest = 0;  // never less than any shape's size and radius
  int invalid_count = 0;

  List<Shape> described;  // the obstacles before any pose
  List<std::string> shape_names, group_names;
  std::map<std::string, int, std::less<>> shape_numbers;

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

  /// Applies a change to a shape in a cycle. Returns whether the shape is valid now.
  bool change(int number, const auto& edit) {
    WatchedShape& shape = shapes[number];
    invalid_count -= shape.valid() ? 0 : 1;
    const bool was_largest = shape.extent() >= largest;
    edit(shape);
    invalid_count += shape.valid() ? 0 : 1;
    if (was_largest && !(shape.extent() >= largest)) {
      // A shape that was once far away must not widen the rounding allowance for good.
      largest = 0;
      for (const WatchedShape& other : shapes) largest = std::max(largest, other.extent());
    }
    if (shape.valid()) largest = std::max(largest, shape.extent());
    return shape.valid();
  }
};

}  // namespace linkwork::detail
