// Boxes along the axes, in a binary tree over numbered items, to pass over those that are far away.
#pragma once

#include <linkwork/geometry/detail/directions.hpp>
#include <numeric>
#include <span>
#include <vector>

namespace linkwork::detail {

/// It starts empty.
struct Bounds {
  Vec3<double> low{infinity, infinity, infinity}, high{-infinity, -infinity, -infinity};

  void add(const Bounds& other) {
    low = lowest(low, other.low);
    high = highest(high, other.high);
  }
  void add(const Vec3<double>& p) { add(Bounds{p, p}); }

  Bounds grown(double by) const { return {low - Vec3{by, by, by}, high + Vec3{by, by, by}}; }
  Vec3<double> centre() const { return 0.5 * (low + high); }
  Vec3<double> size() const { return high - low; }

  double Vec3<double>::*longest_axis() const {
    const auto [x, y, z] = size();
    return x >= std::max(y, z) ? &Vec3<double>::x : y >= z ? &Vec3<double>::y : &Vec3<double>::z;
  }
};

/// It is balanced, so under 32 levels deep. The items of a leaf are in ascending order. `Box` is
/// Bounds, or anything else that starts empty and can add another.
template <class Box = Bounds>
class BoundsTree {
 public:
  struct Node {
    Box bounds;
    int first, end;    // of its items in the tree's order
    int parent;        // -1 for the root, which is node 0
    int children = 0;  // the first of two, or 0 for a leaf
  };

  /// Over the items from `first` to `end`, which are grouped by `centre_of(item)`.
  BoundsTree(int first, int end, int per_leaf, const auto& centre_of, const auto& bounds_of)
      : order_(static_cast<std::size_t>(end - first)), leaves_(order_.size()), first_(first) {
    std::iota(order_.begin(), order_.end(), first);
    nodes_.push_back({{}, 0, end - first, -1});
    for (int i = 0; i < std::ssize(nodes_); ++i) {
      const std::span<int> own(order_.data() + node(i).first, order_.data() + node(i).end);
      if (std::ssize(own) > per_leaf) {
        halve(i, own, centre_of);
        continue;
      }
      std::ranges::sort(own);
      for (const int item : own) leaves_[static_cast<std::size_t>(item - first)] = i;
    }
    for (auto i = static_cast<int>(nodes_.size()); i-- > 0;) fit(i, bounds_of);
  }

  const Node& operator[](int i) const { return nodes_[static_cast<std::size_t>(i)]; }

  std::span<const int> items(const Node& node) const {
    return {order_.data() + node.first, order_.data() + node.end};
  }

  /// Follows a change in one item's bounds, without allocating. O(log n).
  void refit(int item, const auto& bounds_of) {
    for (int i = leaves_[static_cast<std::size_t>(item - first_)]; i >= 0; i = node(i).parent)
      fit(i, bounds_of);
  }

  /// Calls `visit(items)` for each leaf that `is_near(bounds)` when its turn comes. Of two nodes,
  /// that with the lower `rank(bounds)` goes first. A tree of one leaf is visited unasked.
  LINKWORK_INLINE void for_each_near(const auto& rank, const auto& is_near,
                                     const auto& visit) const {
    Array<int, 32> waiting;
    waiting[0] = 0;
    for (int count = 1; count > 0;) {
      const int i = waiting[--count];
      const Node& next = (*this)[i];
      if (i > 0 && !is_near(next.bounds)) continue;
      if (next.children == 0) {
        visit(items(next));
        continue;
      }
      const int a = next.children, b = a + 1;
      const bool a_first = rank((*this)[a].bounds) <= rank((*this)[b].bounds);
      waiting[count++] = a_first ? b : a;
      waiting[count++] = a_first ? a : b;
    }
  }

 private:
  Node& node(int i) { return nodes_[static_cast<std::size_t>(i)]; }

  void halve(int i, std::span<int> own, const auto& centre_of) {
    Bounds centres;
    for (const int item : own) centres.add(centre_of(item));
    std::ranges::nth_element(
        own, own.begin() + std::ssize(own) / 2, {},
        [&, axis = centres.longest_axis()](int k) { return centre_of(k).*axis; });
    const int first = node(i).first, end = node(i).end, middle = first + (end - first) / 2;
    node(i).children = static_cast<int>(nodes_.size());
    nodes_.push_back({{}, first, middle, i});
    nodes_.push_back({{}, middle, end, i});
  }

  void fit(int i, const auto& bounds_of) {
    Node& fitted = node(i);
    fitted.bounds = {};
    if (fitted.children == 0) {
      for (const int item : items(fitted)) fitted.bounds.add(bounds_of(item));
    } else {
      for (const int child : {0, 1}) fitted.bounds.add(node(fitted.children + child).bounds);
    }
  }

  std::vector<Node> nodes_;
  std::vector<int> order_;
  std::vector<int> leaves_;  // of each item
  int first_;
};

}  // namespace linkwork::detail
