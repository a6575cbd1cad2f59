// A five-axis arm with a forked hand, written as robots ship: URDF, SRDF and a mesh for each link.
#pragma once

#include "part.hpp"
#include "support/output.hpp"

namespace cell {

/// Writes arm.urdf, arm.srdf and the meshes. At zero, the arm points straight up.
inline void write_small_arm(example::Output& output) {
  std::ostringstream urdf, srdf;
  std::string parent;
  const auto link = [&](const std::string& name, const Part& part) {
    output.write(name + ".obj", part.obj());
    urdf << "  <link name='" << name
         << "'>\n    <inertial><mass value='0.5'/><inertia ixx='1e-3' iyy='1e-3' izz='1e-3' "
            "ixy='0' ixz='0' iyz='0'/></inertial>\n    <collision><geometry><mesh filename='"
         << name << ".obj'/></geometry></collision></link>\n";
    parent = name;
  };
  const auto joint = [&](const std::string& child, double height, const char* axis, double limit) {
    urdf << "  <joint name='" << child << "' type='revolute'><parent link='" << parent
         << "'/><child link='" << child << "'/>\n    <origin xyz='0 0 " << height
         << "'/><axis xyz='" << axis << "'/><limit lower='" << -limit << "' upper='" << limit
         << "' effort='20' velocity='2'/></joint>\n";
    srdf << "  <disable_collisions link1='" << parent << "' link2='" << child << "'/>\n";
  };

  link("base", Part().drum(0.09, 0, 0.015).drum(0.065, 0.01, 0.07));
  joint("turret", 0.072, "0 0 1", 3);
  link("turret", Part().drum(0.06, 0, 0.05).plate(0.045, 0.045, 0.04, 0.11, -0.03, 0.03));
  joint("upper_arm", 0.11, "0 1 0", 1.6);
  link("upper_arm", Part()
                        .plate(0.048, 0, 0.038, 0.3, -0.052, -0.032)
                        .plate(0.048, 0, 0.038, 0.3, 0.032, 0.052)
                        .plate(0.022, 0.11, 0.02, 0.16, -0.04, 0.04));
  joint("forearm", 0.3, "0 1 0", 2.3);
  link("forearm", Part().plate(0.042, 0, 0.026, 0.27, -0.03, 0.03));
  joint("wrist", 0.27, "0 1 0", 1.8);
  link("wrist", Part()
                    .plate(0.028, 0, 0.024, 0.04, -0.044, -0.032)
                    .plate(0.028, 0, 0.024, 0.04, 0.032, 0.044)
                    .plate(0.012, 0.048, 0.012, 0.054, -0.04, 0.04));
  joint("hand", 0.068, "0 0 1", 3);
  link("hand", Part()
                   .drum(0.026, 0, 0.025)
                   .block({-0.04, -0.014, 0.02}, {0.04, 0.014, 0.036})
                   .block({-0.04, -0.01, 0.03}, {-0.028, 0.01, 0.09})
                   .block({0.028, -0.01, 0.03}, {0.04, 0.01, 0.09}));
  output.write("arm.urdf", "<robot name='small arm'>\n" + urdf.str() + "</robot>\n");
  output.write("arm.srdf", "<robot name='small arm'>\n" + srdf.str() + "</robot>\n");
}

}  // namespace cell
