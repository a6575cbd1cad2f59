// The general walker: a loop over the rows of any tree. A row is one link, or with limb_rows.hpp a
// link of each limb.
#pragma once

#include <linkwork/model/detail/walk/tree_view.hpp>

namespace linkwork::detail {

LINKWORK_BEGIN_SPARSE_READS

template <class Rows>
struct LoopedTree : Rows {
  /// Runs a recursion over the tree, in O(n).
  ///
  /// From the base outwards, `outward(link, parent's state)` gives each link's state, where `root`
  /// is the ground's. `keep(link, state)` gives what the way back needs of it. From the tips
  /// inwards, `inward(link, kept, sum)` gets the sum of what its children returned, starting from
  /// `none`. State and Sum are the types that can hold any link's state and sum.
  ///
  /// Returns the sum of what `inward` gave for the children of the root, in any of the lanes.
  template <class State, class Sum>
  LINKWORK_INLINE Sum sweep(const auto& root, const auto& outward, const auto& keep,
                            const auto& none, const auto& inward) const {
    constexpr int first = Rows::first_row;
    const int n = this->row_count();
    if (n == 0) return none;

    // Along a limb, the state and the sum stay in registers. Only at a fork do they go to memory.
    Array<State, Rows::max_forks> fork_states;
    Array<Sum, Rows::max_forks> fork_sums;
    auto note_fork = [&](int fork, const State& at_fork) LINKWORK_LAMBDA {
      fork_states[fork] = at_fork;
      fork_sums[fork] = none;
    };

    auto first_state = outward(this->first_link(), root);
    auto first_kept = keep(this->first_link(), first_state);
    State state = first_state;
    if (first == 0 && this->branched()) note_fork(0, root);
    if (this->forks(first)) note_fork(this->fork(first), state);

    Array<decltype(keep(this->any_link(this->index(0)), state)), Rows::max_rows> kept;
    LINKWORK_KEEP_LOOP
    for (int r = first + 1; r < n; ++r) {
      auto step = [&](const auto& link) LINKWORK_LAMBDA {
        auto next = outward(link, state);
        state = next;
        kept[r] = keep(link, next);
      };
      if (this->is_plain(this->index(r))) [[likely]] {
        step(this->plain_link(this->index(r)));
      } else {
        this->take_from_forks(r, fork_states, state);
        this->visit_link(r, step);
      }
      if (this->forks(r)) [[unlikely]]
        note_fork(this->fork(r), state);
    }

    Sum sum = none;
    LINKWORK_KEEP_LOOP
    for (int r = n - 1; r > first; --r) {
      if (this->forks(r)) [[unlikely]]
        sum = sum + fork_sums[this->fork(r)];
      if (this->is_plain(this->index(r))) [[likely]] {
        sum = inward(this->plain_link(this->index(r)), kept[r], sum);
      } else {
        this->visit_link(
            r, [&](const auto& link) LINKWORK_LAMBDA { sum = inward(link, kept[r], sum); });
        this->give_to_forks(r, fork_sums, sum);
      }
    }
    if (this->forks(first)) sum = sum + fork_sums[this->fork(first)];
    sum = inward(this->first_link(), first_kept, sum);
    if (first == 0 && this->branched()) sum = sum + fork_sums[0];
    return sum;
  }
};

/// One link in each row, in the order of the joints. Link i is fork 1 + i, and the ground fork 0.
template <class View>
struct SingleLinks : View {
  static constexpr int max_forks = 1 + View::max_joints;

  LINKWORK_INLINE int row_count() const { return this->joints(); }
  LINKWORK_INLINE static int index(int i) { return i; }
  LINKWORK_INLINE bool forks(int i) const { return this->tables.links[i].forks; }
  LINKWORK_INLINE static int fork(int i) { return 1 + i; }

  /// Link 0 rests in the ground's frame.
  LINKWORK_INLINE auto first_link() const {
    return Link{0, this->tables.links[0].slides, no_pose, this->masses[0].regrouped};
  }

  LINKWORK_INLINE void visit_link(int i, const auto& visit) const { visit(this->any_link(i)); }

  LINKWORK_INLINE void take_from_forks(int i, const auto& states, auto& state) const {
    if (this->parent(i) != i - 1) state = states[1 + this->parent(i)];
  }

  template <class Sum>
  LINKWORK_INLINE void give_to_forks(int i, auto& sums, Sum& sum) const {
    if (this->parent(i) == i - 1) return;
    sums[1 + this->parent(i)] = sums[1 + this->parent(i)] + sum;
    sum = Sum{};
  }
};

LINKWORK_END_SPARSE_READS

}  // namespace linkwork::detail
