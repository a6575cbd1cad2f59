// C, the matrix of the velocity torques C v.
#pragma once

#include <linkwork/dynamics/detail/fill_matrix.hpp>
#include <linkwork/dynamics/detail/moving_links.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class Tree, class Scalar, class Step>
LINKWORK_INLINE void write_coriolis_matrix(const Tree& tree, const Scalar* q, const Scalar* v,
                                           const MatrixRef<Scalar, Step>& C) {
  using T = Real<Scalar>;
  constexpr int size = Tree::max_joints;
  GroundPoses<T, Tree> X_GL(tree, q);
  JointValues rate(tree, v);

  // Base to tip: each link's velocity V, and the field d(s_j)/dt.
  Lanes<TwistOf, T, size> S, V;
  Lanes<Field, T, size> fields;
  blocks_outward<T>(tree, [&](Block<T> b) LINKWORK_LAMBDA {
    S[b] = PlacedLinks(tree, X_GL, b).motion();
    V.sum_outward(tree, b, rate.pack(b.first(), tree.joints()) * S[b]);
    fields[b] = {cross(V[b], S[b]), S[b].w};
  });

  // Tip to base: the integrals over each subtree.
  Lanes<Moving, T, size> subtrees;
  Lanes<WrenchOf, T, size> wrenches;
  Lanes<Response, T, size> responses;
  blocks_inward<T>(tree, [&](Block<T> b) LINKWORK_LAMBDA {
    auto links = Moving<Pack<T>>::at(PlacedLinks(tree, X_GL, b).inertia(), V[b]);
    auto subtree = subtrees.sum_inward(tree, b, links);
    wrenches[b] = subtree.wrench_for(fields[b]);
    responses[b] = subtree.response_at(S[b]);
  });
  fill_matrix(tree, Products{S, wrenches}, Products{responses, fields}, C);
}

template <class M, class S, class Step>
void coriolis_matrix_at(const M& model, const S* q, const S* v, MatrixRef<S, Step> C) {
  with_fastest_tree<S>(model,
                       [&](auto tree) LINKWORK_LAMBDA { write_coriolis_matrix(tree, q, v, C); });
}

}  // namespace linkwork::detail::inline LINKWORK_ISA

namespace linkwork::inline LINKWORK_ISA {

/// Writes the Coriolis matrix C(q, v) to the caller's storage. It is the one that the Christoffel
/// symbols define, so dM/dt = C + C^T, in the units of M per second. O(n^2).
template <AnyModel M, VectorFor<M> Q, detail::VectorLike<M, Q> V,
          detail::JointMatrixStorage<M, Q> Out>
void coriolis_matrix(const M& model, const Q& q, const V& v, Out&& C) noexcept {
  if (detail::accepts(model, q, v) && detail::are_square(model, C)) {
    detail::coriolis_matrix_at(model, detail::in(model, q).data(), detail::in(model, v).data(),
                               detail::matrix_ref(C));
  } else {
    detail::fill_with_nan(C);
  }
}

/// Returns it.
template <AnyModel M, VectorFor<M> Q, detail::VectorLike<M, Q> V>
[[nodiscard]] JointMatrix<M, Q> coriolis_matrix(const M& model, const Q& q, const V& v) noexcept {
  auto C = detail::sized<JointMatrix<M, Q>>(model.dof(), model.dof());
  coriolis_matrix(model, q, v, C);
  return C;
}

}  // namespace linkwork::inline LINKWORK_ISA
