// Solves M x = b in O(n) by Featherstone's articulated-body algorithm, in each link's own frame.
// The robot is taken at rest and weightless, since Newton-Euler has already dealt with the rest.
#pragma once

#include <linkwork/math/detail/ldl.hpp>
#include <linkwork/math/detail/spatial/articulated.hpp>
#include <linkwork/model/detail/walk/root.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The acceleration in G of a floating root that carries `carried`. It replaces the wrench on the
/// root, which is the first six numbers of b.
template <class S>
LINKWORK_INLINE TwistOf<Real<S>> accelerate_root(const FloatingRoot<S>& root, const auto& tree,
                                                 const Articulated<Real<S>>& carried, S* b) {
  using T = Real<S>;
  const auto& own = tree.masses[ground];
  Articulated<T> body = carried + Articulated<T>::rigid(own.regrouped);
  Array<S, 36> entries;
  const MatrixRef<S, UnitStep> inertia{entries.data(), {}, 6};
  for_each_root_twist([&](int k, const auto& twist)
                          LINKWORK_LAMBDA { inertia.set(k, body.wrench_for(twist)); });
  const T linear = body.linear.full().trace(), angular = body.angular.full().trace() + own.scale;
  const Array<T, 6> scale{{linear, linear, linear, angular, angular, angular}};
  ldl_factor<decltype(own.scale)>(Int<6>{}, inertia, scale.data());

  auto [force, moment] = read_twist(b);
  auto [f, n] = root.to_G(WrenchOf<T>{force, moment}) - body.bias;
  Array<S, 6> x;
  write_six(f, n, x.data());
  ldl_solve(Int<6>{}, inertia, x.data());
  auto [a, dw] = root.to_A(read_twist(x.data()));
  write_six(a, dw, b);
  return read_twist(x.data());
}

/// Replaces `all` of b by x, or by some NaN if M is singular. The joints must not be coupled.
template <class Root, class S, class Tree>
LINKWORK_INLINE void articulated_solve([[maybe_unused]] const Root& root, const Tree& tree,
                                       const Posture<S, Tree>& posture, S* all) {
  using T = typename Tree::template Number<S>;
  S* const b = all + Root::dof;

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
  [[maybe_unused]] auto carried =
      sweep_inward<Articulated<T>>(tree, Articulated<T>::rigid(no_mass), inward);

  // Base to tip: each joint's acceleration follows from its parent link's.
  auto outward = [&](const auto& link, const auto& parent) LINKWORK_LAMBDA {
    const Yield& yield = yields[row_of(link.index)];
    auto inherited = link.pose(posture).to_child(parent);
    const T x = yield.free - dot(inherited, yield.drag);
    write_joints(link.index, x, [&](int i, const auto& x_i) LINKWORK_LAMBDA { b[i] = as<S>(x_i); });
    return inherited + link.motion(x);
  };
  if constexpr (Root::floats) {
    auto at_G = at_root<Articulated<Real<S>>>(tree, carried);
    sweep_outward<TwistOf<T>>(tree, accelerate_root(root, tree, at_G, all), outward);
  } else {
    sweep_outward<TwistOf<T>>(tree, no_twist, outward);
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
