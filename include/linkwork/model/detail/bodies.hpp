// The parts of a description in the kernels' terms.
#pragma once

#include <linkwork/model/parts.hpp>

namespace linkwork::detail {

constexpr Pose<double> to_pose(const Placement& X) { return X.operator Pose<double>(); }

constexpr double largest_entry(const Vec3<double>& a) {
  return std::max({magnitude(a.x), magnitude(a.y), magnitude(a.z)});
}

/// A robot's largest mass and length, against which rounding noise is judged in any units.
struct RobotScale {
  double mass = 0;
  double length = 0;

  constexpr void include(const Vec3<double>& shift) {
    length = std::max(length, largest_entry(shift));
  }
  constexpr void include(const Body& body) {
    mass = std::max(mass, body.mass);
    include(body.com);
  }
};

/// The body's moments about the origin of the frame that carries it.
constexpr Moments<double> moments_of(const Body& body) {
  const auto& [xx, yy, zz, xy, xz, yz] = body.inertia;
  const Sym3 K{0.5 * Vec3{yy + zz - xx, xx + zz - yy, xx + yy - zz}, -Vec3{yz, xz, xy}};
  return translate(Moments{body.mass, zero3, K}, body.com);
}

}  // namespace linkwork::detail
