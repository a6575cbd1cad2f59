// One inverse-dynamics call with Pinocchio. Only its compilation is measured.
#include <pinocchio/algorithm/rnea.hpp>

Eigen::VectorXd torques(const pinocchio::Model& model, pinocchio::Data& data,
                        const Eigen::VectorXd& q, const Eigen::VectorXd& v,
                        const Eigen::VectorXd& a) {
  return pinocchio::rnea(model, data, q, v, a);
}
