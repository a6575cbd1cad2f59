// error: the pose and the shape need one scalar
#include <linkwork/geometry/distance.hpp>

auto placed(const Eigen::Isometry3f& X, const linkwork::Sphere<>& ball) { return X * ball; }
