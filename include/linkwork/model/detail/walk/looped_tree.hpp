// Walks a robot that is known at run time. unrolled_tree.hpp does the same for a Static one.
#pragma once

#include <linkwork/model/detail/walk/link.hpp>
#include <span>

namespace linkwork::detail {

LINKWORK_BEGIN_SPARSE_READS

template <class Tables, int N>
struct LoopedTree {
  using P = typename Tables::Parameter;
  static constexpr int max_joints = Tables::max_joints;
  static constexpr int max_dof = Tables::max_dof;
  static constexpr int known_joints = N == max_joints ? N : Dynamic;
  static constexpr int known_dof = N;
  static constexpr bool reads_tables = true;  // and does not have them as constants
  static constexpr bool known_revolute_chain = false;

  const Tables& tables;
  const MassRow<P>* masses;
  const MassBlock<P>* mass_blocks;

  LINKWORK_INLINE int joints() const { return N == max_joints ? N : bounded(tables.joints); }
  LINKWORK_INLINE int dof() const { return N == Dynamic ? bounded(tables.dof) : N; }
  LINKWORK_INLINE bool coupled() const { return tables.coupled; }
  LINKWORK_INLINE bool branched() const { return tables.branched; }
  LINKWORK_INLINE bool has_slides() const { return tables.has_slides; }
  LINKWORK_INLINE Vec3<P> gravity() const { return tables.gravity_G; }
  LINKWORK_INLINE int parent(int i) const { return tables.links[i].parent; }

  /// How joint i follows the coordinates.
  LINKWORK_INLINE std::span<const Term<P>> terms(int i) const {
    const Term<P>* const first = tables.terms.data();
    return {first + tables.links[i].first_term, first + tables.links[i].end_term};
  }

  /// Any link, with nothing assumed about it.
  LINKWORK_INLINE auto link(int i) const {
    const LinkRow<P>& row = tables.links[i];
    return Link{i, row.slides, row.rest, masses[i].regrouped};
  }

  /// Runs a recursion over the tree, in O(n).
  ///
  /// From the base outwards, `outward(link, parent's state)` returns Passed{state, kept}; `root` is
  /// the ground's state. Then, from the tips inwards, `inward(link, kept, sum)` gets the sum of
  /// what its children returned, starting from `none`. State and Sum are the types that can hold
  /// any link's state and sum.
  template <class State, class Sum>
  LINKWORK_INLINE void sweep(const auto& root, const auto& outward, const auto& none,
                             const auto& inward) const {
    const int n = joints();
    if (n == 0) return;
    const LinkRow<P>* const rows = tables.links.data();

    // A chain hands its state and its sum from link to link in registers. Only forks use these.
    Array<State, 1 + max_joints> fork_states;
    Array<Sum, 1 + max_joints> fork_sums;
    auto note_fork = [&](int i, const State& state) LINKWORK_LAMBDA {
      fork_states[1 + i] = state;
      fork_sums[1 + i] = none;
    };

    auto first = outward(first_link(), root);
    State state = first.state;
    if (branched()) {
      note_fork(ground, root);
      note_fork(0, state);
    }

    Array<decltype(outward(link(0), state).kept), max_joints> kept;
    auto step_out = [&](const auto& next) LINKWORK_LAMBDA {
      auto passed = outward(next, state);
      state = passed.state;
      kept[next.index] = passed.kept;
    };
    for (int i = 1; i < n; ++i) {
      if (rows[i].plain) [[likely]] {
        step_out(plain_link(i));
      } else {
        if (rows[i].parent != i - 1) state = fork_states[1 + rows[i].parent];
        step_out(link(i));
      }
      if (rows[i].forks) [[unlikely]]
        note_fork(i, state);
    }

    Sum sum = none;
    for (int i = n - 1; i > 0; --i) {
      if (rows[i].forks) [[unlikely]]
        sum = sum + fork_sums[1 + i];
      if (rows[i].plain) [[likely]] {
        sum = inward(plain_link(i), kept[i], sum);
      } else {
        sum = inward(link(i), kept[i], sum);
        if (const int parent = rows[i].parent; parent != i - 1) {
          fork_sums[1 + parent] = fork_sums[1 + parent] + sum;
          sum = none;
        }
      }
    }
    if (branched()) sum = sum + fork_sums[1];
    inward(first_link(), first.kept, sum);
  }

  /// Carries a wrench on a link to each of its ancestors in turn, and calls
  /// `visit(ancestor, wrench)` with it in that ancestor's frame.
  template <class Carried>
  LINKWORK_INLINE void carry_inward(const auto& from, const auto& wrench, const auto& posture,
                                    const auto& visit) const {
    Carried carried = from.pose(posture) * wrench;
    auto step = [&](const auto& ancestor) LINKWORK_LAMBDA {
      visit(ancestor, carried);
      carried = ancestor.pose(posture) * carried;
    };
    for (int i = parent(from.index); i != ground; i = parent(i)) {
      if (tables.links[i].plain) [[likely]] {
        step(plain_link(i));
      } else {
        step(link(i));
      }
    }
  }

 protected:
  /// Link 0 rests in the ground's frame.
  LINKWORK_INLINE auto first_link() const {
    return Link{0, tables.links[0].slides, no_pose, masses[0].regrouped};
  }

  LINKWORK_INLINE auto plain_link(auto i) const {
    const auto& rest = tables.links[i].rest;
    return Link{i, std::false_type{},
                LinkPose{Vec3{rest.p.x, rest.p.y, Zero{}}, no_angle, rest.twist, rest.turn},
                revolute_inertia(masses[i].regrouped)};
  }

  LINKWORK_INLINE auto first_plain_link() const {
    return Link{Int<0>{}, std::false_type{}, no_pose, revolute_inertia(masses[0].regrouped)};
  }

  /// Tells the optimiser what has been checked.
  LINKWORK_INLINE static int bounded(int count, [[maybe_unused]] int least = 0,
                                     [[maybe_unused]] int most = max_joints) {
#if defined(__GNUC__)
    if (count < least || count > most) __builtin_unreachable();
#endif
    return count;
  }
};

LINKWORK_END_SPARSE_READS

}  // namespace linkwork::detail
