// A cloud's points under a tree of boxes, which is built anew in linear time and without the heap.
//
// The points are sorted by the cells of a grid. Each run of 32 is a leaf, and each run of 8 boxes
// has a box on the next level. The boxes fit their points, so a poor grid costs only time.
#pragma once

#include <bit>
#include <linkwork/geometry/detail/cloud_grid.hpp>
#include <linkwork/geometry/detail/point_block.hpp>

namespace linkwork::detail {

class CloudTree {
 public:
  static constexpr int fan = PointBlock::size, per_leaf = 4 * fan;

  using BoxBlock = Array<PointBlock, 2>;  // the low corners, and the high ones

  /// Level 0 holds the leaves' boxes, and the top level is one block.
  struct Level {
    int first_block, count;
  };

  explicit CloudTree(int capacity)
      : capacity_(capacity),
        given_(3 * index(capacity + CloudGrid::batch)),
        blocks_(index(runs(capacity, per_leaf) * per_leaf / fan)),
        boxes_(index(runs(capacity, per_leaf) / (fan - 1) + most_levels + 1)),
        cells_(index(capacity + CloudGrid::batch)),
        order_(index(capacity + per_leaf + look_ahead)),
        starts_(std::size_t{1} << bits_for(capacity)) {}

  int size() const { return size_; }
  Vec3<double> operator[](int i) const { return block(i / fan)[i % fan]; }
  const PointBlock& block(int i) const { return blocks_[index(i)]; }
  const BoxBlock& boxes(int level, int i) const {
    return boxes_[index(levels_[level].first_block + i)];
  }
  int box_count(int level) const { return levels_[level].count; }
  int top_level() const { return top_; }
  const Bounds& bounds() const { return bounds_; }

  void clear() { size_ = 0; }

  /// Takes the finite ones of `point(i)`. Returns false, and is empty, if they are too many.
  bool fill(std::ptrdiff_t count, const auto& point) {
    clear();
    double* next = given_.data();
    const int capacity = capacity_;
    int size = 0;
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      Vec3<double> p = point(i);
      if (magnitude_bits(sum_of_magnitudes(p)) > std::bit_cast<std::uint64_t>(farthest) << 1)
          [[unlikely]] {
        const double magnitude = sum_of_magnitudes(0.25 * p);
        if (!is_finite(magnitude)) continue;
        p = (0.25 * farthest / magnitude) * p;
      }
      if (size++ == capacity) return false;
      *next++ = p.x;
      *next++ = p.y;
      *next++ = p.z;
    }
    size_ = size;
    if (size > 0) sort_points();
    fit_boxes();
    return true;
  }

  /// Marks a point, which stays until remove_marked(). That needs a call of unmark_all() first.
  void mark(int i) { cells_[index(i)] = 1; }
  bool is_marked(int i) const { return cells_[index(i)] != 0; }
  void unmark_all() { std::fill_n(cells_.data(), size_, 0); }

  void remove_marked() {
    int kept = 0;
    for (int i = 0; i < size_; ++i) {
      if (!is_marked(i)) order_[index(kept++)] = order_[index(i)];
    }
    size_ = kept;
    fit_boxes();
  }

 private:
  static constexpr int most_levels = 8;

  /// A large cloud outgrows the cache, so points are asked for this many places before their turn.
  static constexpr int look_ahead = 64;

  /// A point beyond this is brought nearer, so that no square overflows.
  static constexpr double farthest = 1e60;

  static std::size_t index(int i) { return static_cast<std::size_t>(i); }
  static int runs(int count, int length) { return (count + length - 1) / length; }

  /// The cells grow more slowly than the points, since the sort keeps a cache line for each.
  static int bits_for(int count) {
    return std::min(3 * (32 - std::countl_zero(static_cast<std::uint32_t>(count))) / 4,
                    CloudGrid::most_bits);
  }

  Vec3<double> given(std::size_t i) const {
    return {given_[3 * i], given_[3 * i + 1], given_[3 * i + 2]};
  }

  /// The box around a sample of the points, less the outermost ones, which may be strays.
  Bounds crowded_box() const {
    constexpr int most = 64, strays = 2;
    const int count = std::min(size_, most);
    Bounds box;
    for (const auto axis : {&Vec3<double>::x, &Vec3<double>::y, &Vec3<double>::z}) {
      std::array<double, most> sample{};
      // The golden ratio keeps the sample off the columns of an image.
      for (int i = 0; i < count; ++i) {
        const std::uint64_t fraction = static_cast<std::uint32_t>(i) * 0x9e3779b9U;
        sample[index(i)] = given(fraction * index(size_) >> 32).*axis;
      }
      const auto ranked = [&](int rank) {
        std::nth_element(sample.begin(), sample.begin() + rank, sample.begin() + count);
        return sample[index(rank)];
      };
      box.low.*axis = ranked(count * strays / most);
      box.high.*axis = ranked(count - 1 - count * strays / most);
    }
    return box;
  }

  /// A counting sort.
  void sort_points() {
    const int bits = bits_for(size_);
    const CloudGrid grid(crowded_box(), bits);
    const std::size_t size = index(size_);
    const std::span<unsigned> starts(starts_.data(), std::size_t{1} << bits);
    for (std::size_t i = 0; i < size; i += CloudGrid::batch)
      grid.find_cells(&given_[3 * i], &cells_[i]);
    std::ranges::fill(starts, 0);
    for (std::size_t i = 0; i < size; ++i) ++starts[cells_[i]];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (unsigned i = 0; i < size; ++i) order_[starts[cells_[i]]++] = i;
  }

  /// Lays the points out in their order. The last point and the last box of each level are repeated
  /// to fill their runs.
  void fit_boxes() {
    if (size_ == 0) return;
    const int leaves = runs(size_, per_leaf);
    std::fill(order_.begin() + size_, order_.begin() + leaves * per_leaf, order_[index(size_ - 1)]);
    for (int b = 0; b < leaves * per_leaf / fan; ++b) {
      const unsigned* const order = &order_[index(b * fan)];
      PointBlock& block = blocks_[index(b)];
      unroll<fan>([&](int k) LINKWORK_LAMBDA {
        LINKWORK_PREFETCH(&given_[3 * std::size_t{order[look_ahead + k]}]);
      });
      unroll<fan>([&](int k) LINKWORK_LAMBDA { block.set(k, given(order[k])); });
    }
    levels_[top_ = 0] = {0, leaves};
    fit_level(
        [&](int leaf) { return box_of_blocks<per_leaf / fan>(&block(leaf * per_leaf / fan)); });
    while (levels_[top_].count > fan) {
      const int blocks = runs(levels_[top_].count, fan);
      levels_[top_ + 1] = {levels_[top_].first_block + blocks, blocks};
      ++top_;
      fit_level([&](int i) { return box_of_blocks<2>(boxes(top_ - 1, i).data()); });
    }
    bounds_ = box_of_blocks<2>(boxes(top_, 0).data());
  }

  void fit_level(const auto& box_of) {
    const auto [first_block, count] = levels_[top_];
    Bounds box;
    for (int i = 0; i < runs(count, fan) * fan; ++i) {
      if (i < count) box = box_of(i);
      BoxBlock& into = boxes_[index(first_block + i / fan)];
      into[0].set(i % fan, box.low);
      into[1].set(i % fan, box.high);
    }
  }

  int capacity_, size_ = 0, top_ = 0;
  std::vector<double> given_;  // x, y and z of each point in turn
  std::vector<PointBlock> blocks_;
  std::vector<BoxBlock> boxes_;
  std::vector<unsigned> cells_;   // of each given point during the sort, and later the marks
  std::vector<unsigned> order_;   // the given point in each place
  std::vector<unsigned> starts_;  // of each cell's points
  Array<Level, most_levels> levels_{};
  Bounds bounds_;
};

}  // namespace linkwork::detail
