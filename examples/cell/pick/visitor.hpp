// Something that walks through the cell, and a depth camera that sees it. Drop this in a real cell.
#pragma once

#include <linkwork/geometry/distance.hpp>
#include <linkwork/geometry/transform.hpp>

#include "../part.hpp"

namespace cell {

/// It passes between the arms. A tracker knows its body, but not the plank that it carries.
struct Visitor {
  static constexpr double speed = 0.2;  ///< [m/s]
  static inline const lw::Capsule<> body{{0, 0, 0.06}, {0, 0, 0.3}, 0.05};
  static inline const lw::Box<> plank{{0, 0, 0.25}, {0.02, 0, 0}, {0, 0.14, 0}, {0, 0, 0.03}};

  static Eigen::Isometry3d pose_at(double time) {
    return Eigen::Isometry3d(Eigen::Translation3d(-0.3 + speed * time, 0, 0));
  }
};

/// Where a ray meets a convex shape, if it does. Each step leads to a plane that touches the shape.
template <class Shape>
std::optional<Vector3d> hit(Vector3d p, const Vector3d& direction, const Shape& shape) {
  for (int step = 0; step < 20; ++step) {
    const lw::Separation<> gap = lw::separation(lw::Sphere(p, 0), shape);
    if (gap.distance < 1e-4) return p;
    if (gap.normal.dot(direction) < 1e-3) break;
    p += gap.distance / gap.normal.dot(direction) * direction;
  }
  return {};
}

/// The points that a camera above the table sees, in the world. The furniture and the arms are
/// cropped away, so the view has no columns once the visitor has left it.
inline Eigen::Matrix3Xf depth_picture(double time) {
  constexpr int rows = 72, columns = 24;
  const Vector3d eye(0.3, 0, 1.2);
  const auto body = Visitor::pose_at(time) * Visitor::body;
  const auto plank = Visitor::pose_at(time) * Visitor::plank;
  Eigen::Matrix3Xf points(3, rows * columns);
  int count = 0;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Vector3d ray = Vector3d(row - rows / 2.0, column - columns / 2.0, -50).normalized();
      std::optional<Vector3d> p = hit(eye, ray, body);
      if (const auto other = hit(eye, ray, plank); other && (!p || other->z() > p->z())) p = other;
      if (p) points.col(count++) = p->cast<float>();
    }
  }
  return points.leftCols(count);
}

}  // namespace cell
