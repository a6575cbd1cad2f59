// Storage for work that takes turns between single joints and packs of joints.
#pragma once

#include <linkwork/math/detail/simd/lanes.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// An Item of numbers T for each joint, like Lanes, but with one row for each of the Item's
/// numbers. A single joint is then as cheap to reach as a block, but the rows lie far apart.
template <class Item, class T, int MaxJoints>
class SideBySide {
 public:
  using Single = Holding<Item, T>;
  using Packs = Holding<Item, Pack<T>>;

  SideBySide() = default;

  /// With zeros in the lanes beyond the last joint.
  LINKWORK_INLINE explicit SideBySide(int joints) {
    if (width<T> > 1 && joints > 0) set(Block<T>{Block<T>::count(joints) - 1}, Packs{});
  }

  LINKWORK_INLINE Single operator[](int joint) const {
    Single item;
    zip(rows_, item, [&](const Row& row, T& x) LINKWORK_LAMBDA { x = row[joint]; });
    return item;
  }

  LINKWORK_INLINE Packs operator[](Block<T> block) const {
    Packs item;
    zip(rows_, item,
        [&](const Row& row, Pack<T>& x) LINKWORK_LAMBDA { x = load<T>(&row[block.first()]); });
    return item;
  }

  LINKWORK_INLINE void set(int joint, const Single& item) {
    zip(rows_, item, [&](Row& row, const T& x) LINKWORK_LAMBDA { row[joint] = x; });
  }

  LINKWORK_INLINE void set(Block<T> block, const Packs& item) {
    zip(rows_, item,
        [&](Row& row, const Pack<T>& x) LINKWORK_LAMBDA { store(&row[block.first()], x); });
  }

  /// Call between writing and reading, so that numbers are loaded and not shuffled.
  LINKWORK_INLINE void spill() { keep_in_memory(rows_); }

 private:
  using Row = Array<T, padded<T>(MaxJoints)>;
  alignas(Pack<T>) Holding<Item, Row> rows_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
