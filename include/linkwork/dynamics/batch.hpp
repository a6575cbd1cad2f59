// Dynamics of many states at once, one state per SIMD lane. Each state is a column of an n-row
// matrix, block or Map, and the result goes to the caller's matrix of the same size, which may be
// one of the inputs. A column that has no answer is NaN and leaves the others alone.
#pragma once

#include <linkwork/dynamics/forward_dynamics.hpp>
#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/math/detail/simd/states.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Calls `kernel(result, inputs...)` on each pack of columns.
template <class M, class Out>
void for_each_pack(const M& model, Out& out, const auto& kernel, const auto&... inputs) {
  using S = typename Out::Scalar;
  const int n = model.dof();
  const Eigen::Index states = out.cols();
  if (!Access::valid(model) || !has_size(out, n, states) || !(has_size(inputs, n, states) && ...)) {
    return fill_with_nan(out);
  }
  auto results = matrix_ref(out);
  for (Eigen::Index first = 0; first < states; first += width<S>) {
    const int count = static_cast<int>(std::min<Eigen::Index>(width<S>, states - first));
    Array<Pack<S>, M::max_dof> result;
    kernel(result.data(), load_states<M::max_dof>(matrix_ref(inputs), n, first, count).data()...);
    store_states(results, n, first, count, result.data());
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA

namespace linkwork {

namespace detail {

/// A matrix, block or Map of M's scalar with one state in each column.
template <class E, class M>
concept StatesFor = Shaped<E, M::dof_at_compile_time, Dynamic> && InMemory<E> &&
                    std::same_as<typename E::Scalar, typename M::Scalar>;

/// Likewise, and writable.
template <class E, class M>
concept StateStorage = Storage<E, typename M::Scalar, M::dof_at_compile_time, Dynamic>;

}  // namespace detail

inline namespace LINKWORK_ISA {

/// gravity_torque of each column. O(n) a state.
template <AnyModel M, detail::StatesFor<M> Q, detail::StateStorage<M> Out>
void gravity_torque_batch(const M& model, const Q& q, Out&& tau) noexcept {
  detail::for_each_pack(
      model, tau, [&](auto* out, const auto*... in) { detail::holding_torques(model, in..., out); },
      q);
}

/// inverse_dynamics of each column. O(n) a state.
template <AnyModel M, detail::StatesFor<M> Q, detail::StatesFor<M> V, detail::StatesFor<M> A,
          detail::StateStorage<M> Out>
void inverse_dynamics_batch(const M& model, const Q& q, const V& v, const A& a,
                            Out&& tau) noexcept {
  detail::for_each_pack(
      model, tau, [&](auto* out, const auto*... in) { detail::motion_torques(model, in..., out); },
      q, v, a);
}

/// forward_dynamics of each column, with NaN in place of an empty result.
template <AnyModel M, detail::StatesFor<M> Q, detail::StatesFor<M> V, detail::StatesFor<M> Tau,
          detail::StateStorage<M> Out>
void forward_dynamics_batch(const M& model, const Q& q, const V& v, const Tau& tau,
                            Out&& a) noexcept {
  const auto kernel = [&]<class S>(S* out, const auto*... in) {
    detail::accelerations(model, in..., out);
    const S verdict = detail::as<S>(detail::zero_or_nan(out, model.dof()));
    for (int k = 0; k < model.dof(); ++k) out[k] += verdict;
  };
  detail::for_each_pack(model, a, kernel, q, v, tau);
}

}  // namespace LINKWORK_ISA
}  // namespace linkwork
