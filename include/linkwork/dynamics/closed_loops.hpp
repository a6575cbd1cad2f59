// Position, motion and torques of a robot whose constraints tie its coordinates together. The
// coordinates that are given or driven are listed by their indices in v.
#pragma once

#include <linkwork/dynamics/detail/constraints/loops.hpp>
#include <optional>

namespace linkwork {

/// What follow_constraints returns.
template <AnyRobot M>
struct FollowedMotion {
  JointVector<M> v;  ///< The velocity [rad/s or m/s].
  JointVector<M> a;  ///< The acceleration [rad/s^2 or m/s^2].
};

/// What driven_torques returns.
template <AnyRobot M>
struct DrivenTorques {
  JointVector<M> tau;  ///< The torques [N m or N], which are zero but for the driven coordinates.
  ConstraintWrenches<typename M::Scalar> wrenches;  ///< What holds each frame [N, N m].
};

/// A position near q at which each constraint's frame lies on its `other` frame: their origins for
/// a point, and their axes too if it is fixed. A frame that the world holds stays where it is at q.
/// The coordinates that are `given`, by their indices in v, keep their values.
///
/// The gaps close to rounding, or to 1e-5 m or rad where the description allows no better. Limits
/// are not applied. It is empty for bad input, or if 100 Newton steps of O(n^3) find no such q.
template <AnyRobot M, detail::VectorLike<M, M> Q>
  requires std::floating_point<typename M::Scalar>
[[nodiscard]] LINKWORK_INLINE std::optional<PositionVector<M>> close_loops(
    const M& model, const Q& q, std::span<const Constraint> constraints,
    std::span<const int> given = {}) noexcept {
  if (!detail::accepts_at(model, q) || !detail::loops_fit(model, constraints, given)) return {};
  std::optional<PositionVector<M>> closed(q.matrix());
  if (!detail::close_loops_kernel(model, closed->data(), constraints, given)) closed.reset();
  return closed;
}

/// The velocity and acceleration at q that keep the constraints, and are otherwise nearest to v and
/// a. The entries that are `given`, by their indices in v, keep their values, and the others
/// follow. It is empty for bad input, or if the given entries contradict the constraints. O(n^3).
template <AnyRobot M, detail::VectorLike<M, M> Q, detail::VectorLike<M, M> V,
          detail::VectorLike<M, M> A>
  requires std::floating_point<typename M::Scalar>
[[nodiscard]] LINKWORK_INLINE std::optional<FollowedMotion<M>> follow_constraints(
    const M& model, const Q& q, const V& v, const A& a, std::span<const Constraint> constraints,
    std::span<const int> given = {}) noexcept {
  if (!detail::accepts_at(model, q, v, a) || !detail::loops_fit(model, constraints, given))
    return {};
  std::optional<FollowedMotion<M>> motion({v.matrix(), a.matrix()});
  if (!detail::follow_constraints_kernel(model, detail::in(model, q).data(), motion->v.data(),
                                         motion->a.data(), constraints, given,
                                         [](const auto& /*free*/) { return true; }))
    motion.reset();
  return motion;
}

/// The torques with which the `driven` coordinates, listed by their indices in v, move a
/// constrained robot at (q, v, a). The other entries of v and a are first made to follow, as
/// follow_constraints does. Where several answers give the motion, it is the one whose wrenches
/// have the least norm. It is empty for bad input, or if these drives cannot give the motion.
/// O(n^3).
template <AnyRobot M, detail::VectorLike<M, M> Q, detail::VectorLike<M, M> V,
          detail::VectorLike<M, M> A>
  requires std::floating_point<typename M::Scalar>
[[nodiscard]] LINKWORK_INLINE std::optional<DrivenTorques<M>> driven_torques(
    const M& model, const Q& q, const V& v, const A& a, std::span<const Constraint> constraints,
    std::span<const int> driven) noexcept {
  if (!detail::accepts_at(model, q, v, a) || !detail::loops_fit(model, constraints, driven))
    return {};
  FollowedMotion<M> motion{v.matrix(), a.matrix()};
  std::optional<DrivenTorques<M>> result(std::in_place);
  result->tau.resize(model.dof());
  if (!detail::driven_torques_kernel(model, detail::in(model, q).data(), motion.v.data(),
                                     motion.a.data(), constraints, driven, result->tau.data(),
                                     result->wrenches))
    result.reset();
  return result;
}

}  // namespace linkwork
