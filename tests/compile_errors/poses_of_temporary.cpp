// error: deleted function '[^']*poses
#include <linkwork/kinematics/pose.hpp>

void look(const Eigen::VectorXd& q) { linkwork::poses(linkwork::Model<>(), q); }
