// How a robot moves while contacts and closed loops hold it.
#pragma once

#include <linkwork/dynamics/detail/constraints/held_motion.hpp>
#include <optional>

namespace linkwork {

/// What constrained_dynamics returns.
template <AnyRobot M>
struct ConstrainedMotion {
  JointVector<M> a;                                 ///< The acceleration [rad/s^2 or m/s^2].
  ConstraintWrenches<typename M::Scalar> wrenches;  ///< What holds each frame [N, N m].

  /// Leaves the entries unset, so that std::optional does not clear the unused capacity.
  ConstrainedMotion() {}  // NOLINT(modernize-use-equals-default)
};

/// What impact returns.
template <AnyRobot M>
struct Impact {
  JointVector<M> v;                                 ///< The velocity afterwards [rad/s or m/s].
  ConstraintWrenches<typename M::Scalar> impulses;  ///< What stops each frame [N s, N m s].

  /// Leaves the entries unset, so that std::optional does not clear the unused capacity.
  Impact() {}  // NOLINT(modernize-use-equals-default)
};

/// The acceleration at (q, v) under the torques tau and any loads, while no constraint's frame
/// accelerates against what holds it, and the wrenches that this takes. Where constraints repeat
/// each other, the wrenches are those of least norm.
///
/// It is empty for an input that is not finite, more than max_constraints, a motion that moves no
/// mass, or a v that grossly contradicts the constraints. O(n^3), and less on a tree.
template <AnyRobot M, detail::VectorLike<M, M> Q, detail::VectorLike<M, M> V,
          detail::VectorLike<M, M> Tau>
  requires std::floating_point<typename M::Scalar>
[[nodiscard]] LINKWORK_INLINE std::optional<ConstrainedMotion<M>> constrained_dynamics(
    const M& model, const Q& q, const V& v, const Tau& tau, std::span<const Constraint> constraints,
    detail::Loads<M> loads = {}) noexcept {
  std::optional<ConstrainedMotion<M>> motion(std::in_place);
  motion->a.resize(model.dof());
  if (!detail::accepts_at(model, q, v, tau) || !detail::constraints_fit(model, constraints) ||
      !detail::frames_fit(model, loads) ||
      !detail::constrained_dynamics_kernel(
          model, detail::in(model, q).data(), detail::in(model, v).data(),
          detail::in(model, tau).data(), constraints, loads, motion->a.data(), motion->wrenches))
    motion.reset();
  return motion;
}

/// The velocity after a plastic impact at (q, v), which brings each constraint's frame to rest
/// against what holds it, and the impulses that this takes. It never adds energy. Where constraints
/// repeat each other, the impulses are those of least norm.
///
/// It is empty for an input that is not finite, more than max_constraints, or a motion that moves
/// no mass. O(n^3), and less on a tree.
template <AnyRobot M, detail::VectorLike<M, M> Q, detail::VectorLike<M, M> V>
  requires std::floating_point<typename M::Scalar>
[[nodiscard]] LINKWORK_INLINE std::optional<Impact<M>> impact(
    const M& model, const Q& q, const V& v, std::span<const Constraint> constraints) noexcept {
  std::optional<Impact<M>> after(std::in_place);
  after->v.resize(model.dof());
  if (!detail::accepts_at(model, q, v) || !detail::constraints_fit(model, constraints) ||
      !detail::impact_kernel(model, detail::in(model, q).data(), detail::in(model, v).data(),
                             constraints, after->v.data(), after->impulses))
    after.reset();
  return after;
}

}  // namespace linkwork
