// The kernel of christoffel_symbols.
#pragma once

#include <linkwork/dynamics/detail/placed_links.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The integral of s_c x s_a over a body, where s(r) = v + w x r is a particle's velocity.
LINKWORK_INLINE auto crossed_velocities(const auto& body, const auto& c, const auto& a) {
  return body.K.full() * cross(c.w, a.w) + cross(cross(c.w, body.h), a.v) +
         cross(c.v, body.m * a.v + cross(a.w, body.h));
}

/// Symbol (a, b, c) is the integral of dr/dq_a . d2r/dq_b dq_c. With joint b at or before joint c
/// the second factor is S_b.w x s_c, so the symbol is S_b.w . (integral of s_c x s_a), over the
/// mass beyond both a and c. Each pair of joints thus takes one integral, and each symbol one dot.
template <class M, class S>
void christoffel_symbols_kernel(const M& model, const S* q, MatrixRef<S, UnitStep> symbols) {
  using T = Real<S>;
  auto tree = tree_of(model);
  GroundPoses<T, decltype(tree)> X_GL(FixedRoot{}, tree, q);
  Lanes<TwistOf, T, decltype(tree)::max_joints> motions;
  Lanes<MomentsOf, T, decltype(tree)::max_joints> subtrees;
  blocks_inward<T>(tree, [&](Block<T> b) LINKWORK_LAMBDA {
    PlacedLinks links(tree, X_GL, b);
    motions[b] = links.motion();
    sum_inward(tree, subtrees, b, links.inertia());
  });

  const Eigen::Index n = tree.dof();
  auto set = [&](int a, int b, int c, const T& symbol) LINKWORK_LAMBDA {
    if (!tree.coupled()) [[likely]] {
      symbols(a, b + n * c) = symbols(a, c + n * b) = as<S>(symbol);
      return;
    }
    for (const auto& i : tree.terms(a)) {
      for (const auto& j : tree.terms(b)) {
        for (const auto& k : tree.terms(c)) {
          const S share = as<S>(i.ratio * j.ratio * k.ratio * symbol);
          symbols(i.coordinate, j.coordinate + n * k.coordinate) += share;
          if (b != c) symbols(i.coordinate, k.coordinate + n * j.coordinate) += share;
        }
      }
    }
  };

  std::fill_n(symbols.data, n * n * n, as<S>(0.0));
  for (int c = 0; c < tree.joints(); ++c) {
    for (int a = tree.parent(c); a != ground; a = tree.parent(a)) {
      Vec3<T> integral = crossed_velocities(subtrees[c], motions[c], motions[a]);
      for (int b = c; b != ground; b = tree.parent(b)) {
        const T symbol = dot(motions[b].w, integral);
        set(a, b, c, symbol);
        if (b <= a) set(c, b, a, -symbol);
      }
    }
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
