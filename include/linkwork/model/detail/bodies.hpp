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

constexpr Xyz to_xyz(const Vec3<double>& a) { return {a.x, a.y, a.z}; }

constexpr Inertia to_inertia(const Sym3<Vec3<double>>& tensor) {
  const auto& [diagonal, off] = tensor;
  // No moment is negative but by rounding.
  return {std::max(diagonal.x, 0.0),
          std::max(diagonal.y, 0.0),
          std::max(diagonal.z, 0.0),
          off.z,
          off.y,
          off.x};
}

constexpr Sym3<Vec3<double>> tensor_of(const Body& body) {
  const auto& [xx, yy, zz, xy, xz, yz] = body.inertia;
  return {{xx, yy, zz}, {yz, xz, xy}};
}

/// The body that has these moments.
constexpr Body body_of(const Moments<double>& moments) {
  const Vec3<double> com = (moments.m > 0 ? 1 / moments.m : 0) * moments.h;
  return {moments.m, to_xyz(com), to_inertia(translate(moments, -com).tensor())};
}

/// The same body, described in frame A.
constexpr Body moved(const Pose<double>& X_AB, const Body& body_B) {
  return {body_B.mass, to_xyz(X_AB * body_B.com), to_inertia(rotate(X_AB.R, tensor_of(body_B)))};
}

/// Two bodies as one, by the parallel axis theorem. Adding an empty body rounds nothing.
constexpr Body joined(const Body& a, const Body& b) {
  if (a.mass == 0) return {b.mass, b.com, to_inertia(tensor_of(a) + tensor_of(b))};
  const double share = b.mass / (a.mass + b.mass);
  const Vec3<double> apart = b.com - a.com;
  const Moments reduced_mass{a.mass * share, zero3, no_mass.K};
  return {a.mass + b.mass, to_xyz(a.com + share * apart),
          to_inertia(tensor_of(a) + tensor_of(b) + translate(reduced_mass, apart).tensor())};
}

}  // namespace linkwork::detail
