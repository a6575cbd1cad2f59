// One inverse-dynamics call with linkwork. Only its compilation is measured.
#include <linkwork/dynamics/inverse_dynamics.hpp>

Eigen::VectorXd torques(const linkwork::Model<>& model, const Eigen::VectorXd& q,
                        const Eigen::VectorXd& v, const Eigen::VectorXd& a) {
  return linkwork::inverse_dynamics(model, q, v, a);
}
