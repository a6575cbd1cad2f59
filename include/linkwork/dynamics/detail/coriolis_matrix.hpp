// The kernel of coriolis_matrix, from the terms of moving_links.hpp.
#pragma once

#include <linkwork/dynamics/detail/fill_matrix.hpp>
#include <linkwork/dynamics/detail/moving_links.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class Tree, class Scalar, class Step>
LINKWORK_INLINE void write_coriolis_matrix(const Tree& tree, const Scalar* q, const Scalar* v,
                                           const MatrixRef<Scalar, Step>& C) {
  using T = typename Tree::template Number<Scalar>;
  constexpr int size = Tree::max_rows;
  GroundPoses<T, Tree> X_GL(tree, q);
  JointValues rate(tree, v);

  // Base to tip: each link's velocity V, and the field d(s_j)/dt.
  Lanes<TwistOf, T, size> S, V;
  Lanes<Field, T, size> fields;
  blocks_outward<T>(tree, [&](Block<T> b) LINKWORK_LAMBDA {
    S[b] = PlacedLinks(tree, X_GL, b).motion();
    sum_outward(tree, V, b, rate[b] * S[b]);
    fields[b] = {cross(V[b], S[b]), S[b].w};
  });

  // Tip to base: the integrals over each subtree.
  Lanes<Moving, T, size> subtrees;
  Lanes<WrenchOf, T, size> wrenches;
  Lanes<Response, T, size> responses;
  blocks_inward<T>(tree, [&](Block<T> b) LINKWORK_LAMBDA {
    auto links = Moving<Pack<T>>::at(PlacedLinks(tree, X_GL, b).inertia(), V[b]);
    auto subtree = sum_inward(tree, subtrees, b, links);
    wrenches[b] = subtree.wrench_for(fields[b]);
    responses[b] = subtree.response_at(S[b]);
  });
  fill_matrix(tree, Products{S, wrenches}, Products{responses, fields}, C);
}

template <class M, class S, class Step>
void coriolis_matrix_kernel(const M& model, const S* q, const S* v, MatrixRef<S, Step> C) {
  with_tree<S, arms | limbs>(
      model, [&](auto tree) LINKWORK_LAMBDA { write_coriolis_matrix(tree, q, v, C); });
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
