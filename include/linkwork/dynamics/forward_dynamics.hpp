// The accelerations that torques give.
#pragma once

#include <linkwork/dynamics/detail/mass_solver.hpp>
#include <linkwork/dynamics/detail/newton_euler.hpp>
#include <linkwork/dynamics/load.hpp>
#include <optional>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Zero if all n numbers are finite, and otherwise NaN.
template <class S>
LINKWORK_INLINE Real<S> zero_or_nan(const S* x, int n) {
  auto sum = as<Real<S>>(0.0);
  for (int k = 0; k < n; ++k) sum = sum + as<Real<S>>(x[k]);
  return detail::zero_or_nan(sum);
}

template <class S>
LINKWORK_INLINE bool all_finite(const S* x, int n) {
  return is_finite(zero_or_nan(x, n));
}

/// a = M^-1 (tau - C v - g + J^T w). Some of it is NaN if there is no answer.
template <class M, class S, class... LoadSpan>
void accelerations(const M& model, const S* q, const S* v, const S* tau, S* a, LoadSpan... loads) {
  with_fastest_tree<S>(model, [&](auto tree) LINKWORK_LAMBDA {
    Posture posture(tree, q);
    Array<S, decltype(tree)::max_dof> x;
    link_torques(tree, posture, JointValues(tree, v), AtRest{}, tree.gravity(), x.data(),
                 LinkLoads(tree, LinkPoses(tree, posture), loads)...);
    for (int k = 0; k < tree.dof(); ++k) {
      // The torques can hide a bad q or v, such as that of a lone slide on the base.
      const auto verdict = detail::zero_or_nan(as<Real<S>>(q[k]) + as<Real<S>>(v[k]));
      x[k] = tau[k] + as<S>(verdict) - x[k];
    }
    keep_in_memory(x);
    mass_solve(tree, posture, x.data());
    std::copy_n(x.data(), tree.dof(), a);
  });
}

template <class M, class Q, class... LoadSpan>
std::optional<JointVector<M, Q>> accelerations_if_any(const M& model, const Q& q, const auto& v,
                                                      const auto& tau, LoadSpan... loads) {
  std::optional<JointVector<M, Q>> a;
  if (accepts(model, q, v, tau) && (frames_fit(model, loads) && ...)) {
    a.emplace().resize(model.dof());
    accelerations(model, in(model, q).data(), in(model, v).data(), in(model, tau).data(), a->data(),
                  loads...);
    if (!all_finite(a->data(), model.dof())) a.reset();
  }
  return a;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA

namespace linkwork::inline LINKWORK_ISA {

/// The acceleration a for which M a + C v + g = tau [rad/s^2 or m/s^2]. Empty if an input is not
/// finite or M is singular, as when a joint moves no mass. O(n), or with couplings O(n^3).
template <AnyModel M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> Tau>
[[nodiscard]] std::optional<JointVector<M, Q>> forward_dynamics(const M& model, const Q& q,
                                                                const V& v,
                                                                const Tau& tau) noexcept {
  return detail::accelerations_if_any(model, q, v, tau);
}

/// Likewise under loads: M a + C v + g = tau + sum of J^T w.
template <AnyModel M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> Tau>
[[nodiscard]] std::optional<JointVector<M, Q>> forward_dynamics(const M& model, const Q& q,
                                                                const V& v, const Tau& tau,
                                                                detail::Loads<Q> loads) noexcept {
  return detail::accelerations_if_any(model, q, v, tau, loads);
}

}  // namespace linkwork::inline LINKWORK_ISA
