// The arguments and results of the per-cycle calls.
#pragma once

#include <linkwork/model/model.hpp>

namespace linkwork {

namespace detail {

/// A model takes its own scalar, and any scalar that carries derivatives.
template <class S, class M>
concept ScalarFor = std::same_as<S, typename M::Scalar> || std::is_class_v<S>;

}  // namespace detail

/// An Eigen column expression with one number for each of M's coordinates.
template <class V, class M>
concept VectorFor =
    detail::Shaped<V, M::dof_at_compile_time, 1> && detail::ScalarFor<typename V::Scalar, M>;

namespace detail {

/// A VectorFor M with the same scalar as Q.
template <class V, class M, class Q>
concept VectorLike = VectorFor<V, M> && std::same_as<typename V::Scalar, typename Q::Scalar>;

}  // namespace detail

/// One number for each coordinate of M. The scalar is that of `Like`, a model or a vector.
template <class M, class Like = M>
using JointVector = Matrix<typename Like::Scalar, M::dof_at_compile_time, 1, M::max_dof, 1>;

/// A row and a column for each coordinate. Above 128 coordinates it exceeds Eigen's stack limit,
/// which leaves the overloads that write to the caller's storage.
template <class M, class Like = M>
using JointMatrix = Matrix<typename Like::Scalar, M::dof_at_compile_time, M::dof_at_compile_time,
                           M::max_dof, M::max_dof>;

namespace detail {

/// A matrix, block or Map that can hold a JointMatrix<M, Like>.
template <class Out, class M, class Like>
concept JointMatrixStorage =
    Storage<Out, typename Like::Scalar, M::dof_at_compile_time, M::dof_at_compile_time>;

}  // namespace detail

/// `Rows` rows and one column for each coordinate.
template <class M, class Like = M, int Rows = 6>
using Jacobian = Matrix<typename Like::Scalar, Rows, M::dof_at_compile_time, Rows, M::max_dof>;

/// `Rows` rows and one column for each joint.
template <class M, class Like = M, int Rows = 6>
using PerJoint =
    Matrix<typename Like::Scalar, Rows,
           M::dof_at_compile_time == M::max_joints ? M::max_joints : Dynamic, Rows, M::max_joints>;

namespace detail {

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

}  // namespace detail
}  // namespace linkwork
