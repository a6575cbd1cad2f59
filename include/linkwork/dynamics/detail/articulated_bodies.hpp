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
  using T = typename Tree::template Number<S>;

  // Each joint accelerates by `free` less the dot product of `drag` and what it inherits.
  struct Yield {
    T free;
    WrenchOf<T> drag;
  };
  Array<Yield, Tree::max_rows> yields;

  // Tip to base: a subtree whose joints are free to move resists less than a rigid one.
  auto inward = [&](const auto& link, const Articulated<T>& beyond) LINKWORK_LAMBDA {
    auto given = [&](int i) LINKWORK_LAMBDA {
      return Vec3{as<Real<S>>(b[i]), tree.tables.rotors[i], tree.masses[i].scale};
    };
    auto [torque, rotor, scale] = read_joints<Vec3<T>>(link.index, given, unit_y);
    Articulated<T> body = beyond + Articulated<T>::rigid(link.inertia);
    WrenchOf<T> U = body.wrench_for(link.template unit_motion<T>());
    const T size = choose(link.slides, body.linear.full().trace(), body.angular.full().trace());
    const T inverse = invert_pivot<typename Tree::P>(link.effort(U) + rotor, size + scale);
    Yield yield{(torque - link.effort(body.bias)) * inverse, inverse * U};
    yields[row_of(link.index)] = yield;
    return body.released(U, yield.drag, yield.free).moved_by(link.pose(posture));
  };
  sweep_inward<Articulated<T>>(tree, Articulated<T>::rigid(no_mass), inward);

  // Base to tip: each joint's acceleration follows from its parent link's.
  auto outward = [&](const auto& link, const auto& parent) LINKWORK_LAMBDA {
    const Yield& yield = yields[row_of(link.index)];
    auto inherited = link.pose(posture).to_child(parent);
    const T x = yield.free - dot(inherited, yield.drag);
    write_joints(link.index, x, [&](int i, const auto& x_i) LINKWORK_LAMBDA { b[i] = as<S>(x_i); });
    return inherited + link.motion(x);
  };
  sweep_outward<TwistOf<T>>(tree, Twist{zero3, zero3}, outward);
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
