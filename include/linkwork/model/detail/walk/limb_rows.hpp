// The rows of limbs.hpp as a LoopedTree walks them, with a limb in each SIMD lane.
#pragma once

#include <linkwork/model/detail/walk/link_index.hpp>
#include <linkwork/model/detail/walk/tree_view.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// With `HasPayload`, the inertias in the rows are out of date and are gathered from the links.
template <class View, bool HasPayload>
struct LimbRows : View {
  using Layout =
      std::remove_cvref_t<decltype(std::declval<View>().tables.limbs(Int<limb_lanes>{}))>;
  using Single = View;
  static constexpr int lanes = limb_lanes;
  static constexpr int max_rows = Layout::max_rows;
  static constexpr int max_forks = Layout::max_forks;
  template <class S>
  using Number = LimbPack;

  LINKWORK_INLINE const Layout& layout() const { return this->tables.limbs(Int<lanes>{}); }
  LINKWORK_INLINE LimbIndex index(int r) const { return {r, &layout().rows[r]}; }

  LINKWORK_INLINE int row_count() const { return View::bounded(layout().rows.size(), 1, max_rows); }
  LINKWORK_INLINE bool forks(int r) const { return layout().rows[r].fork != 0; }
  LINKWORK_INLINE int fork(int r) const { return r < 0 ? 0 : layout().rows[r].fork; }
  LINKWORK_INLINE auto hops(int r) const { return layout().hops.between(index(r).row->hops); }
  LINKWORK_INLINE auto shares(int r) const { return layout().shares.between(index(r).row->shares); }

  using View::any_link, View::is_plain, View::is_root, View::plain_link;
  LINKWORK_INLINE static bool is_plain(LimbIndex index) { return index.row->plain; }
  LINKWORK_INLINE static bool is_root(LimbIndex index) { return index.number == 0; }
  LINKWORK_INLINE auto first_link() const { return any_link(index(0)); }
  LINKWORK_INLINE auto plain_link(LimbIndex index) const {
    return detail::plain_link(index, packs(index.row->rest), inertia(index));
  }
  LINKWORK_INLINE auto any_link(LimbIndex index) const {
    return Link{index, flags(index.row->sliding) != 0, packs(index.row->rest), inertia(index)};
  }

  LINKWORK_INLINE void visit_link(int r, const auto& visit) const { visit(any_link(index(r))); }

  /// Gives each head the state of its parent.
  LINKWORK_INLINE void take_from_forks(int r, const auto& states, auto& state) const {
    for_each_head(r, [&](int head, int row, int lane) LINKWORK_LAMBDA {
      if (index(r).row->siblings[head] == 0) return;
      const auto siblings = flags(index(r).row->siblings[head]) != 0;
      zip_packs(state, states[fork(row)], [&](LimbPack& x, const LimbPack& parent) LINKWORK_LAMBDA {
        x = siblings ? as<LimbPack>(stored_lane<double>(parent, lane)) : x;
      });
    });
  }

  /// Adds each head's sum to its parent's, and empties its lane.
  template <class Sum>
  LINKWORK_INLINE void give_to_forks(int r, auto& sums, Sum& sum) const {
    if (index(r).row->heads == 0) return;
    Sum given = sum;
    for_each_head(r, [&](int head, int row, int lane)
                         LINKWORK_LAMBDA { add_lane(sums[fork(row)], lane, given, head); });
    sum = without_heads(r, given);
  }

  /// Calls `visit(its lane, its parent's row, its parent's lane)` for each head of a row. The
  /// ground's row is -1.
  LINKWORK_INLINE void for_each_head(int r, const auto& visit) const {
    for (unsigned heads = index(r).row->heads; heads != 0; heads &= heads - 1) {
      const int head = std::countr_zero(heads), slot = index(r).row->parents[head];
      visit(head, slot >> std::countr_zero(unsigned{lanes}), slot & (lanes - 1));
    }
  }

  /// An item of packs with zeros in the lanes of a row's heads.
  template <class Item>
  LINKWORK_INLINE Item without_heads(int r, Item item) const {
    if (index(r).row->heads == 0) return item;
    const auto heads = flags(index(r).row->heads) != 0;
    zip_packs(item, item, [&](LimbPack& to, const LimbPack& x) LINKWORK_LAMBDA {
      to = heads ? LimbPack{} : x;
    });
    return item;
  }

  /// Adds one lane of an item to one lane of another.
  LINKWORK_INLINE static void add_lane(auto& to, int to_lane, const auto& from, int from_lane) {
    const LimbPack flag = flags(1U << to_lane);
    zip_packs(to, from, [&](LimbPack& x, const LimbPack& y) LINKWORK_LAMBDA {
      x = x + flag * stored_lane<double>(y, from_lane);
    });
  }

 private:
  LINKWORK_INLINE static LimbPack flags(unsigned set) { return lane_flags<double, LimbPack>(set); }

  template <template <class...> class Nest, class... Members>
  LINKWORK_INLINE static auto packs(const Nest<Members...>& stored) {
    Holding<Nest<Members...>, LimbPack> item;
    zip(stored, item, [](const auto& numbers, LimbPack& x) LINKWORK_LAMBDA {
      x = load<double, LimbPack>(numbers.data());
    });
    return item;
  }

  /// As zip, but passes over the members that are exact constants.
  LINKWORK_INLINE static void zip_packs(auto& a, auto& b, const auto& f) {
    zip(a, b, [&]<class X>(X& x, auto& y) LINKWORK_LAMBDA {
      if constexpr (SimdVector<X>) f(x, y);
    });
  }

  LINKWORK_INLINE Moments<LimbPack> inertia(LimbIndex index) const {
    if constexpr (!HasPayload) return packs(index.row->inertia);
    auto of = [&](int i) LINKWORK_LAMBDA -> const auto& { return this->masses[i].regrouped; };
    return read_joints<Moments<LimbPack>>(index, of, no_mass);
  }
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
