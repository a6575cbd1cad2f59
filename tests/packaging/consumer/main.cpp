// A user's program: a planar arm of two point masses, checked against its closed form.
#include <linkwork/linkwork.hpp>

#include <array>
#include <cmath>
#include <iostream>

namespace lw = linkwork;

constexpr double l1 = 0.5, l2 = 0.4, m1 = 2, m2 = 1, g = 9.81;
constexpr std::array rows{lw::DhRow{.a = l1, .body = {.mass = m1}},
                          lw::DhRow{.a = l2, .body = {.mass = m2}}};

int main() {
  const auto arm = lw::from_dh(lw::Dh::standard, rows, {.gravity = {0, -g, 0}});
  const Eigen::Vector2d q(0.3, 0.8), v(0, 0), a(0, 2);

  const double elbow = m2 * g * l2 * std::cos(q[0] + q[1]);
  const Eigen::Vector2d weight((m1 + m2) * g * l1 * std::cos(q[0]) + elbow, elbow);
  const Eigen::Vector2d inertial(m2 * l2 * (l2 + l1 * std::cos(q[1])) * a[1], m2 * l2 * l2 * a[1]);

  const double error = (lw::gravity_torque(arm, q) - weight).norm() +
                       (lw::inverse_dynamics(arm, q, v, a) - weight - inertial).norm();
  std::cout << "torque error: " << error << " N m\n";
  return error < 1e-12 ? 0 : 1;
}
