// Chooses how a kernel walks each kind of model.
#pragma once

#include <linkwork/model/payload.hpp>
#include <linkwork/model/unrolled_tree.hpp>

namespace linkwork::detail {

/// For algorithms that gain nothing from unrolling.
template <AnyModel M>
LINKWORK_INLINE auto looped_tree_of(const M& model) {
  using Tables = std::remove_cvref_t<decltype(Access::tables(model))>;
  return LoopedTree<Tables, M::dof_at_compile_time>{Access::tables(model), Access::masses(model)};
}

template <AnyModel M>
LINKWORK_INLINE auto tree_of(const M& model) {
  return looped_tree_of(model);
}

template <const auto& Source>
LINKWORK_INLINE auto tree_of(const Static<Source>& model) {
  return UnrolledTree<Source, false>{looped_tree_of(model)};
}

template <const auto& Source>
LINKWORK_INLINE auto tree_of(const Laden<Static<Source>>& model) {
  return UnrolledTree<Source, true>{{Access::tables(Source), Access::masses(model)}};
}

/// A sweep with no way back: `step(link, parent's state)` returns the link's state.
template <class State>
LINKWORK_INLINE void sweep_outward(const auto& tree, const auto& root, const auto& step) {
  tree.template sweep<State, Nothing>(
      root,
      [&](const auto& link, const auto& parent) LINKWORK_LAMBDA {
        return Passed{step(link, parent), Nothing{}};
      },
      Nothing{}, [](const auto&, Nothing, Nothing) LINKWORK_LAMBDA { return Nothing{}; });
}

}  // namespace linkwork::detail
