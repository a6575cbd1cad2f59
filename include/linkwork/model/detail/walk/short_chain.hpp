// Walks a run-time robot that has been found to be a few uncoupled revolute joints in a row.
#pragma once

#include <algorithm>
#include <linkwork/model/detail/walk/link.hpp>

namespace linkwork::detail {

/// As many links as share one MassBlock.
inline constexpr int short_chain_joints = MassBlock<double>::size;

/// `Looped` is the robot's LoopedTree. These loops have no branches and need little stack.
template <class Looped>
struct ShortChain : Looped {
  static constexpr int max_joints = std::min(Looped::max_joints, short_chain_joints);
  static constexpr int max_dof = max_joints;
  static constexpr bool known_revolute_chain = true;

  LINKWORK_INLINE static bool matches(const Looped& tree) {
    return tree.tables.plain_chain && tree.joints() <= max_joints;
  }

  LINKWORK_INLINE int joints() const { return Looped::bounded(Looped::joints(), 1, max_joints); }
  LINKWORK_INLINE int dof() const { return joints(); }
  LINKWORK_INLINE static constexpr bool coupled() { return false; }
  LINKWORK_INLINE static constexpr bool branched() { return false; }
  LINKWORK_INLINE static constexpr bool has_slides() { return false; }

  /// Asks for the geometry and the inertias at once. After a pause the caches are cold, and a loop
  /// would wait for them line by line.
  LINKWORK_INLINE void prefetch() const {
    const auto& t = this->tables;
    const auto& [m, h, K] = this->mass_blocks->moments;
    ask_for(t.rest_x, t.rest_y, t.twist_cos, t.twist_sin, t.turn_cos, t.turn_sin);
    ask_for(h.x, h.y, K.diagonal.x, K.diagonal.y, K.off.x, K.off.y, K.off.z);
  }

  /// As LoopedTree::sweep.
  template <class State, class Sum>
  LINKWORK_INLINE void sweep(const auto& root, const auto& outward, const auto& none,
                             const auto& inward) const {
    const int n = joints();
    auto first = outward(this->first_plain_link(), root);
    State state = first.state;
    Array<decltype(outward(later_link(1), state).kept), max_joints> kept;
    LINKWORK_KEEP_LOOP
    for (int i = 1; i < n; ++i) {
      auto passed = outward(later_link(i), state);
      state = passed.state;
      kept[i] = passed.kept;
    }

    Sum sum = none;
    LINKWORK_KEEP_LOOP
    for (int i = n - 1; i > 0; --i) sum = inward(later_link(i), kept[i], sum);
    inward(this->first_plain_link(), first.kept, sum);
  }

 private:
  LINKWORK_INLINE static void ask_for(const auto&... rows) { (LINKWORK_PREFETCH(&rows), ...); }

  /// As plain_link, from the rows that were asked for.
  LINKWORK_INLINE auto later_link(int i) const {
    const auto& t = this->tables;
    LinkPose rest{Vec3{t.rest_x[i], t.rest_y[i], Zero{}}, no_angle,
                  Angle{t.twist_cos[i], t.twist_sin[i]}, Angle{t.turn_cos[i], t.turn_sin[i]}};
    return Link{i, std::false_type{}, rest, revolute_inertia(this->masses[i].regrouped)};
  }
};

}  // namespace linkwork::detail
