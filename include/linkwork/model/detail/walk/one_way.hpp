// Sweeps that run in one direction only.
#pragma once

#include <linkwork/model/detail/walk/link.hpp>

namespace linkwork::detail {

inline constexpr auto do_nothing = [](const auto&... /*all*/) LINKWORK_LAMBDA { return Nothing{}; };

/// A sweep with no way back: `step(link, parent's state)` returns the link's state.
template <class State>
LINKWORK_INLINE void sweep_outward(const auto& tree, const auto& root, const auto& step) {
  tree.template sweep<State, Nothing>(root, step, do_nothing, Nothing{}, do_nothing);
}

/// A sweep with no way out: `step(link, sum of its children's results)` returns the link's result.
template <class Sum>
LINKWORK_INLINE auto sweep_inward(const auto& tree, const auto& none, const auto& step) {
  return tree.template sweep<Nothing, Sum>(Nothing{}, do_nothing, do_nothing, none,
                                           [&](const auto& link, Nothing, const auto& sum)
                                               LINKWORK_LAMBDA { return step(link, sum); });
}

}  // namespace linkwork::detail
