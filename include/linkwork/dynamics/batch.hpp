// Dynamics of many states at once, one state per SIMD lane. Each state is a column of an n-row
// matrix, block or Map, and the result goes to the caller's matrix of the same size, which may be
// one of the inputs. A column that has no answer is NaN and leaves the others alone.
#pragma once

#include <linkwork/dynamics/detail/batch.hpp>

namespace linkwork {

/// Writes the gravity_torque of each column of q to that column of tau, which may be q itself. O(n)
/// a state.
template <AnyRobot M, detail::StatesFor<M> Q, detail::StateStorage<M> Out>
LINKWORK_INLINE void gravity_torque_batch(const M& model, const Q& q, Out&& tau) noexcept {
  detail::for_each_pack(
      model, tau,
      [&](auto* out, const auto*... in) { detail::gravity_torque_kernel(model, in..., out); }, q);
}

/// Writes the inverse_dynamics of each column of q, v and a to that column of tau, which may be one
/// of the inputs. O(n) a state.
template <AnyRobot M, detail::StatesFor<M> Q, detail::StatesFor<M> V, detail::StatesFor<M> A,
          detail::StateStorage<M> Out>
LINKWORK_INLINE void inverse_dynamics_batch(const M& model, const Q& q, const V& v, const A& a,
                                            Out&& tau) noexcept {
  detail::for_each_pack(
      model, tau,
      [&](auto* out, const auto*... in) { detail::inverse_dynamics_kernel(model, in..., out); }, q,
      v, a);
}

/// Writes the forward_dynamics of each column of q, v and tau to that column of a, which may be one
/// of the inputs. A column that has no answer is NaN.
template <AnyRobot M, detail::StatesFor<M> Q, detail::StatesFor<M> V, detail::StatesFor<M> Tau,
          detail::StateStorage<M> Out>
LINKWORK_INLINE void forward_dynamics_batch(const M& model, const Q& q, const V& v, const Tau& tau,
                                            Out&& a) noexcept {
  const auto kernel = [&]<class S>(S* out, const auto*... in) {
    detail::forward_dynamics_kernel(model, in..., out);
    const S verdict = detail::as<S>(detail::zero_or_nan(out, model.dof()));
    for (int k = 0; k < model.dof(); ++k) out[k] += verdict;
  };
  detail::for_each_pack(model, a, kernel, q, v, tau);
}

}  // namespace linkwork
