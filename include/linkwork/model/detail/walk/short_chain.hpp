// Walks a few revolute joints in a row. The step that needs nothing from other links takes a SIMD
// pack of links at a time.
#pragma once

#include <linkwork/math/detail/simd/side_by_side.hpp>
#include <linkwork/model/detail/walk/block_inertia.hpp>
#include <linkwork/model/detail/walk/one_way.hpp>
#include <linkwork/model/detail/walk/tree_view.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// As many links as share one MassBlock.
inline constexpr int short_chain_joints = MassBlock<double>::size;

/// `Walker` runs the two ways of the sweep.
template <class Walker>
struct ShortChain : Walker {
  /// As LoopedTree::sweep, where `keep` needs only a link's inertia and returns a Sum.
  template <class State, class Sum>
  LINKWORK_INLINE auto sweep(const auto& root, const auto& outward, const auto& keep,
                             const auto& none, const auto& inward) const {
    const Walker& walker = *this;
    SideBySide<State, double, Walker::max_joints> states(this->joints());
    sweep_outward<State>(walker, root, [&](const auto& link, const auto& parent) LINKWORK_LAMBDA {
      auto state = outward(link, parent);
      states.set(link.index, state);
      return state;
    });

    states.spill();
    SideBySide<Sum, double, Walker::max_joints> kept;
    blocks_outward<double>(walker, [&](Block<double> b) LINKWORK_LAMBDA {
      Link links{b, std::false_type{}, Nothing{}, revolute_inertia(block_inertia(walker, b))};
      kept.set(b, keep(links, states[b]));
    });

    kept.spill();
    return sweep_inward<Sum>(walker, none, [&](const auto& link, const auto& sum) LINKWORK_LAMBDA {
      return inward(link, kept[link.index], sum);
    });
  }
};

/// The rows of such a chain for a LoopedTree. Its loops then have no branches and need little
/// stack.
template <class View>
struct ChainLinks : ChainView<View, short_chain_joints> {
  static constexpr int max_forks = 1;

  /// Asks for the geometry and the inertias at once. After a pause the caches are cold, and a loop
  /// would wait for them line by line.
  LINKWORK_INLINE void prefetch() const {
    const auto& t = this->tables;
    const auto& [m, h, K] = this->mass_blocks->moments;
    ask_for(t.rest_x, t.rest_y, t.twist_cos, t.twist_sin, t.turn_cos, t.turn_sin);
    ask_for(h.x, h.y, K.diagonal.x, K.diagonal.y, K.off.x, K.off.y, K.off.z);
  }

  LINKWORK_INLINE int row_count() const { return this->joints(); }
  LINKWORK_INLINE static int index(int i) { return i; }
  LINKWORK_INLINE static constexpr bool is_plain(int /*i*/) { return true; }
  LINKWORK_INLINE static constexpr bool forks(int /*i*/) { return false; }
  LINKWORK_INLINE static constexpr int fork(int /*i*/) { return 0; }
  LINKWORK_INLINE static void visit_link(const auto&... /*all*/) {}
  LINKWORK_INLINE static void take_from_forks(const auto&... /*all*/) {}
  LINKWORK_INLINE static void give_to_forks(const auto&... /*all*/) {}
  LINKWORK_INLINE auto first_link() const { return this->first_plain_link(); }
  LINKWORK_INLINE auto any_link(int i) const { return plain_link(i); }

  /// From the rows that were asked for.
  LINKWORK_INLINE auto plain_link(int i) const {
    const auto& t = this->tables;
    LinkPose rest{Vec3{t.rest_x[i], t.rest_y[i], Zero{}}, no_angle,
                  Angle{t.twist_cos[i], t.twist_sin[i]}, Angle{t.turn_cos[i], t.turn_sin[i]}};
    return detail::plain_link(i, rest, this->masses[i].regrouped);
  }

 private:
  LINKWORK_INLINE static void ask_for(const auto&... rows) { (LINKWORK_PREFETCH(&rows), ...); }
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
