// Energy and momentum.
#pragma once

#include <linkwork/dynamics/detail/energy.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork {

/// M v, the generalised momentum [N m s or N s], rotors included. O(n).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V>
[[nodiscard]] LINKWORK_INLINE JointVector<M, Q> momentum(const M& model, const Q& q,
                                                         const V& v) noexcept {
  auto p = detail::sized<JointVector<M, Q>>(model.dof());
  if (detail::accepts_at(model, q, v)) {
    detail::momentum_kernel(model, detail::in(model, q).data(), detail::in(model, v).data(),
                            p.data());
  } else {
    detail::fill_with_nan(p);
  }
  return p;
}

/// The kinetic energy v^T M v / 2 [J], rotors included. O(n).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V>
[[nodiscard]] LINKWORK_INLINE typename Q::Scalar kinetic_energy(const M& model, const Q& q,
                                                                const V& v) noexcept {
  if (!detail::accepts_at(model, q, v)) return detail::not_a_number<typename Q::Scalar>();
  return detail::kinetic_energy_kernel(model, detail::in(model, q).data(),
                                       detail::in(model, v).data());
}

/// The energy in gravity of the links that move, a floating root included [J]. It is zero for mass
/// at the world's origin. O(n).
template <AnyRobot M, VectorFor<M> Q>
[[nodiscard]] LINKWORK_INLINE typename Q::Scalar potential_energy(const M& model,
                                                                  const Q& q) noexcept {
  using S = typename Q::Scalar;
  if (!detail::accepts_at(model, q)) return detail::not_a_number<S>();
  const detail::Vec3<detail::Real<S>> gravity = model.gravity();
  const int first = detail::is_floating<M> ? detail::ground : 0;
  return detail::as<S>(
      -dot(gravity, detail::first_moment(model, detail::in(model, q).data(), first)));
}

}  // namespace linkwork
