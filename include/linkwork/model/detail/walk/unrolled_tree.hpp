// Walks a robot whose structure is known at compile time, with every link its own type.
#pragma once

#include <linkwork/math/detail/simd/pack.hpp>
#include <linkwork/model/detail/walk/link.hpp>

namespace linkwork::detail {

/// `Links` is a TreeView that has a constant known_parent(i) and a link_at<Joint>() for its first
/// `unrolled` links. If it `has_hand`, further links hang on the last of those, and a loop walks
/// them.
template <class Links>
struct UnrolledTree : Links {
  /// As LoopedTree::sweep.
  template <class State, class Sum>
  LINKWORK_INLINE auto sweep(const auto& root, const auto& outward, const auto& keep,
                             const auto& none, const auto& inward) const {
    return sweep_children<State, Sum, ground>(root, outward, keep, none, inward);
  }

 private:
  /// The first child of a link that comes after link `after`, or `unrolled` if there is none.
  static constexpr int next_child(int parent, int after) {
    int i = after + 1;
    while (i < Links::unrolled && Links::known_parent(i) != parent) ++i;
    return i;
  }

  /// Sweeps the subtrees of a link's children and returns the sum of their results.
  template <class State, class Sum, int Parent, int After = Parent>
  LINKWORK_INLINE auto sweep_children(const auto& parent, const auto& outward, const auto& keep,
                                      const auto& none, const auto& inward) const {
    constexpr int child = next_child(Parent, After);
    if constexpr (Links::has_hand && child == Links::first_row) {
      return Links::template sweep<State, Sum>(parent, outward, keep, none, inward);
    } else if constexpr (child == Links::unrolled) {
      return none;
    } else {
      auto state = outward(this->template link_at<child>(), parent);
      auto kept = keep(this->template link_at<child>(), state);
      // Left alone, Clang puts this work off until after the hand's loop, and spills all it needs.
      if constexpr (Links::has_hand && !std::is_empty_v<decltype(kept)>) keep_in_memory(kept);
      auto beyond = sweep_children<State, Sum, child>(state, outward, keep, none, inward);
      if constexpr (Links::reads_tables) LINKWORK_RELOAD();
      auto result = inward(this->template link_at<child>(), kept, beyond);
      return result +
             sweep_children<State, Sum, Parent, child>(parent, outward, keep, none, inward);
    }
  }
};

}  // namespace linkwork::detail
