// Newton-Euler for a few revolute joints in a row. The steps are those of newton_euler.hpp, but the
// middle one, which needs nothing from other links, takes a SIMD pack of links at a time.
#pragma once

#include <linkwork/dynamics/detail/newton_euler.hpp>
#include <linkwork/math/detail/simd/side_by_side.hpp>
#include <linkwork/model/detail/walk/block_inertia.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class X>
using MotionOf = Motion<Vec3<X>, Vec3<X>, Vec3<X>>;

/// As link_torques with no loads.
template <class T, class Tree>
LINKWORK_INLINE void short_chain_torques(const Tree& tree, const Posture<T, Tree>& posture,
                                         const auto& v, const auto& a, T* out) {
  // Base to tip: each link's motion. Lanes beyond the last link stay at rest.
  SideBySide<MotionOf, T, Tree::max_joints> motions;
  motions.set(Block<T>{Block<T>::count(tree.joints()) - 1}, {zero3, zero3, zero3});
  auto outward = [&](const auto& link, const auto& parent) LINKWORK_LAMBDA {
    const int i = link.index;
    auto motion = link_motion(link.pose(posture), parent, link.motion(v[i]), link.motion(a[i]));
    motions.set(i, motion);
    return motion;
  };
  sweep_outward<MotionOf<T>>(tree, Motion{zero3, zero3, -tree.gravity()}, outward);

  // The wrench that each link takes to move so.
  motions.spill();
  SideBySide<WrenchOf, T, Tree::max_joints> needs;
  blocks_outward<T>(tree, [&](Block<T> b) LINKWORK_LAMBDA {
    needs.set(b, net_wrench(revolute_inertia(block_inertia(tree, b)), motions[b]));
  });

  // Tip to base: each joint carries its link and everything beyond it.
  needs.spill();
  JointEfforts tau(tree, out);
  auto inward = [&](const auto& link, const auto& beyond) LINKWORK_LAMBDA {
    auto carried = needs[link.index] + beyond;
    tau.set(link.index, link.effort(carried));
    return link.pose(posture) * carried;
  };
  sweep_inward<WrenchOf<T>>(tree, no_wrench, inward);
  tau.finish();
}

/// Whether that is the faster way. A Static robot gives up the zeros in its inertias for it, which
/// pays only where the packs are wide and nearly full.
template <class S, class Tree>
inline constexpr bool is_short_chain =
    std::same_as<S, double> && Tree::known_revolute_chain &&
    Tree::max_joints <= short_chain_joints &&
    (Tree::reads_tables || (Tree::max_joints >= 7 && width<double> >= 4));

/// The torques under gravity with no loads, rotors left out, by the faster way.
template <class S, class Tree>
LINKWORK_INLINE void unloaded_torques(const Tree& tree, const Posture<S, Tree>& posture,
                                      const auto& v, const auto& a, S* out) {
  if constexpr (is_short_chain<S, Tree>) {
    short_chain_torques(tree, posture, v, a, out);
  } else {
    link_torques(tree, posture, v, a, tree.gravity(), out);
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
