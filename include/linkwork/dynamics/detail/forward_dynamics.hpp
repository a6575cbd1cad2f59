// The kernel of forward_dynamics.
#pragma once

#include <linkwork/dynamics/detail/link_loads.hpp>
#include <linkwork/dynamics/detail/mass_solver.hpp>
#include <linkwork/dynamics/detail/newton_euler.hpp>
#include <optional>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Zero if all n numbers are finite, and otherwise NaN.
template <class S>
LINKWORK_INLINE Real<S> zero_or_nan(const S* x, int n) {
  auto sum = as<Real<S>>(0.0);
  for (int k = 0; k < n; ++k) sum = sum + as<Real<S>>(x[k]);
  return detail::zero_or_nan(sum);
}

/// It takes a pack at a time, so for a few numbers that were just written zero_or_nan is faster.
template <class S>
LINKWORK_INLINE bool all_finite(const S* x, int n) {
  using T = Real<S>;
  auto sum = as<Pack<T>>(0.0);
  cover_with_packs<T>(
      n, [&](int first, int count) LINKWORK_LAMBDA { sum = sum + load<T>(x + first, count); });
  return is_finite(sum_of_lanes<T>(sum));
}

/// a = M^-1 (tau - C v - g + J^T w). Some of it is NaN if there is no answer.
template <class M, class S, class... LoadSpan>
void forward_dynamics_kernel(const M& model, const S* q, const S* v, const S* tau, S* a,
                             LoadSpan... loads) {
  with_tree<S, arms | hands | limbs>(model, [&](auto tree) LINKWORK_LAMBDA {
    auto root = root_of(model, q);
    Posture posture(tree, q + root.positions);
    Array<S, root_dof<M> + decltype(tree)::max_dof> x;
    link_torques(root, tree, posture, v, AtRest{}, root.gravity_A(tree), x.data(),
                 link_loads(root, tree, posture, loads)...);
    for (int k = 0; k < root.dof + tree.dof(); ++k) {
      // The torques can hide a bad q or v, such as that of a lone slide on the base.
      auto verdict =
          detail::zero_or_nan(as<Real<S>>(q[root.positions - root.dof + k]) + as<Real<S>>(v[k]));
      x[k] = tau[k] + as<S>(verdict) - x[k];
    }
    keep_in_memory(x);
    if constexpr (!is_floating<M>) {
      mass_solve(tree, posture, x.data());
    } else if (tree.coupled()) {
      floating_coupled_solve(model, q, x.data());
    } else {
      articulated_solve(root, tree, posture, x.data());
    }
    std::copy_n(x.data(), root.dof + tree.dof(), a);
  });
}

template <class M, class Q, class... LoadSpan>
std::optional<JointVector<M, Q>> forward_dynamics_if_any(const M& model, const Q& q, const auto& v,
                                                         const auto& tau, LoadSpan... loads) {
  std::optional<JointVector<M, Q>> a;
  if (accepts_at(model, q, v, tau) && (frames_fit(model, loads) && ...)) {
    a.emplace().resize(model.dof());
    forward_dynamics_kernel(model, in(model, q).data(), in(model, v).data(), in(model, tau).data(),
                            a->data(), loads...);
    if (!is_finite(zero_or_nan(a->data(), model.dof()))) a.reset();
  }
  return a;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
