// The inverse of M, and the inertia that a frame seems to have.
#pragma once

#include <linkwork/dynamics/detail/inverse_inertia.hpp>
#include <linkwork/model/arguments.hpp>
#include <optional>

namespace linkwork {

/// Writes the inverse of the mass matrix M(q) to the caller's storage, with both triangles. If q is
/// not finite or M is singular, it writes NaN and returns false. O(n^3), and less on a tree.
template <AnyRobot M, VectorFor<M> Q, detail::JointMatrixStorage<M, Q> Out>
[[nodiscard]] LINKWORK_INLINE bool mass_inverse(const M& model, const Q& q,
                                                Out&& inverse) noexcept {
  const bool found =
      detail::accepts_at(model, q) && detail::are_square(model, inverse) &&
      detail::mass_inverse_kernel(model, detail::in(model, q).data(), detail::matrix_ref(inverse));
  if (!found) detail::fill_with_nan(inverse);
  return found;
}

/// The inverse of the mass matrix M(q), rotors included. Empty if q is not finite or M is singular,
/// as when a joint moves no mass. O(n^3), and less on a tree.
template <AnyRobot M, VectorFor<M> Q>
[[nodiscard]] LINKWORK_INLINE std::optional<JointMatrix<M, Q>> mass_inverse(const M& model,
                                                                            const Q& q) noexcept {
  std::optional<JointMatrix<M, Q>> inverse(std::in_place);
  inverse->resize(model.dof(), model.dof());
  if (!mass_inverse(model, q, *inverse)) inverse.reset();
  return inverse;
}

/// (J M^-1 J^T)^-1: the 6 x 6 inertia that a load on a frame meets, at the frame's origin in world
/// axes [kg, kg m and kg m^2]. Empty if q is not finite, M is singular, or the frame cannot move in
/// all six directions. It grows without bound towards such a singularity. O(n^3).
template <AnyRobot M, VectorFor<M> Q>
[[nodiscard]] LINKWORK_INLINE std::optional<Matrix<typename Q::Scalar, 6, 6>> task_inertia(
    const M& model, const Q& q, Frame frame) noexcept {
  std::optional<Matrix<typename Q::Scalar, 6, 6>> inertia(std::in_place);
  if (!detail::accepts_at(model, q, frame) ||
      !detail::task_inertia_kernel(model, detail::in(model, q).data(), frame,
                                   detail::matrix_ref(*inertia)))
    inertia.reset();
  return inertia;
}

}  // namespace linkwork
