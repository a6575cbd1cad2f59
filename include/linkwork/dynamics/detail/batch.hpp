// Runs a kernel on many states, one in each SIMD lane.
#pragma once

#include <linkwork/dynamics/detail/forward_dynamics.hpp>
#include <linkwork/dynamics/detail/inverse_dynamics.hpp>
#include <linkwork/math/detail/simd/states.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// A matrix, block or Map of M's scalar with one state in each column.
template <class E, class M>
concept StatesFor = Shaped<E, M::dof_at_compile_time, Dynamic> && InMemory<E> &&
                    std::same_as<typename E::Scalar, typename M::Scalar>;

/// A writable matrix, block or Map of M's scalar with one state in each column.
template <class E, class M>
concept StateStorage = Storage<E, typename M::Scalar, M::dof_at_compile_time, Dynamic>;

/// Calls `kernel(result, q, rates...)` on each pack of columns.
template <class M, class Out>
void for_each_pack(const M& model, Out& out, const auto& kernel, const auto& q,
                   const auto&... rates) {
  using S = typename Out::Scalar;
  const int n = model.dof();
  const Eigen::Index states = out.cols();
  if (!Access::valid(model) || !has_size(out, n, states) ||
      !has_size(q, model.position_count(), states) || !(has_size(rates, n, states) && ...)) {
    return fill_with_nan(out);
  }
  auto results = matrix_ref(out);
  for (Eigen::Index first = 0; first < states; first += width<S>) {
    const int count = static_cast<int>(std::min<Eigen::Index>(width<S>, states - first));
    Array<Pack<S>, M::max_dof> result;
    kernel(
        result.data(),
        load_states<max_positions<M>>(matrix_ref(q), model.position_count(), first, count).data(),
        load_states<M::max_dof>(matrix_ref(rates), n, first, count).data()...);
    store_states(results, n, first, count, result.data());
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
