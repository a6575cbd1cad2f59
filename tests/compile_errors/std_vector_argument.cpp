// error: is_dense|no type named 'Scalar'
#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <vector>

auto torque(const linkwork::Model<>& model, const std::vector<double>& q) {
  return linkwork::gravity_torque(model, q);
}
