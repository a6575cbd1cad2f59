// Loads a robot whose one link is a tetrahedron, and passes if its tip is 0.04 m from a point.
#include <fstream>
#include <linkwork/io/meshes.hpp>

int main() {
  std::ofstream("tip.obj") << "v 0 0 0\nv 10 0 0\nv 0 10 0\nv 0 0 10\n"
                              "f 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n";
  std::ofstream("tip.urdf") << R"(<robot name="tip"><link name="tip"><collision><geometry>
    <mesh filename="tip.obj" scale="0.001 0.001 0.001"/></geometry></collision></link></robot>)";
  const linkwork::RobotShapes robot = linkwork::load_shapes(linkwork::Urdf::load("tip.urdf"));
  const double distance = linkwork::distance(std::get<linkwork::Mesh>(robot.shapes.at(0).shape),
                                             linkwork::Sphere({0, 0, 0.05}, 0));
  return distance >= 0.038 && distance <= 0.04 ? 0 : 1;
}
