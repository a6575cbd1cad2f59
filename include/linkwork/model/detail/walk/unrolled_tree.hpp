// Walks a robot whose structure is known at compile time: the same recursions as looped_tree.hpp,
// with every link its own type.
#pragma once

#include <linkwork/model/detail/walk/link.hpp>

namespace linkwork::detail {

/// `Links` is a LoopedTree whose joints() and parent(i) are constant, with a link_at<Joint>().
template <class Links>
struct UnrolledTree : Links {
  /// As LoopedTree::sweep.
  template <class State, class Sum>
  LINKWORK_INLINE void sweep(const auto& root, const auto& outward, const auto& none,
                             const auto& inward) const {
    sweep_children<ground>(root, outward, none, inward);
  }

  /// As LoopedTree::carry_inward.
  template <class Carried, class From>
  LINKWORK_INLINE void carry_inward(const From& from, const auto& wrench, const auto& posture,
                                    const auto& visit) const {
    constexpr int parent = Links::parent(decltype(From::index)::value);
    if constexpr (parent != ground) {
      auto ancestor = this->template link_at<parent>();
      auto carried = from.pose(posture) * wrench;
      visit(ancestor, carried);
      carry_inward<Carried>(ancestor, carried, posture, visit);
    }
  }

 private:
  /// The first child of a link that comes after link `after`, or joints() if there is none.
  static constexpr int next_child(int parent, int after) {
    int i = after + 1;
    while (i < Links::joints() && Links::parent(i) != parent) ++i;
    return i;
  }

  /// Sweeps the subtrees of a link's children and returns the sum of their results.
  template <int Parent, int After = Parent>
  LINKWORK_INLINE auto sweep_children(const auto& state, const auto& outward, const auto& none,
                                      const auto& inward) const {
    constexpr int child = next_child(Parent, After);
    if constexpr (child == Links::joints()) {
      return none;
    } else {
      auto passed = outward(this->template link_at<child>(), state);
      auto beyond = sweep_children<child>(passed.state, outward, none, inward);
      if constexpr (Links::reads_tables) LINKWORK_RELOAD();
      auto result = inward(this->template link_at<child>(), passed.kept, beyond);
      return result + sweep_children<Parent, child>(state, outward, none, inward);
    }
  }
};

}  // namespace linkwork::detail
