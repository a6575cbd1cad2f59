// Numerical inverse kinematics, for any model.
#pragma once

#include <linkwork/kinematics/detail/numerical/floating_search.hpp>

namespace linkwork {

/// Searches from q_start for a posture that puts a frame at `target`, a pose in the world [m],
/// within the limits of every coordinate and joint that it moves. Coordinates that do not move the
/// frame always keep their start. On failure the status says why. A floating root stays where
/// it is if the joints can reach the target, and otherwise moves by what they leave.
///
/// It takes at most (1 + restarts) max_steps steps, each O(n) plus O(n) for every limit it meets.
template <AnyRobot M, class S, int Mode, int Layout, detail::VectorLike<M, M> Q>
  requires std::floating_point<typename M::Scalar> && (Mode != Eigen::Projective)
[[nodiscard]] LINKWORK_INLINE NumericalIkResult<M> inverse_kinematics(
    const M& model, Frame frame, const Eigen::Transform<S, 3, Mode, Layout>& target,
    const Q& q_start, const NumericalIkOptions<typename M::Scalar>& options = {}) noexcept {
  NumericalIkResult<M> result;
  result.q.resize(model.position_count());
  detail::fill_with_nan(result.q);
  if (detail::accepts(model, frame) && detail::is_sized(q_start, model.position_count()) &&
      detail::is_finite(q_start) && detail::accepts_at(model, q_start)) {
    detail::inverse_kinematics_kernel(model, frame, target, detail::in(model, q_start).data(),
                                      options, result);
  }
  return result;
}

}  // namespace linkwork
