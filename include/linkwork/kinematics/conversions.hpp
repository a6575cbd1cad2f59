// A floating robot's state in the conventions of other libraries. Only the root's numbers change:
// the coordinates stay in this robot's order, with one number each.
#pragma once

#include <linkwork/kinematics/detail/conversions.hpp>

namespace linkwork {

/// The position q of the convention `from`, in the convention `to`. O(n).
template <AnyModel M, detail::VectorLike<Floating<M>, M> Q>
[[nodiscard]] PositionVector<Floating<M>> convert_position(const Floating<M>& robot, const Q& q,
                                                           RootConvention from,
                                                           RootConvention to) noexcept {
  auto x = detail::sized<PositionVector<Floating<M>>>(robot.position_count());
  detail::fill_with_nan(x);
  if (!detail::accepts_at(robot, q)) return x;
  x.noalias() = q.matrix();
  if (from == RootConvention::mujoco) std::rotate(&x[3], &x[4], x.data() + 7);
  if (to == RootConvention::mujoco) std::rotate(&x[3], &x[6], x.data() + 7);
  return x;
}

/// The velocity v at q, both of the convention `from`, in the convention `to`. O(n).
template <AnyModel M, detail::VectorLike<Floating<M>, M> Q, detail::VectorLike<Floating<M>, M> V>
  requires std::floating_point<typename M::Scalar>
[[nodiscard]] LINKWORK_INLINE JointVector<Floating<M>> convert_velocity(
    const Floating<M>& robot, const Q& q, const V& v, RootConvention from,
    RootConvention to) noexcept {
  auto x = detail::sized<JointVector<Floating<M>>>(robot.dof());
  detail::fill_with_nan(x);
  if (!detail::accepts_at(robot, q, v)) return x;
  x.noalias() = v.matrix();
  detail::Conversion(detail::in(robot, q).data(), from, to).convert(x.data());
  return x;
}

/// The acceleration a at (q, v), all of the convention `from`, in the convention `to`. O(n).
template <AnyModel M, detail::VectorLike<Floating<M>, M> Q, detail::VectorLike<Floating<M>, M> V,
          detail::VectorLike<Floating<M>, M> A>
  requires std::floating_point<typename M::Scalar>
[[nodiscard]] LINKWORK_INLINE JointVector<Floating<M>> convert_acceleration(
    const Floating<M>& robot, const Q& q, const V& v, const A& a, RootConvention from,
    RootConvention to) noexcept {
  auto x = detail::sized<JointVector<Floating<M>>>(robot.dof());
  detail::fill_with_nan(x);
  if (!detail::accepts_at(robot, q, v, a)) return x;
  x.noalias() = a.matrix();
  detail::Conversion(detail::in(robot, q).data(), from, to)
      .convert_acceleration(detail::in(robot, v).data(), x.data());
  return x;
}

/// The torques tau at q, both of the convention `from`, in the convention `to`. O(n).
template <AnyModel M, detail::VectorLike<Floating<M>, M> Q, detail::VectorLike<Floating<M>, M> Tau>
  requires std::floating_point<typename M::Scalar>
[[nodiscard]] LINKWORK_INLINE JointVector<Floating<M>> convert_torque(const Floating<M>& robot,
                                                                      const Q& q, const Tau& tau,
                                                                      RootConvention from,
                                                                      RootConvention to) noexcept {
  return convert_velocity(robot, q, tau, from, to);
}

}  // namespace linkwork
