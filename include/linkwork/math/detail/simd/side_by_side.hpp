// Storage for work that takes turns between single joints and packs of joints.
#pragma once

#include <linkwork/math/detail/simd/lanes.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// An Item<T> for each joint, like Lanes, but with one row for each of the Item's numbers. A single
/// joint is then as cheap to reach as a block, but the rows lie far apart unless joints are few.
template <template <class> class Item, class T, int MaxJoints>
class SideBySide {
 public:
  LINKWORK_INLINE Item<T> operator[](int joint) const {
    Item<T> item;
    zip(rows_, item, [&](const Row& row, T& x) LINKWORK_LAMBDA { x = row[joint]; });
    return item;
  }

  LINKWORK_INLINE Item<Pack<T>> operator[](Block<T> block) const {
    Item<Pack<T>> item;
    zip(rows_, item,
        [&](const Row& row, Pack<T>& x) LINKWORK_LAMBDA { x = load<T>(&row[block.first()]); });
    return item;
  }

  LINKWORK_INLINE void set(int joint, const Item<T>& item) {
    zip(rows_, item, [&](Row& row, const T& x) LINKWORK_LAMBDA { row[joint] = x; });
  }

  LINKWORK_INLINE void set(Block<T> block, const Item<Pack<T>>& item) {
    zip(rows_, item,
        [&](Row& row, const Pack<T>& x) LINKWORK_LAMBDA { store(&row[block.first()], x); });
  }

  /// Call between writing and reading, so that numbers are loaded and not shuffled.
  LINKWORK_INLINE void spill() { keep_in_memory(rows_); }

 private:
  using Row = Array<T, padded<T>(MaxJoints)>;
  alignas(Pack<T>) Item<Row> rows_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
