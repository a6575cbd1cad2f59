// The strain-gauge balance inside the store model, and an invented stand-in for what it would read.
#pragma once

#include <numbers>

#include "store_pose.hpp"

namespace tsr {

/// Force [N], then moment about the balance's centre [N m], in store axes.
using BalanceLoad = Eigen::Matrix<double, 6, 1>;

/// CA, CY, CN, Cl, Cm and Cn, with moments about the centre of gravity.
using Coefficients = Eigen::Matrix<double, 6, 1>;

inline constexpr double model_diameter = 1 * inch;
inline constexpr double model_mass = 0.25;           ///< [kg]
inline constexpr double balance_ahead = 0.5 * inch;  ///< Of the centre of gravity.
inline constexpr double nominal_pressure = 22700;    ///< Dynamic pressure [Pa].
inline constexpr double gravity = rig_mounting.gravity.z;

/// The part of the coefficients that is due to incidence, for a store that moves through the air
/// along `velocity`, in its own axes.
inline Coefficients incidence_terms(const Eigen::Vector3d& velocity) {
  const double alpha = std::atan2(velocity.z(), velocity.x());
  const double beta = std::asin(velocity.y() / velocity.norm());
  return {0, -6 * beta, 6 * alpha, 0, -8 * alpha, 8 * beta};
}

/// Likewise for the model, which is at rest in the tunnel.
inline Coefficients incidence_terms(const StorePose& pose) {
  return incidence_terms(pose.attitude().row(0).transpose().eval());
}

/// The force and the moment that each coefficient stands for, in store axes.
inline BalanceLoad load_per_coefficient(double pressure, double diameter) {
  const double force = pressure * std::numbers::pi * diameter * diameter / 4;
  const double moment = force * diameter;
  return {-force, force, -force, moment, moment, moment};
}

inline Eigen::Vector3d model_weight(const StorePose& pose) {
  return model_mass * gravity * pose.attitude().row(2).transpose();
}

/// The same load, with its moment taken about a point `ahead` further forward.
inline BalanceLoad moved_ahead(BalanceLoad load, double ahead) {
  load.tail<3>() -= Eigen::Vector3d(ahead, 0, 0).cross(load.head<3>());
  return load;
}

/// A balance in a uniform flow: the parent does not disturb it.
struct StandInBalance {
  double pressure = nominal_pressure;

  BalanceLoad operator()(const StorePose& pose) const {
    const Coefficients C = Coefficients(0.9, 0, 0, 0, 0, 0) + incidence_terms(pose);
    BalanceLoad load = load_per_coefficient(pressure, model_diameter).cwiseProduct(C);
    load.head<3>() += model_weight(pose);
    return moved_ahead(load, balance_ahead);
  }
};

/// Reduces a raw reading: less the model's weight, and about the centre of gravity.
inline Coefficients coefficients(const BalanceLoad& raw, const StorePose& pose, double pressure) {
  BalanceLoad load = moved_ahead(raw, -balance_ahead);
  load.head<3>() -= model_weight(pose);
  return load.cwiseQuotient(load_per_coefficient(pressure, model_diameter));
}

/// Why a raw reading stops the rig, if it does.
inline std::optional<std::string_view> balance_fault(const BalanceLoad& raw) {
  static constexpr std::pair<double, std::string_view> limits[] = {
      {50, "balance overload: axial force"},    {200, "balance overload: side force"},
      {200, "balance overload: normal force"},  {1, "balance overload: rolling moment"},
      {5, "balance overload: pitching moment"}, {5, "balance overload: yawing moment"}};
  if (!raw.allFinite()) return "the balance reading is not finite";
  for (int i = 0; i < 6; ++i) {
    if (std::abs(raw[i]) > limits[i].first) return limits[i].second;
  }
  return std::nullopt;
}

}  // namespace tsr
