// Numbers the cells of a grid along a Z-shaped curve, so that near cells mostly have near numbers.
#pragma once

#include <linkwork/geometry/detail/bounds_tree.hpp>

namespace linkwork::detail {

class CloudGrid {
 public:
  static constexpr int most_bits = 16;

  /// At most 2^bits cells over a box, as near to cubes as halving makes them.
  CloudGrid(const Bounds& box, int bits) : low_(box.low) {
    Array<double, 3> edges{box.size().x, box.size().y, box.size().z};
    Array<Array<unsigned, axis_bits>, 3> digits;  // of each axis, the coarsest first
    Array<int, 3> halved{0, 0, 0};
    for (int bit = bits; bit-- > 0;) {
      const auto edge = [&](int axis) { return halved[axis] < axis_bits ? edges[axis] : -1; };
      const int axis = edge(0) >= std::max(edge(1), edge(2)) ? 0 : edge(1) >= edge(2) ? 1 : 2;
      edges[axis] /= 2;
      digits[axis][halved[axis]++] = 1U << bit;
    }
    for (int axis = 0; axis < 3; ++axis) {
      Axis& own = axes_[axis];
      own.cells_per_length = 1 / (edges[axis] + 1 / largest_size);
      own.last = (1 << halved[axis]) - 1;
      own.numbers[0] = 0;
      for (int count = 1, digit = halved[axis]; digit-- > 0; count *= 2) {
        for (int i = 0; i < count; ++i)
          own.numbers[count + i] = own.numbers[i] | digits[axis][digit];
      }
    }
  }

  /// A point outside the box is in the nearest cell.
  LINKWORK_INLINE unsigned cell_of(const Vec3<double>& p) const {
    return axes_[0].number_at(p.x - low_.x) | axes_[1].number_at(p.y - low_.y) |
           axes_[2].number_at(p.z - low_.z);
  }

 private:
  static constexpr int axis_bits = 8;

  struct Axis {
    double cells_per_length, last;
    Array<unsigned, 1 << axis_bits> numbers;

    LINKWORK_INLINE unsigned number_at(double x) const {
      return numbers[static_cast<int>(std::min(std::max(x * cells_per_length, 0.0), last))];
    }
  };

  Vec3<double> low_;
  Array<Axis, 3> axes_;
};

}  // namespace linkwork::detail
