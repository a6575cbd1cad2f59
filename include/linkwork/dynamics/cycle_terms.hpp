// What an operational-space or computed-torque controller needs each cycle, in one call.
#pragma once

#include <linkwork/dynamics/detail/cycle_terms.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork {

/// The terms that a controller needs at one state, as cycle_terms returns them.
template <AnyRobot M, class S = typename M::Scalar>
struct CycleTerms {
  Isometry<S> pose;                  ///< The frame's pose in the world.
  Jacobian<M, Vector3<S>> jacobian;  ///< The frame's Jacobian, in world axes.
  JointMatrix<M, Vector3<S>> mass;   ///< The mass matrix M.
  JointVector<M, Vector3<S>> bias;   ///< The torques C v + g [N m or N].
};

/// Writes a frame's pose and Jacobian, M and C v + g to the caller's storage. They share the sines
/// and the links' poses, so this is faster than the four calls. O(n^2).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V, int Options,
          detail::Storage<typename Q::Scalar, 6, M::dof_at_compile_time> OutJ,
          detail::JointMatrixStorage<M, Q> OutM,
          detail::Storage<typename Q::Scalar, M::dof_at_compile_time, 1> OutBias>
LINKWORK_INLINE void cycle_terms(
    const M& model, const Q& q, const V& v, Frame frame,
    Eigen::Transform<typename Q::Scalar, 3, Eigen::Isometry, Options>& X_WF, OutJ&& J, OutM&& mass,
    OutBias&& bias) noexcept {
  if (detail::accepts_at(model, q, v, frame, bias) && detail::has_size(J, 6, model.dof()) &&
      detail::are_square(model, mass)) {
    Isometry<typename Q::Scalar> X;
    detail::Array<typename Q::Scalar, M::max_dof> torques;
    detail::cycle_terms_kernel(model, detail::in(model, q).data(), detail::in(model, v).data(),
                               frame, X, detail::matrix_ref(J), detail::matrix_ref(mass),
                               torques.data());
    X_WF = X;
    for (int k = 0; k < model.dof(); ++k) bias(k, 0) = torques[k];
  } else {
    detail::fill_with_nan(X_WF.matrix());
    detail::fill_with_nan(J);
    detail::fill_with_nan(mass);
    detail::fill_with_nan(bias);
  }
}

/// A frame's pose and Jacobian, M and C v + g at (q, v), faster than by the four calls. O(n^2).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V>
[[nodiscard]] LINKWORK_INLINE CycleTerms<M, typename Q::Scalar> cycle_terms(const M& model,
                                                                            const Q& q, const V& v,
                                                                            Frame frame) noexcept {
  CycleTerms<M, typename Q::Scalar> terms;
  terms.jacobian.resize(6, model.dof());
  terms.mass.resize(model.dof(), model.dof());
  terms.bias.resize(model.dof());
  cycle_terms(model, q, v, frame, terms.pose, terms.jacobian, terms.mass, terms.bias);
  return terms;
}

}  // namespace linkwork
