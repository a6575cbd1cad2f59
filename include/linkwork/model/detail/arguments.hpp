// How the per-cycle calls check and read their arguments.
#pragma once

#include <linkwork/math/detail/spatial/quaternion.hpp>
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
LINKWORK_INLINE Contiguous<V, max_positions<M>> in(const M& /*model*/, const V& vector) {
  return Contiguous<V, max_positions<M>>(vector);
}

/// Whether the first seven numbers of q are a position and a quaternion.
template <class S>
LINKWORK_INLINE bool is_root_pose(const S* q) {
  using T = Real<S>;
  const T square = Quaternion<T>::read(q + 3).squared_length();
  return is_finite(as<T>(q[0]) + as<T>(q[1]) + as<T>(q[2]) + square) &&
         square > as<T>(std::numeric_limits<Parameter<S>>::min());
}

/// As accepts, for a call whose first argument is the position q.
template <class M>
LINKWORK_INLINE bool accepts_at(const M& model, const auto& q, const auto&... others) {
  if constexpr (is_floating<M>) {
    return has_size(q, model.position_count()) && accepts(model, others...) &&
           is_root_pose(in(model, q).data());
  } else {
    return accepts(model, q, others...);
  }
}

}  // namespace linkwork::detail
