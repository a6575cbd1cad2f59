// The full-scale store's equations of motion, under a parent in steady level flight.
// Mass, inertia and ejectors are those in common use for the Eglin store.
#pragma once

#include "balance.hpp"

namespace tsr {

inline constexpr double store_diameter = 0.508;  ///< [m]
inline constexpr double model_scale = model_diameter / store_diameter;
inline constexpr double flight_step = 0.002;  ///< [s]
inline constexpr int ejector_steps = 27;      ///< They push for 54 ms.

/// Displacement from release [m] and velocity [m/s], relative to the parent in tunnel axes; then
/// the attitude's quaternion x, y, z, w; then the angular velocity in store axes [rad/s].
struct StoreState {
  using Numbers = Eigen::Matrix<double, 13, 1>;
  Numbers x;

  static StoreState at_rest(const Eigen::Matrix3d& attitude) {
    StoreState state{Numbers::Zero()};
    state.x.segment<4>(6) = Eigen::Quaterniond(attitude).coeffs();
    return state;
  }

  [[nodiscard]] Eigen::Vector3d displacement() const { return x.head<3>(); }
  [[nodiscard]] Eigen::Vector3d velocity() const { return x.segment<3>(3); }
  [[nodiscard]] Eigen::Quaterniond quaternion() const { return {x[9], x[6], x[7], x[8]}; }
  [[nodiscard]] Eigen::Matrix3d attitude() const {
    return quaternion().normalized().toRotationMatrix();
  }
  [[nodiscard]] Eigen::Vector3d omega() const { return x.tail<3>(); }
};

/// The state's rate of change, with the coefficients that the store would have at no incidence.
inline StoreState::Numbers rate(const StoreState& state, const Coefficients& base, bool ejecting) {
  constexpr double mass = 907.185, airspeed = 293, damping = -40;
  const Eigen::Vector3d inertia(27.116, 488.094, 488.094), omega = state.omega();
  const Eigen::Matrix3d R = state.attitude();

  const Eigen::Vector3d air = R.transpose() * (Eigen::Vector3d(airspeed, 0, 0) + state.velocity());
  Coefficients C = base + incidence_terms(air);
  C.tail<2>() += damping * store_diameter / (2 * airspeed) * omega.tail<2>();
  BalanceLoad load = load_per_coefficient(nominal_pressure, store_diameter).cwiseProduct(C);
  if (ejecting) {
    load +=
        moved_ahead({0, 0, 10676, 0, 0, 0}, -0.1798) + moved_ahead({0, 0, 42703, 0, 0, 0}, 0.3292);
  }

  const Eigen::Quaterniond spin(0, omega.x(), omega.y(), omega.z());
  StoreState::Numbers change;
  change.head<3>() = state.velocity();
  change.segment<3>(3) = R * load.head<3>() / mass + Eigen::Vector3d(0, 0, gravity);
  change.segment<4>(6) = 0.5 * (state.quaternion() * spin).coeffs();
  change.tail<3>() =
      (load.tail<3>() - omega.cross(inertia.cwiseProduct(omega))).cwiseQuotient(inertia);
  return change;
}

/// One Runge-Kutta step from the coefficients measured at `pose`. The model is at rest there, so
/// damping and any further incidence, from the store's velocity or within the step, are calculated.
inline StoreState advance(const StoreState& state, const Coefficients& measured,
                          const StorePose& pose, bool ejecting) {
  constexpr double h = flight_step;
  const Coefficients base = measured - incidence_terms(pose);
  const StoreState::Numbers k1 = rate(state, base, ejecting);
  const StoreState::Numbers k2 = rate({state.x + h / 2 * k1}, base, ejecting);
  const StoreState::Numbers k3 = rate({state.x + h / 2 * k2}, base, ejecting);
  const StoreState::Numbers k4 = rate({state.x + h * k3}, base, ejecting);
  StoreState next{state.x + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4)};
  next.x.segment<4>(6).normalize();
  return next;
}

}  // namespace tsr
