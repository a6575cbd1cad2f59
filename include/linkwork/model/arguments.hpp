// The arguments and results of the per-cycle calls.
#pragma once

#include <linkwork/model/detail/arguments.hpp>
#include <linkwork/model/floating.hpp>

namespace linkwork {

/// An Eigen column expression with one number for each of M's coordinates.
template <class V, class M>
concept VectorFor =
    detail::Shaped<V, M::dof_at_compile_time, 1> && detail::ScalarFor<typename V::Scalar, M>;

/// A vector with a number for each coordinate of M. The scalar is that of `Like`, a model or a
/// vector.
template <class M, class Like = M>
using JointVector = Matrix<typename Like::Scalar, M::dof_at_compile_time, 1, M::max_dof, 1>;

/// A vector that holds q. It is a JointVector, with one more number if M floats.
template <class M, class Like = M>
using PositionVector =
    Matrix<typename Like::Scalar, M::dof_at_compile_time, 1, detail::max_positions<M>, 1>;

/// A matrix with a row and a column for each coordinate of M. Above 128 coordinates it exceeds
/// Eigen's stack limit, which leaves the overloads that write to the caller's storage.
template <class M, class Like = M>
using JointMatrix = Matrix<typename Like::Scalar, M::dof_at_compile_time, M::dof_at_compile_time,
                           M::max_dof, M::max_dof>;

/// A matrix with `Rows` rows and a column for each coordinate of M, in the scalar of `Like`.
template <class M, class Like = M, int Rows = 6>
using Jacobian = Matrix<typename Like::Scalar, Rows, M::dof_at_compile_time, Rows, M::max_dof>;

/// A matrix with `Rows` rows and a column for each moving joint of M, in the scalar of `Like`.
template <class M, class Like = M, int Rows = 6>
using PerJoint =
    Matrix<typename Like::Scalar, Rows,
           M::dof_at_compile_time == M::max_joints ? M::max_joints : Dynamic, Rows, M::max_joints>;

}  // namespace linkwork
