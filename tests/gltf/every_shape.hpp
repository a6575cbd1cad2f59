// A small cell with every kind of shape, and with names that are hard to write.
#pragma once

#include <linkwork/io/make_mesh.hpp>
#include <linkwork/io/view.hpp>
#include <linkwork/model/builder.hpp>

namespace every_shape {

namespace lw = linkwork;

inline const std::string quoted = "say \"hi\\\" </script>\n\t\x1b\x7f \xc3\xa9\xf0\x9f\xa6\xbe";

/// Latin-1, a surrogate, an overlong slash, a code past Unicode, a NUL and a cut-off character.
inline const std::string not_unicode =
    std::string("\xe9|\xed\xa0\x80|\xc0\xaf|\xf4\x90\x80\x80|") + '\0' + "|\xe2\x82";

inline lw::Model<> robot(const lw::Xyz& gravity = {0, 0, -9.81}) {
  lw::Builder builder({.gravity = gravity, .base = lw::translation({0.1, 0, 0.2})});
  const lw::Frame arm = builder.add_joint(lw::Builder::base(), {.name = "turn", .link = "arm"});
  const lw::Frame slide = builder.add_joint(arm, {.name = "slide",
                                                  .type = lw::JointType::prismatic,
                                                  .placement = lw::translation({0.5, 0, 0}),
                                                  .axis = {1, 0, 0}});
  builder.add_frame(slide, "tip \"\xff\"",
                    lw::translation({0.2, 0, 0}) * lw::rotation_rpy(0.3, -2, 1));
  return builder.build();
}

/// Two sheets that meet like the pages of an open book.
inline lw::Mesh book() {
  return lw::make_mesh(
      Eigen::Matrix<double, 3, 4>{{0, 0, 0.1, 0}, {0, 0, 0, 0.1}, {0, 0.1, 0.05, 0.05}},
      Eigen::Matrix<int, 3, 2>{{0, 0}, {1, 1}, {2, 3}});
}

inline std::vector<lw::Obstacle> solids(double margin) {
  const std::vector<lw::Vector3<>> corners{
      {0, 0, 0}, {0.2, 0, 0}, {0, 0.2, 0}, {0, 0, 0.2}, {0.02, 0.02, 0.02}};
  std::vector<lw::Obstacle> row{
      {"sphere", lw::Sphere({0, 0, 0}, 0.1)},
      {"capsule", lw::Capsule({0, 0, 0}, {0.05, 0.1, 0.2}, 0.05)},
      {"triangle", lw::Triangle({0, 0, 0}, {0.2, 0, 0}, {0, 0.1, 0.2})},
      {"rectangle", lw::Rectangle({0, 0, 0}, {0.1, 0, 0}, {0, 0.05, 0.1})},
      {"box", lw::Box({0, 0, 0}, {0.06, 0.06, 0}, {0.05, -0.05, 0}, {0, 0, 0.1})},
      {"cylinder", lw::Cylinder({0, 0, 0}, {0.02, 0.03, 0.04}, 0.1)},
      {"convex", lw::Convex(corners)},
      {"mesh", book()}};
  for (double x = -1.2; lw::Obstacle & obstacle : row) {
    const Eigen::Isometry3d X(Eigen::Translation3d(x += 0.3, margin > 0 ? -1.3 : 1.3, 0.2));
    obstacle = {obstacle.name + (margin > 0 ? " with margin" : ""), X * obstacle.shape, margin};
  }
  return row;
}

inline lw::Scene scene(const lw::Model<>& model) {
  return {.moving = {{"bar", model.frame("arm"), lw::Capsule({0, 0, 0}, {0.4, 0, 0}, 0.05)},
                     {quoted, lw::Frame(3), book()},
                     {not_unicode, lw::Frame(3), lw::Sphere({0, 0, 0}, 0), 0.03}},
          .groups = {{"plain", 0.02, solids(0)},
                     {"grown", 0.02, solids(0.03)},
                     {quoted,
                      0.05,
                      {{"floor", lw::HalfSpace({0, 0, 2}, -0.2), 0.05},
                       {"wall", lw::HalfSpace({-1, 0.2, 0}, -1.3)},
                       {"point", lw::Sphere({-1, 0, 1}, 0)},
                       {"wire", lw::Triangle({-1, 0, 0.6}, {-1, 0.3, 0.7}, {-1, 0.6, 0.8})}}},
                     {"empty", 0.1}},
          .self_collision = lw::SelfCollision{0.01}};
}

/// The arm swings round and reaches out, into the wall and out of it again.
inline std::vector<Eigen::VectorXd> postures() {
  std::vector<Eigen::VectorXd> result(24, Eigen::VectorXd(2));
  for (int i = 0; Eigen::VectorXd & q : result) {
    q << -1.5 + 0.15 * i, 0.1 + 0.04 * i;
    ++i;
  }
  return result;
}

}  // namespace every_shape
