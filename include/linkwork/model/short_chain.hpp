// Walks a run-time robot that has been found to be a few uncoupled revolute joints in a row.
#pragma once

#include <algorithm>
#include <linkwork/math/zip.hpp>
#include <linkwork/model/link.hpp>

namespace linkwork::detail {

/// As many links as share one MassBlock.
inline constexpr int short_chain_joints = MassBlock<double>::size;

/// `Looped` is the robot's LoopedTree. These loops have no branches and need little stack.
template <class Looped>
struct ShortChain : Looped {
  static constexpr int max_joints = std::min(Looped::max_joints, short_chain_joints);
  static constexpr int max_dof = max_joints;
  static constexpr bool known_revolute_chain = true;

  LINKWORK_INLINE bool matches() const {
    return this->tables.plain_chain && this->joints() <= max_joints;
  }

  LINKWORK_INLINE static constexpr bool coupled() { return false; }
  LINKWORK_INLINE static constexpr bool branched() { return false; }
  LINKWORK_INLINE static constexpr bool has_slides() { return false; }

  /// Asks for the geometry and the inertias at once. After a pause the caches are cold, and a loop
  /// would wait for them line by line.
  LINKWORK_INLINE void prefetch() const {
    const int n = this->joints();
    LINKWORK_KEEP_LOOP
    for (int i = 1; i < n; ++i) LINKWORK_PREFETCH(&this->tables.links[i]);
    const Moments<typename Looped::P> parameters{};
    zip(this->mass_blocks->moments, parameters,
        [](const auto& row, auto /*unused*/) LINKWORK_LAMBDA { LINKWORK_PREFETCH(&row); });
  }

  /// As LoopedTree::sweep.
  template <class State, class Sum>
  LINKWORK_INLINE void sweep(const auto& root, const auto& outward, const auto& none,
                             const auto& inward) const {
    const int n = this->joints();
    auto first = outward(this->first_plain_link(), root);
    State state = first.state;
    Array<decltype(outward(this->plain_link(1), state).kept), max_joints> kept;
    LINKWORK_KEEP_LOOP
    for (int i = 1; i < n; ++i) {
      auto passed = outward(this->plain_link(i), state);
      state = passed.state;
      kept[i] = passed.kept;
    }

    Sum sum = none;
    LINKWORK_KEEP_LOOP
    for (int i = n - 1; i > 0; --i) sum = inward(this->plain_link(i), kept[i], sum);
    inward(this->first_plain_link(), first.kept, sum);
  }
};

}  // namespace linkwork::detail
