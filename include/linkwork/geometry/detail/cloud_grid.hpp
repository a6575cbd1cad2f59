// Numbers the cells of a grid along a Z-shaped curve, so that near cells mostly have near numbers.
#pragma once

#include <linkwork/geometry/detail/bounds_tree.hpp>

namespace linkwork::detail {

class CloudGrid {
 public:
  static constexpr int most_bits = 16, batch = 8;

  /// At most 2^bits cells over a box, as near to cubes as halving makes them.
  CloudGrid(const Bounds& box, int bits) {
    const Array<double, 3> low{box.low.x, box.low.y, box.low.z};
    Array<double, 3> edges{box.size().x, box.size().y, box.size().z};
    Array<Array<unsigned, axis_bits>, 3> digits;  // of each axis, the coarsest first
    Array<int, 3> halved{0, 0, 0};
    for (int bit = bits; bit-- > 0;) {
      const auto edge = [&](int axis) { return halved[axis] < axis_bits ? edges[axis] : -1; };
      const int axis = edge(0) >= std::max(edge(1), edge(2)) ? 0 : edge(1) >= edge(2) ? 1 : 2;
      edges[axis] /= 2;
      digits[axis][halved[axis]++] = 1U << bit;
    }
    for (int k = 0; k < 3 * batch; ++k) {
      low_[k] = low[k % 3];
      cells_per_length_[k] = 1 / (edges[k % 3] + 1 / largest_size);
      last_[k] = (1 << halved[k % 3]) - 1;
    }
    for (int axis = 0; axis < 3; ++axis) {
      auto& own = numbers_[axis];
      own[0] = 0;
      for (int count = 1, digit = halved[axis]; digit-- > 0; count *= 2) {
        for (int i = 0; i < count; ++i) own[count + i] = own[i] | digits[axis][digit];
      }
    }
  }

  /// The cells of a batch of points, whose x, y and z follow each other. A point outside the box is
  /// in the nearest cell.
  LINKWORK_INLINE void find_cells(const double* xyz, unsigned* cells) const {
    Array<int, 3 * batch> steps;
    for (int k = 0; k < 3 * batch; ++k) {
      const double along = (xyz[k] - low_[k]) * cells_per_length_[k], last = last_[k];
      const double below_last = along < last ? along : last;
      steps[k] = static_cast<int>(below_last > 0 ? below_last : 0);
    }
    for (int i = 0; i < batch; ++i)
      cells[i] =
          numbers_[0][steps[3 * i]] | numbers_[1][steps[3 * i + 1]] | numbers_[2][steps[3 * i + 2]];
  }

 private:
  static constexpr int axis_bits = 8;

  Array<double, 3 * batch> low_, cells_per_length_, last_;  // for each number of a batch
  Array<Array<unsigned, 1 << axis_bits>, 3> numbers_;       // each axis's digits of a cell's number
};

}  // namespace linkwork::detail
