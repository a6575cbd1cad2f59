// Writes files for the glTF validator to the working folder: both forms, and a still picture.
#include "every_shape.hpp"

int main() {
  const auto robot = every_shape::robot();
  const auto scene = every_shape::scene(robot);
  const auto postures = every_shape::postures();
  linkwork::write_gltf("every_shape.glb", robot, scene, postures);
  linkwork::write_gltf("every_shape.gltf", robot, scene, postures, {.stops = {{2, {0, 3}}}});
  linkwork::write_gltf("still.glb", robot, scene, {postures.back()});
}
