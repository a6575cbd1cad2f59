// error: ScalarFor
#include <linkwork/dynamics/inverse_dynamics.hpp>

auto torque(const linkwork::Model<>& model, const Eigen::VectorXf& q) {
  return linkwork::gravity_torque(model, q);
}
