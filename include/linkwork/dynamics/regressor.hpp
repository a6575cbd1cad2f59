// Inverse dynamics as a linear function of the links' inertial parameters.
#pragma once

#include <linkwork/dynamics/detail/regressor.hpp>
#include <linkwork/model/arguments.hpp>

namespace linkwork {

/// Ten numbers for each moving joint of M, and for a floating root.
template <class M>
using InertialParameters =
    Matrix<typename M::Scalar, Dynamic, 1, 10 * (M::max_joints - detail::first_body<M>), 1>;

/// The ten parameters of each moving joint's link, in the order of the joints: m [kg], m c [kg m],
/// and xx, yy, zz, xy, xz, yz of its inertia about the origin [kg m^2]. They are in the link's
/// frame as it was described, and include the bodies that are fixed to it and any payload. A
/// floating root's ten come first. O(n).
template <AnyRobot M>
[[nodiscard]] InertialParameters<M> inertial_parameters(const M& model) noexcept {
  auto parameters = detail::sized<InertialParameters<M>>(detail::parameter_count(model));
  detail::inertial_parameters_kernel(model, parameters.data());
  if (!detail::accepts(model)) detail::fill_with_nan(parameters);
  return parameters;
}

/// Writes the regressor Y at (q, v, a) to the caller's storage, with a row for each coordinate and
/// ten columns for each link that moves. Y times inertial_parameters is inverse_dynamics with the
/// rotors left out. O(n^2).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> A,
          detail::Storage<typename Q::Scalar, M::dof_at_compile_time, Dynamic> Out>
LINKWORK_INLINE void regressor(const M& model, const Q& q, const V& v, const A& a,
                               Out&& Y) noexcept {
  if (detail::accepts_at(model, q, v, a) &&
      detail::has_size(Y, model.dof(), detail::parameter_count(model))) {
    detail::regressor_kernel(model, detail::in(model, q).data(), detail::in(model, v).data(),
                             detail::in(model, a).data(), detail::matrix_ref(Y));
  } else {
    detail::fill_with_nan(Y);
  }
}

/// The regressor Y at (q, v, a), for which Y times inertial_parameters is inverse_dynamics with the
/// rotors left out. It allocates, so in a cycle pass your own storage. O(n^2).
template <AnyRobot M, VectorFor<M> Q, detail::VectorLike<M, Q> V, detail::VectorLike<M, Q> A>
[[nodiscard]] Eigen::Matrix<typename Q::Scalar, Dynamic, Dynamic> regressor(const M& model,
                                                                            const Q& q, const V& v,
                                                                            const A& a) {
  Eigen::Matrix<typename Q::Scalar, Dynamic, Dynamic> Y(model.dof(),
                                                        detail::parameter_count(model));
  regressor(model, q, v, a, Y);
  return Y;
}

}  // namespace linkwork
