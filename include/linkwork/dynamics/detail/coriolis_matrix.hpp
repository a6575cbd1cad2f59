// The kernel of coriolis_matrix, from the terms of moving_links.hpp.
#pragma once

#include <linkwork/dynamics/detail/border.hpp>
#include <linkwork/dynamics/detail/fill_matrix.hpp>
#include <linkwork/dynamics/detail/moving_links.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class Root, class Tree, class Scalar, class Step>
LINKWORK_INLINE void write_coriolis_matrix(const Root& root, const Tree& tree, const Scalar* q,
                                           const Scalar* v, const MatrixRef<Scalar, Step>& C) {
  using T = typename Tree::template Number<Scalar>;
  constexpr int size = Tree::max_rows;
  GroundPoses<T, Tree> X_AL(root, tree, q);
  JointValues rate(tree, v + Root::dof);
  auto V_root = root.turning_A(v);

  // Base to tip: each link's velocity V, and the field d(s_j)/dt.
  Lanes<TwistOf, T, size> S, V;
  Lanes<Field, T, size> fields;
  blocks_outward<T>(tree, [&](Block<T> b) LINKWORK_LAMBDA {
    S[b] = PlacedLinks(tree, X_AL, b).motion();
    sum_outward(tree, V, b, rate[b] * S[b]);
    fields[b] = {cross(V[b] + V_root, S[b]), S[b].w};
  });

  // Tip to base: the integrals over each subtree.
  Lanes<Moving, T, size> subtrees;
  Lanes<WrenchOf, T, size> wrenches;
  Lanes<Response, T, size> responses;
  blocks_inward<T>(tree, [&](Block<T> b) LINKWORK_LAMBDA {
    auto links = Moving<Pack<T>>::at(PlacedLinks(tree, X_AL, b).inertia(), V[b] + V_root);
    auto subtree = sum_inward(tree, subtrees, b, links);
    wrenches[b] = subtree.wrench_for(fields[b]);
    responses[b] = subtree.response_at(S[b]);
  });
  fill_matrix(tree, Products{S, wrenches}, Products{responses, fields},
              C.from(Root::dof, Root::dof));

  // A floating root's turn about e moves a particle at e x r, whose rate is e x r'.
  if constexpr (Root::floats) {
    using X = Real<Scalar>;
    auto whole =
        with_children<X>(tree, Moving<X>::at(root_inertia<X>(root, tree), V_root), subtrees);
    fill_border(
        tree, C, [&](Block<T> b) LINKWORK_LAMBDA { return wrenches[b]; },
        [&](Block<T> b) LINKWORK_LAMBDA {
          return Wrench{zero3, responses[b].to_w};
        },
        [&](const auto& twist) LINKWORK_LAMBDA { return whole.flow.turned(twist.w); });
  }
}

template <class M, class S, class Step>
void coriolis_matrix_kernel(const M& model, const S* q, const S* v, MatrixRef<S, Step> C) {
  with_tree<S, arms | limbs>(model, [&](auto tree) LINKWORK_LAMBDA {
    write_coriolis_matrix(root_of(model, q), tree, q, v, C);
  });
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
