// The loader in a build without exceptions or RTTI. Every other header is included too.

#include <linkwork/io/urdf.hpp>
#include <linkwork/linkwork.hpp>

#include "checks.hpp"
#include "support/aborts.hpp"

namespace lw = linkwork;

namespace {

lw::Model<> lift(const std::string& mass) {
  return lw::parse_urdf(R"(<robot name="lift"><link name="base"/>
    <link name="car"><inertial><mass value=")" +
                        mass + R"("/>
      <inertia ixx="1" iyy="1" izz="1" ixy="0" ixz="0" iyz="0"/></inertial></link>
    <joint name="rail" type="prismatic"><parent link="base"/><child link="car"/>
      <axis xyz="0 0 1"/><limit lower="0" upper="1" effort="100" velocity="1"/></joint></robot>)");
}

}  // namespace

int main() {
  using targets::check;
  const double weight = lw::gravity_torque(lift("2"), Eigen::VectorXd::Zero(1))[0];
  check(std::abs(weight - 2 * 9.81) <= 1e-13, "a lift holds its weight");
  check(support::aborts_with("heavy", [] { lift("heavy"); }), "a bad number aborts with its text");
  return targets::finish();
}
