// Triangles for the example's own parts, in place of a CAD program.
#pragma once

#include <linkwork/io/make_mesh.hpp>
#include <numbers>
#include <sstream>

namespace cell {

namespace lw = linkwork;
using Eigen::Vector3d;

/// A solid that is put together from prisms, which may overlap.
class Part {
 public:
  /// Adds what a convex polygon sweeps as it moves by `depth`.
  Part& prism(const std::vector<Vector3d>& polygon, const Vector3d& depth) {
    const auto first = static_cast<int>(vertices_.size()), n = static_cast<int>(polygon.size());
    for (const Vector3d& corner : polygon)
      vertices_.insert(vertices_.end(), {corner, corner + depth});
    for (int i = 0; i < n; ++i) {
      const int a = first + 2 * i, b = first + 2 * ((i + 1) % n);
      triangles_.insert(triangles_.end(), {{a, b, b + 1}, {a, b + 1, a + 1}});
      if (a != first && b != first)
        triangles_.insert(triangles_.end(), {{first, b, a}, {first + 1, a + 1, b + 1}});
    }
    return *this;
  }

  /// Adds a box with these opposite corners.
  Part& block(const Vector3d& a, const Vector3d& b) {
    return prism({a, {b.x(), a.y(), a.z()}, {b.x(), b.y(), a.z()}, {a.x(), b.y(), a.z()}},
                 {0, 0, b.z() - a.z()});
  }

  /// Adds a cylinder about z.
  Part& drum(double radius, double z0, double z1) {
    std::vector<Vector3d> circle;
    circle.reserve(4 * quarter);
    for (int i = 0; i < 4 * quarter; ++i)
      circle.emplace_back(radius * std::cos(i * step), radius * std::sin(i * step), z0);
    return prism(circle, {0, 0, z1 - z0});
  }

  /// Adds a plate from y0 to y1, with round ends of radius r0 at z0 and of radius r1 at z1.
  Part& plate(double r0, double z0, double r1, double z1, double y0, double y1) {
    std::vector<Vector3d> rim;
    for (const auto& [r, z] : {std::pair{-r0, z0}, std::pair{r1, z1}}) {
      for (int i = 0; i <= 2 * quarter; ++i)
        rim.emplace_back(-r * std::cos(i * step), y0, z + r * std::sin(i * step));
    }
    return prism(rim, {0, y1 - y0, 0});
  }

  lw::Mesh mesh(const lw::MeshOptions& options) const {
    return lw::make_mesh(Eigen::Matrix3Xd::Map(vertices_[0].data(), 3, std::ssize(vertices_)),
                         Eigen::Matrix3Xi::Map(triangles_[0].data(), 3, std::ssize(triangles_)),
                         options);
  }

  /// The text of an OBJ file.
  std::string obj() const {
    std::ostringstream text;
    for (const Vector3d& p : vertices_) text << "v " << p[0] << ' ' << p[1] << ' ' << p[2] << '\n';
    for (const Eigen::Vector3i& t : triangles_)
      text << "f " << t[0] + 1 << ' ' << t[1] + 1 << ' ' << t[2] + 1 << '\n';
    return text.str();
  }

 private:
  static constexpr int quarter = 10;  ///< The sides of a quarter circle.
  static constexpr double step = std::numbers::pi / 2 / quarter;

  std::vector<Vector3d> vertices_;
  std::vector<Eigen::Vector3i> triangles_;
};

}  // namespace cell
