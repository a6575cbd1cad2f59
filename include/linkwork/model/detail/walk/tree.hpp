// The one place that chooses how a kernel walks a model.
#pragma once

#include <linkwork/model/detail/walk/known_links.hpp>
#include <linkwork/model/detail/walk/limb_rows.hpp>
#include <linkwork/model/detail/walk/looped_tree.hpp>
#include <linkwork/model/detail/walk/short_chain.hpp>
#include <linkwork/model/detail/walk/unrolled_tree.hpp>
#include <linkwork/model/floating.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class M>
inline constexpr bool has_payload = false;
template <class M>
inline constexpr bool has_payload<Laden<M>> = true;

template <class M>
using ViewOf = TreeView<std::remove_cvref_t<decltype(Access::tables(std::declval<M>()))>,
                        M::dof_at_compile_time>;

/// A model as the walker `Tree`.
template <class Tree, class M>
LINKWORK_INLINE Tree walk_as(const M& model) {
  return Tree{ViewOf<M>{Access::tables(model), Access::masses(model), Access::mass_blocks(model)}};
}

/// The plain loop, which serves every model and scalar.
template <AnyModel M>
LINKWORK_INLINE auto looped_tree_of(const M& model) {
  return walk_as<LoopedTree<SingleLinks<ViewOf<M>>>>(model);
}

/// The walker that a model's type gives it: the plain loop, or for a Static the unrolled one.
template <AnyModel M>
LINKWORK_INLINE auto tree_of(const M& model) {
  return looped_tree_of(model);
}

template <const auto& Source>
LINKWORK_INLINE auto tree_of(const Static<Source>& model) {
  return walk_as<UnrolledTree<StaticLinks<Source, false>>>(model);
}

template <const auto& Source>
LINKWORK_INLINE auto tree_of(const Laden<Static<Source>>& model) {
  return walk_as<UnrolledTree<StaticLinks<Source, true>>>(model);
}

template <AnyModel M>
LINKWORK_INLINE auto looped_tree_of(const Floating<M>& robot) {
  return looped_tree_of(robot.model());
}

template <AnyModel M>
LINKWORK_INLINE auto tree_of(const Floating<M>& robot) {
  return tree_of(robot.model());
}

/// The same tree for a sweep whose step takes one link at a time.
template <class Tree>
LINKWORK_INLINE decltype(auto) one_lane(const Tree& tree) {
  if constexpr (Tree::lanes == 1) {
    return tree;
  } else {
    return LoopedTree<SingleLinks<typename Tree::Single>>{{tree}};
  }
}

/// The faster walkers that a kernel can ask for. Each one compiles the kernel again.
enum Walkers : unsigned {
  arms = 1,   ///< Unrolled, for plain arms of 6 and 7 joints. It pays in short or nested loops.
  hands = 2,  ///< The same for a plain arm of 6 joints that carries up to 4 more.
  short_chain = 4,  ///< For plain chains of up to 8 joints, in Newton-Euler.
  limbs = 8,        ///< For trees that have rows of limbs.
};

/// Out of line, so that each form of a kernel has its own registers and stack frame. The tree is
/// made here: copying one through memory stalls the processor until the previous call has ended.
template <class Tree>
[[gnu::noinline]] void run_apart(const auto& model, const auto& kernel) {
  kernel(walk_as<Tree>(model));
}

/// Calls `kernel(tree)` with the fastest of the `Wanted` walkers that suits the model, or else with
/// tree_of(model). They serve only where the caller's scalar S is double.
template <class S, unsigned Wanted, AnyModel M>
LINKWORK_INLINE void with_tree(const M& model, const auto& kernel) {
  using View = ViewOf<M>;
  using Own = decltype(tree_of(model));
  using InLimbs = LoopedTree<LimbRows<View, has_payload<M>>>;
  constexpr unsigned wanted = std::same_as<S, double> ? Wanted : 0;
  constexpr bool wants_limbs = (wanted & limbs) != 0 && limb_lanes > 1;

  if constexpr (wanted == 0) {
    kernel(tree_of(model));
  } else if constexpr (!Own::reads_tables) {
    // A Static gives up its zeros for packs, which pays only where they are wide and nearly full.
    constexpr int n = Own::joints(), rows = Own::limb_rows(Int<limb_lanes>{});
    if constexpr (wants_limbs && rows > 0 && n >= 3 * rows) {
      kernel(walk_as<InLimbs>(model));
    } else if constexpr ((wanted & short_chain) != 0 && Own::known_revolute_chain && n >= 7 &&
                         n <= short_chain_joints && width<double> >= 4) {
      kernel(walk_as<ShortChain<Own>>(model));
    } else {
      kernel(tree_of(model));
    }
  } else {
    const auto& tables = Access::tables(model);
    if constexpr ((wanted & short_chain) != 0) {
      if (tables.plain_chain && tables.joints <= short_chain_joints) [[likely]] {
        auto chain = walk_as<ShortChain<LoopedTree<ChainLinks<View>>>>(model);
        chain.prefetch();
        return kernel(chain);
      }
    }
    auto ran_as_arm = [&](auto n) LINKWORK_LAMBDA {
      if constexpr ((wanted & arms) != 0 && n() <= View::max_dof &&
                    sizes_may_agree(n(), View::known_dof)) {
        if (!tables.plain_chain || tables.joints != n()) return false;
        run_apart<UnrolledTree<BareArm<View, n()>>>(model, kernel);
        return true;
      }
      return false;
    };
    if (ran_as_arm(Int<6>{}) || ran_as_arm(Int<7>{})) return;
    if constexpr ((wanted & hands) != 0 && View::max_dof > arm_joints) {
      if (tables.arm_with_hand) return run_apart<UnrolledTree<ArmWithHand<View>>>(model, kernel);
    }
    if constexpr (wants_limbs) {
      if (tables.limbs(Int<limb_lanes>{}).rows.size() > 0) return run_apart<InLimbs>(model, kernel);
    }
    run_apart<Own>(model, kernel);
  }
}

/// Robots that float have limbs, and are seldom a bare arm.
template <class S, unsigned Wanted, AnyModel M>
LINKWORK_INLINE void with_tree(const Floating<M>& robot, const auto& kernel) {
  with_tree<S, Wanted & limbs>(robot.model(), kernel);
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
