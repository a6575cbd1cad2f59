// Solves M x = b in O(n) by Featherstone's articulated-body algorithm, in each link's own frame.
// The robot is taken at rest and weightless, since Newton-Euler has already dealt with the rest.
#pragma once

#include <linkwork/math/detail/ldl.hpp>
#include <linkwork/math/detail/spatial/articulated.hpp>
#include <linkwork/model/detail/walk/joint_space.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Replaces b by x, or by some NaN if M is singular. The joints must not be coupled.
template <class S, class Tree>
LINKWORK_INLINE void articulated_solve(const Tree& tree, const Posture<S, Tree>& posture, S* b) {
  using T = Real<S>;

  // Joint i accelerates by `free` less the dot product of `drag` and what it inherits.
  struct Yield {
    T free;
    Wrench<Vec3<T>> drag;
  };
  Array<Yield, Tree::max_joints> yields;

  // Tip to base: a subtree whose joints are free to move resists less than a rigid one.
  auto inward = [&](const auto& link, const Articulated<T>& beyond) LINKWORK_LAMBDA {
    const int i = link.index;
    Articulated<T> body = beyond + Articulated<T>::rigid(link.inertia);
    Wrench<Vec3<T>> U = body.wrench_for(link.template unit_motion<T>());
    const T pivot = link.effort(U) + tree.tables.rotors[i];
    const T size = choose(link.slides, body.linear.full().trace(), body.angular.full().trace());
    const T inverse = invert_pivot<typename Tree::P>(pivot, size + tree.masses[i].scale);
    yields[i] = {(as<T>(b[i]) - link.effort(body.bias)) * inverse, inverse * U};
    return body.released(U, yields[i].drag, yields[i].free).moved_by(link.pose(posture));
  };
  sweep_inward<Articulated<T>>(tree, Articulated<T>::rigid(no_mass), inward);

  // Base to tip: each joint's acceleration follows from its parent link's.
  auto outward = [&](const auto& link, const auto& parent) LINKWORK_LAMBDA {
    auto inherited = link.pose(posture).to_child(parent);
    const T x = yields[link.index].free - dot(inherited, yields[link.index].drag);
    b[link.index] = as<S>(x);
    return inherited + link.motion(x);
  };
  sweep_outward<Twist<Vec3<T>>>(tree, Twist{zero3, zero3}, outward);
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
