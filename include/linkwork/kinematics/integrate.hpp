// Steps from one position of a robot to another, whether its base is fixed or floats.
#pragma once

#include <linkwork/kinematics/detail/integrate.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork {

/// The q with every coordinate at zero, and a floating root at the world's origin, not turned.
template <AnyRobot M>
[[nodiscard]] PositionVector<M> zero_position(const M& model) noexcept {
  PositionVector<M> q = PositionVector<M>::Zero(model.position_count());
  if constexpr (detail::is_floating<M>) q[6] = 1;
  return q;
}

/// The position that is one step on from q, where the step is laid out like v, such as dt * v. It
/// is added to the coordinates and to a floating root's position. The root is turned by the step's
/// rotation vector in world axes [rad], and its quaternion comes back with unit length. O(n).
template <AnyRobot M, detail::VectorLike<M, M> Q, detail::VectorLike<M, M> Step>
  requires std::floating_point<typename M::Scalar>
[[nodiscard]] LINKWORK_INLINE PositionVector<M> integrate(const M& model, const Q& q,
                                                          const Step& step) noexcept {
  auto next = detail::sized<PositionVector<M>>(model.position_count());
  if (detail::accepts_at(model, q, step)) {
    detail::integrate_kernel(model, detail::in(model, q).data(), detail::in(model, step).data(),
                             next.data());
  } else {
    detail::fill_with_nan(next);
  }
  return next;
}

/// The step, laid out like v, with which integrate leads from q0 to q1. A floating root turns the
/// short way, by at most pi. The coordinates are simply subtracted. O(n).
template <AnyRobot M, detail::VectorLike<M, M> Q0, detail::VectorLike<M, M> Q1>
  requires std::floating_point<typename M::Scalar>
[[nodiscard]] LINKWORK_INLINE JointVector<M> difference(const M& model, const Q0& q0,
                                                        const Q1& q1) noexcept {
  auto step = detail::sized<JointVector<M>>(model.dof());
  if (detail::accepts_at(model, q0) && detail::accepts_at(model, q1)) {
    detail::difference_kernel(model, detail::in(model, q0).data(), detail::in(model, q1).data(),
                              step.data());
  } else {
    detail::fill_with_nan(step);
  }
  return step;
}

}  // namespace linkwork
