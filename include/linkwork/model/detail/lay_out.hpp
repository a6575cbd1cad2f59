// Finds the rows of limbs.hpp for a robot in the prepared form.
#pragma once

#include <linkwork/math/detail/zip.hpp>
#include <linkwork/model/detail/tables.hpp>

namespace linkwork::detail {

/// Each joint's slot, by list scheduling: of the links whose parent is placed, those with the
/// longest way to a tip go first, each in its parent's lane where that is free.
template <int Width>
constexpr List<int> assign_slots(const auto& links) {
  const int n = links.size();
  List<int> height, slot_of;
  height.fill_to(n, 1);
  slot_of.fill_to(n, -1);
  for (int i = n - 1; i >= 0; --i) {
    const int parent = links[i].parent;
    if (parent != ground) height[parent] = std::max(height[parent], height[i] + 1);
  }

  for (int row = 0, placed = 0; placed < n; ++row) {
    // The lane in which link i would follow its parent, or a negative number.
    const auto lane_after = [&](int i) {
      return links[i].parent == ground ? -1 : slot_of[links[i].parent] - (row - 1) * Width;
    };
    // A limb that has begun goes on unless another is clearly longer, since heads cost time.
    const auto urgency = [&](int i) {
      return std::pair(2 * height[i] + (links[i].plain && lane_after(i) >= 0 ? 5 : 0), -i);
    };
    List<int> ready;
    for (int i = 0; i < n; ++i) {
      if (slot_of[i] < 0 && (links[i].parent == ground || slot_of[links[i].parent] >= 0))
        ready.add(i);
    }
    std::sort(ready.begin(), ready.end(), [&](int a, int b) { return urgency(a) > urgency(b); });

    unsigned taken = 0;
    for (const bool following : {true, false}) {
      for (int k = 0; k < std::min(Width, ready.size()); ++k) {
        const int lane = following ? lane_after(ready[k]) : std::countr_one(taken);
        if (slot_of[ready[k]] >= 0 || lane < 0 || (taken >> lane & 1) != 0) continue;
        taken |= 1U << lane;
        slot_of[ready[k]] = row * Width + lane;
        ++placed;
      }
    }
  }
  return slot_of;
}

/// Puts link i in its slot. Call it on the links in rising order. `forks` counts the forks.
template <int Width>
constexpr void add_to_row(Limbs<Width, 1, true>& limbs, const auto& tables, int i, int& forks) {
  const auto& link = tables.links[i];
  const int slot = limbs.slot_of[i], lane = slot % Width;
  const int parent = link.parent == ground ? -1 : limbs.slot_of[link.parent];
  LimbRow<Width>& row = limbs.rows[slot / Width];
  const auto put = [lane](auto& numbers, double x) { numbers[lane] = x; };
  zip(row.rest, link.rest, put);
  zip(row.inertia, tables.masses[1 + i].regrouped, put);
  row.joints[lane] = i;
  row.busy |= 1U << lane;
  row.sliding |= link.slides ? 1U << lane : 0;

  const bool head = slot >= Width && (parent < 0 || parent != slot - Width);
  row.plain &= link.plain && !head;
  if (!head) return;
  int first = 0;
  while (first < Width && (row.siblings[first] == 0 || row.parents[first] != parent)) ++first;
  row.siblings[first < Width ? first : lane] |= 1U << lane;
  row.heads |= 1U << lane;
  row.parents[lane] = parent;
  if (parent >= 0 && limbs.rows[parent / Width].fork == 0)
    limbs.rows[parent / Width].fork = forks++;
}

/// Lists the hops and shares of row r.
template <int Width>
constexpr void add_hops(Limbs<Width, 1, true>& limbs, const auto& tables, int r) {
  LimbRow<Width>& row = limbs.rows[r];
  row.hops.first = limbs.hops.size();
  row.shares.first = limbs.shares.size();
  Array<int, Width> next{};  // each lane's next ancestor
  for (int lane = 0; lane < Width; ++lane) {
    next[lane] = (row.busy >> lane & 1) != 0 ? tables.links[row.joints[lane]].parent : ground;
  }

  const auto add = [&](Hop hop, const auto& stops_here) {
    for (int lane = 0; lane < Width; ++lane) {
      if (next[lane] == ground || !stops_here(next[lane])) continue;
      for (const auto& k : tables.terms_of(next[lane])) {
        for (const auto& l : tables.terms_of(row.joints[lane])) {
          const auto narrow = [](int i) { return static_cast<std::uint16_t>(i); };
          limbs.shares.add({narrow((limbs.hops.size() - row.hops.first) * Width + lane),
                            narrow(k.coordinate), narrow(l.coordinate), k.ratio * l.ratio});
        }
      }
      hop.lanes |= 1U << lane;
      next[lane] = tables.links[next[lane]].parent;
    }
    if (hop.lanes == 0) return;
    bool waits = false;
    for (int lane = 0; lane < Width; ++lane)
      waits |= next[lane] != ground && (hop.lanes >> lane & 1) == 0;
    limbs.hops.add({hop.row, hop.joint, waits ? hop.lanes : ~0U});
  };
  for (int above = r - 1; above >= 0; --above) {
    const auto is_above = [&](int i) { return limbs.slot_of[i] / Width == above; };
    for (int lane = 0; lane < Width; ++lane) {
      const int joint = next[lane];
      if (joint == ground || !is_above(joint) || limbs.slot_of[joint] % Width == lane) continue;
      add({above, joint, 0}, [&](int i) { return i == joint; });
    }
    add({above, ground, 0}, is_above);
  }
  row.hops.end = limbs.hops.size();
  row.shares.end = limbs.shares.size();
}

template <int Width, int MaxJoints, bool OnHeap>
constexpr void lay_out(Limbs<Width, MaxJoints, OnHeap>& out, const auto& tables) {
  Limbs<Width, 1, true> limbs;
  limbs.slot_of = assign_slots<Width>(tables.links);
  const int count = 1 + std::ranges::max(limbs.slot_of) / Width;
  if (3 * count > 2 * tables.joints || count > out.max_rows) return;

  LimbRow<Width> empty{};
  empty.plain = true;
  zip(empty.rest, no_pose,
      [](auto& numbers, auto x) { std::fill_n(numbers.data(), Width, as<double>(x)); });
  limbs.rows.fill_to(count, empty);
  int forks = 1;
  for (int i = 0; i < tables.joints; ++i) add_to_row(limbs, tables, i, forks);

  for (int r = 0; r < count; ++r) {
    LimbRow<Width>& row = limbs.rows[r];
    for (int lane = 0; lane < Width; ++lane) {
      if ((row.busy >> lane & 1) == 0)
        row.joints[lane] = r > 0 ? limbs.rows[r - 1].joints[lane] : row.joints[0];
      row.places[lane] = tables.links[row.joints[lane]].place;
    }
    add_hops(limbs, tables, r);
    if (forks > out.max_forks || std::max(limbs.hops.size(), limbs.shares.size()) > out.max_shares)
      return;
  }
  out.rows.add_all(limbs.rows);
  out.hops.add_all(limbs.hops);
  out.shares.add_all(limbs.shares);
  out.slot_of.add_all(limbs.slot_of);
}

}  // namespace linkwork::detail
