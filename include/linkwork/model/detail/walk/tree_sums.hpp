// Running sums along a tree, with a joint in each SIMD lane.
#pragma once

#include <linkwork/math/detail/simd/lanes.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Completes the sums of a block of consecutive joints of any tree, which hold the joints' own
/// items. Each joint's item is added to the lanes of its kin.
template <bool Inward, class T>
[[gnu::noinline]] void sum_over_kin(const auto& tree, auto& sums, Block<T> block) {
  const int first = block.first(), end = std::min(first + width<T>, tree.joints());
  auto kin = [&](int i)
                 LINKWORK_LAMBDA { return block.lanes(tree.template kin<Inward>(i, first)); };

  // Within the block, the first joint descends from none and the last is the ancestor of none.
  Array<Pack<T>, width<T>> flags;
  unsigned related = 0;
  unroll<width<T> - 1>([&](int k) LINKWORK_LAMBDA {
    const unsigned lanes = first + k + Inward < end ? kin(first + k + Inward) : 0;
    flags[k] = lane_flags<T>(lanes);
    related |= lanes;
  });
  if (related != 0) {
    zip(sums[block], sums[block], [&](Pack<T>& to, const Pack<T>& own) LINKWORK_LAMBDA {
      Pack<T> sum = own;
      unroll<width<T> - 1>(
          [&](int k) LINKWORK_LAMBDA { sum = sum + flags[k] * stored_lane<T>(own, k + Inward); });
      to = sum;
    });
  }

  // Beyond it, the sums of the nearest relatives are complete.
  auto add = [&](int relative, unsigned lanes) LINKWORK_LAMBDA {
    const Pack<T> flag = lane_flags<T>(lanes);
    zip(sums[block], sums[Block<T>::of(relative)],
        [&](Pack<T>& to, const Pack<T>& x)
            LINKWORK_LAMBDA { to = to + flag * stored_lane<T>(x, relative & (width<T> - 1)); });
  };
  const auto& links = tree.tables.links;
  for (int i = first; i < end; ++i) {
    if constexpr (Inward) {
      for (int child = links[i].first_child; child != 0; child = links[child].next_sibling) {
        if (child >= end) add(child, kin(child));
      }
    } else if (links[i].parent >= 0 && links[i].parent < first) {
      add(links[i].parent, kin(i) | 1U << (i - first));
    }
  }
}

/// In rows of limbs, what a row's links get from their parents or from their children.
template <bool Inward, class Item, class T>
LINKWORK_INLINE Item sum_over_limbs(const auto& tree, const auto& sums, Block<T> block) {
  const int r = block.index;
  Item sum{};
  if constexpr (Inward) {
    if (r + 1 < tree.row_count()) sum = tree.without_heads(r + 1, sums[Block<T>{r + 1}]);
    for (int later = r + 1; tree.forks(r) && later < tree.row_count(); ++later) {
      tree.for_each_head(later, [&](int head, int row, int lane) LINKWORK_LAMBDA {
        if (row == r) tree.add_lane(sum, lane, sums[Block<T>{later}], head);
      });
    }
  } else if (r > 0) {
    sum = tree.without_heads(r, sums[Block<T>{r - 1}]);
    tree.for_each_head(r, [&](int head, int row, int lane) LINKWORK_LAMBDA {
      if (row >= 0) tree.add_lane(sum, head, sums[Block<T>{row}], lane);
    });
  }
  return sum;
}

template <bool Inward, class Tree, class T, class Item>
LINKWORK_INLINE Item sum_along(const Tree& tree, auto& sums, Block<T> block, const Item& own) {
  Item sum = own;
  if constexpr (Tree::lanes > 1) {
    const Item others = sum_over_limbs<Inward, Item>(tree, sums, block);
    zip(sum, others, [](T& to, const T& x) LINKWORK_LAMBDA { to = to + x; });
  } else if (tree.branched() && block.first() + width<T> >
                                    (Inward ? tree.tables.unforked : tree.trunk())) [[unlikely]] {
    sums[block] = own;
    sum_over_kin<Inward>(tree, sums, block);
    return sums[block];
  } else {
    zip(sum, own,
        [](Pack<T>& to, const Pack<T>& x) LINKWORK_LAMBDA { to = running_sum<T, Inward>(x); });
    if (Inward ? block.first() + width<T> < tree.joints() : block.index > 0) {
      zip(sum, sums[Block<T>{block.index + (Inward ? 1 : -1)}],
          [](Pack<T>& to, const Pack<T>& before)
              LINKWORK_LAMBDA { to = to + stored_lane<T>(before, Inward ? 0 : width<T> - 1); });
    }
  }
  zip(sums[block], sum, [](Pack<T>& to, const Pack<T>& x) LINKWORK_LAMBDA { to = x; });
  return sum;
}

/// Stores in `sums` and returns, for each joint of a block, the sum of `own` over that joint and
/// its ancestors. Call it on the blocks in rising order.
template <class Sums, class T>
LINKWORK_INLINE auto sum_outward(const auto& tree, Sums& sums, Block<T> block,
                                 const typename Sums::Packs& own) {
  return sum_along<false>(tree, sums, block, own);
}

/// As sum_outward, but over each joint and its descendants, and in falling order.
template <class Sums, class T>
LINKWORK_INLINE auto sum_inward(const auto& tree, Sums& sums, Block<T> block,
                                const typename Sums::Packs& own) {
  return sum_along<true>(tree, sums, block, own);
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
