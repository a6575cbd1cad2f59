// Chooses how a kernel walks each kind of model.
#pragma once

#include <linkwork/model/detail/walk/known_links.hpp>
#include <linkwork/model/detail/walk/short_chain.hpp>
#include <linkwork/model/detail/walk/unrolled_tree.hpp>
#include <linkwork/model/payload.hpp>

namespace linkwork::detail {

/// For algorithms that gain nothing from unrolling.
template <AnyModel M>
LINKWORK_INLINE auto looped_tree_of(const M& model) {
  using Tables = std::remove_cvref_t<decltype(Access::tables(model))>;
  return LoopedTree<Tables, M::dof_at_compile_time>{Access::tables(model), Access::masses(model),
                                                    Access::mass_blocks(model)};
}

template <AnyModel M>
LINKWORK_INLINE auto tree_of(const M& model) {
  return looped_tree_of(model);
}

template <const auto& Source>
LINKWORK_INLINE auto tree_of(const Static<Source>& model) {
  return UnrolledTree<StaticLinks<Source, false>>{{looped_tree_of(model)}};
}

template <const auto& Source>
LINKWORK_INLINE auto tree_of(const Laden<Static<Source>>& model) {
  return UnrolledTree<StaticLinks<Source, true>>{{looped_tree_of(model)}};
}

/// Out of line, so that each form of a kernel has its own registers and stack frame. The tree is
/// made here: copying one through memory stalls the processor until the previous call has ended.
template <class Tree>
[[gnu::noinline]] void run_apart(const auto& model, const auto& kernel) {
  kernel(Tree{looped_tree_of(model)});
}

template <int Count>
LINKWORK_INLINE bool run_as_arm(const auto& model, const auto& kernel) {
  using Tree = decltype(looped_tree_of(model));
  if constexpr (Count <= Tree::max_dof && sizes_may_agree(Count, Tree::known_dof)) {
    if (!ArmLinks<Tree, Count>::matches(looped_tree_of(model))) return false;
    run_apart<UnrolledTree<ArmLinks<Tree, Count>>>(model, kernel);
    return true;
  }
  return false;
}

/// Whether a call looks at the robot to choose its tree.
template <class S, class M>
inline constexpr bool has_run_time_forms =
    std::same_as<S, double> && decltype(tree_of(std::declval<M>()))::reads_tables;

/// Calls `kernel(tree)` for vectors of scalar S. A run-time model of the commonest kind of robot,
/// a plain arm of 6 or 7 joints, gets an unrolled tree. That compiles the kernel three times, so it
/// is only for short kernels and for those with nested loops, where it saves a third of the time.
template <class S, AnyModel M>
LINKWORK_INLINE void with_fastest_tree(const M& model, const auto& kernel) {
  auto tree = tree_of(model);
  if constexpr (has_run_time_forms<S, M>) {
    if (run_as_arm<6>(model, kernel) || run_as_arm<7>(model, kernel)) return;
    run_apart<decltype(tree)>(model, kernel);
  } else {
    kernel(tree);
  }
}

/// Likewise for a long kernel, which a plain chain of up to 8 joints runs in compact loops.
template <class S, AnyModel M>
LINKWORK_INLINE void with_compact_tree(const M& model, const auto& kernel) {
  auto tree = tree_of(model);
  if constexpr (has_run_time_forms<S, M>) {
    if (!ShortChain<decltype(tree)>::matches(tree)) [[unlikely]]
      return run_apart<decltype(tree)>(model, kernel);
    ShortChain<decltype(tree)> chain{tree};
    chain.prefetch();
    kernel(chain);
  } else {
    kernel(tree);
  }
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

/// A sweep with no way out: `step(link, sum of its children's results)` returns the link's result.
template <class Sum>
LINKWORK_INLINE void sweep_inward(const auto& tree, const auto& none, const auto& step) {
  tree.template sweep<Nothing, Sum>(
      Nothing{},
      [](const auto&, Nothing) LINKWORK_LAMBDA {
        return Passed{Nothing{}, Nothing{}};
      },
      none,
      [&](const auto& link, Nothing, const auto& sum) LINKWORK_LAMBDA { return step(link, sum); });
}

}  // namespace linkwork::detail
