// C, the matrix of the velocity torques C v.
#pragma once

#include <linkwork/dynamics/detail/coriolis_matrix.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork {

/// Writes the Coriolis matrix C(q, v) to the caller's storage. It is the one that the Christoffel
/// symbols define, so dM/dt = C + C^T, in the units of M per second. O(n^2).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V,
          detail::JointMatrixStorage<M, Q> Out>
LINKWORK_INLINE void coriolis_matrix(const M& model, const Q& q, const V& v, Out&& C) noexcept {
  if (detail::accepts_at(model, q, v) && detail::are_square(model, C)) {
    detail::coriolis_matrix_kernel(model, detail::in(model, q).data(), detail::in(model, v).data(),
                                   detail::matrix_ref(C));
  } else {
    detail::fill_with_nan(C);
  }
}

/// The Coriolis matrix C(q, v) that the Christoffel symbols define, for which C v is the velocity
/// torques and dM/dt = C + C^T. Its units are those of M per second. A floating base has no
/// symbols, but its C has both properties too. O(n^2).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V>
[[nodiscard]] LINKWORK_INLINE JointMatrix<M, Q> coriolis_matrix(const M& model, const Q& q,
                                                                const V& v) noexcept {
  auto C = detail::sized<JointMatrix<M, Q>>(model.dof(), model.dof());
  coriolis_matrix(model, q, v, C);
  return C;
}

}  // namespace linkwork
