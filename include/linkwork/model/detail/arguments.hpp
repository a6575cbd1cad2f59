// How the per-cycle calls check and read their arguments.
#pragma once

#include <linkwork/math/frame.hpp>
#include <linkwork/model/detail/access.hpp>

namespace linkwork::detail {

/// A model takes its own scalar, and any scalar that carries derivatives.
template <class S, class M>
concept ScalarFor = std::same_as<S, typename M::Scalar> || std::is_class_v<S>;

/// A VectorFor M with the same scalar as Q.
template <class V, class M, class Q>
concept VectorLike = Shaped<V, M::dof_at_compile_time, 1> && ScalarFor<typename V::Scalar, M> &&
                     std::same_as<typename V::Scalar, typename Q::Scalar>;

/// A matrix, block or Map that can hold a JointMatrix<M, Like>.
template <class Out, class M, class Like>
concept JointMatrixStorage =
    Storage<Out, typename Like::Scalar, M::dof_at_compile_time, M::dof_at_compile_time>;

template <class M>
LINKWORK_INLINE bool fits(const M& model, Frame frame) {
  return Access::tables(model).has(frame);
}

template <class M, Shaped<Dynamic, Dynamic> V>
LINKWORK_INLINE bool fits(const M& model, const V& vector) {
  return has_size(vector, model.dof());
}

/// Whether a call may go ahead: every vector has the model's size and every frame is one of its.
template <class M>
LINKWORK_INLINE bool accepts(const M& model, const auto&... arguments) {
  return Access::valid(model) && (fits(model, arguments) && ...);
}

/// Whether each of the caller's matrices is n x n.
template <class M>
LINKWORK_INLINE bool are_square(const M& model, const auto&... matrices) {
  return (has_size(matrices, model.dof(), model.dof()) && ...);
}

/// `in(model, q).data()` points to q's numbers until the end of the full expression.
template <class M, class V>
LINKWORK_INLINE Contiguous<V, M::max_dof> in(const M& /*model*/, const V& vector) {
  return Contiguous<V, M::max_dof>(vector);
}

}  // namespace linkwork::detail
