// What follows from the links' parents and couplings alone: the indices by which kernels find
// their way in a cycle. tables.hpp says what each is.
#pragma once

#include <linkwork/model/detail/tables.hpp>

namespace linkwork::detail {

/// Fills in the links' children, ancestors and descendants.
constexpr void relate_links(auto& tables) {
  constexpr int words = std::remove_cvref_t<decltype(tables)>::set_words;
  const auto inherit = [](auto& sets, int heir, int from) {
    for (int w = 0; w < words; ++w) sets[heir * words + w] |= sets[from * words + w];
    sets[heir * words + from / 64] |= std::uint64_t{1} << from % 64;
  };
  tables.ancestors.fill_to(tables.joints * words, 0);
  tables.descendants.fill_to(tables.joints * words, 0);
  for (int i = 0; i < tables.joints; ++i) {
    if (tables.links[i].parent != ground) inherit(tables.ancestors, i, tables.links[i].parent);
  }
  for (int i = tables.joints - 1; i >= 0; --i) {
    const int parent = tables.links[i].parent;
    if (parent == ground) continue;
    inherit(tables.descendants, parent, i);
    tables.links[i].next_sibling = std::exchange(tables.links[parent].first_child, i);
  }
}

/// Fills in the links' places, `followers` and the trunk.
constexpr void place_joints(auto& tables) {
  List<bool> owned;
  owned.fill_to(tables.dof, false);
  for (int i = 0; i < tables.joints; ++i) {
    auto& link = tables.links[i];
    const bool sole = link.end_term == link.first_term + 1;
    const auto* const term = tables.terms.data() + link.first_term;
    const bool owns = sole && link.offset == 0 && term->ratio == 1 &&
                      !std::exchange(owned[term->coordinate], true);
    tables.mixed |= !sole;
    link.place = owns ? term->coordinate : tables.dof + tables.followers.add(i);
    tables.coupled |= !owns || link.place != i;
    if (!link.slides) tables.revolute_end = i + 1;
    if (!tables.coupled) ++tables.direct;
    if (tables.trunk == i && !tables.coupled && link.parent == i - 1) ++tables.trunk;
    if (tables.trunk > i && i > 0 && tables.unforked == i - 1 && !tables.links[i - 1].forks)
      ++tables.unforked;
  }
}

constexpr bool is_arm_with_hand(const auto& tables) {
  if (tables.joints <= arm_joints || tables.joints > hand_end || tables.trunk < arm_joints)
    return false;
  for (int i = 0; i < tables.joints; ++i) {
    if (i < arm_joints ? tables.links[i].slides : tables.links[i].parent < arm_joints - 1)
      return false;
  }
  return std::ranges::none_of(tables.terms, [](const auto& term) {
    return term.joint >= arm_joints && term.coordinate < arm_joints;
  });
}

/// Fills in `pivot_parents` and `pivot_ends`. The coordinates that move one link must all lie on
/// one chain of parents.
constexpr void order_pivots(auto& tables) {
  auto& parents = tables.pivot_parents;
  parents.fill_to(tables.dof, -1);
  for (int tip = 0; tip < tables.joints; ++tip) {
    if (tables.links[tip].first_child != 0) continue;
    List<int> moving;
    for (int i = tip; i != ground; i = tables.links[i].parent) {
      for (int t = tables.links[i].first_term; t < tables.links[i].end_term; ++t) {
        moving.add(tables.terms[t].coordinate);
      }
    }
    std::sort(moving.begin(), moving.end());

    // Merges the chains of each two neighbours, as one merges sorted lists.
    for (int k = 1; k < moving.size(); ++k) {
      int low = moving[k - 1], high = moving[k];
      while (low >= 0 && high != low) {
        if (parents[high] < low) std::swap(parents[high], low);
        high = parents[high];
      }
    }
  }
  auto& ends = tables.pivot_ends;
  for (int k = 0; k < tables.dof; ++k) ends.add(k + 1);
  for (int k = tables.dof - 1; k >= 0; --k) {
    if (parents[k] >= 0) ends[parents[k]] = std::max(ends[parents[k]], ends[k]);
  }
}

}  // namespace linkwork::detail
