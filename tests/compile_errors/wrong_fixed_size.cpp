// error: no matching function for call to 'gravity_torque.*sizes_may_agree
#include <linkwork/dynamics/inverse_dynamics.hpp>

auto torque(const linkwork::Model<double, 2>& model, const Eigen::Vector3d& q) {
  return linkwork::gravity_torque(model, q);
}
