// Cartesian impedance: the flange behaves as if a spring and a damper held it at a target.
#pragma once

#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/dynamics/inverse_inertia.hpp>
#include <linkwork/kinematics/jacobian.hpp>
#include <linkwork/kinematics/pose.hpp>
#include <linkwork/kinematics/pose_error.hpp>

#include "controller/cell.hpp"

namespace control {

inline constexpr double linear_stiffness = 2000;  // [N/m]
inline constexpr double angular_stiffness = 200;  // [N m/rad]

/// The torque that the links need for that. It is NaN at a singularity, where the flange cannot
/// give way in every direction.
template <class Laden>
Joints impedance_torque(const Laden& laden, const Reading& sensed,
                        const lw::Isometry<>& X_WT) noexcept {
  const auto inertia = lw::task_inertia(laden, sensed.q, flange);
  if (!inertia) return Joints::Constant(std::nan(""));
  const auto J = lw::jacobian(laden, sensed.q, flange);

  // Each direction is critically damped for the mass that it seems to have.
  lw::Vector6<> K;
  K << lw::Vector3<>::Constant(linear_stiffness), lw::Vector3<>::Constant(angular_stiffness);
  const lw::Vector6<> D = 2 * K.cwiseQuotient(inertia->inverse().diagonal()).cwiseSqrt();
  const lw::Vector6<> wrench =
      K.cwiseProduct(lw::pose_error(X_WT, lw::pose(laden, sensed.q, flange))) -
      D.cwiseProduct(J * sensed.v) -
      *inertia * lw::jacobian_rate(laden, sensed.q, sensed.v, flange) * sensed.v;
  return J.transpose() * wrench + lw::inverse_dynamics(laden, sensed.q, sensed.v, Joints::Zero());
}

}  // namespace control
