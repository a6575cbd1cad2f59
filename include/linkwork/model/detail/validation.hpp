// The checks that set-up applies to a description. Each failure names its owner and the value.
#pragma once

#include <linkwork/math/detail/fail.hpp>
#include <linkwork/model/detail/bodies.hpp>

namespace linkwork::detail {

/// An inertia this small is what rounding leaves of zero, in a body of a robot of this scale. A
/// robot that states no length at all is taken to be a decimetre in size.
constexpr double inertia_noise(const Body& body, RobotScale scale) {
  scale.include(body);
  const double length = scale.length > 0 ? scale.length : 0.1;
  return 1e-13 * scale.mass * length * length;
}

/// The body, with zero for a mass or a moment that is negative only by rounding.
constexpr Body without_noise(Body body, const RobotScale& scale) {
  Inertia& inertia = body.inertia;
  const double noise =
      inertia_noise(body, scale) + 2e-7 * std::max({inertia.xx, inertia.yy, inertia.zz, 0.0});
  for (double* moment : {&inertia.xx, &inertia.yy, &inertia.zz}) {
    if (is_finite(*moment) && *moment < 0 && -*moment <= noise) *moment = 0;
  }
  if (is_finite(body.mass) && body.mass < 0 && -body.mass <= 1e-13 * scale.mass) body.mass = 0;
  return body;
}

/// Checks the numbers of one named joint, link or frame.
struct Check {
  std::string_view kind;
  std::string_view name;

  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    fail(kind, " '", name, "': ", parts...);
  }

  constexpr void finite(std::string_view what, double x) const {
    if (!is_finite(x)) refuse(what, " must be finite, but is ", x);
  }

  constexpr void finite(std::string_view what, const Vec3<double>& a) const {
    if (is_finite(a.x) && is_finite(a.y) && is_finite(a.z)) return;
    for (const double x : {a.x, a.y, a.z}) finite(what, x);
  }

  constexpr void not_negative(std::string_view what, double x) const {
    finite(what, x);
    if (x < 0) refuse(what, " must not be negative, but is ", x);
  }

  /// Infinity passes.
  constexpr void positive(std::string_view what, double x) const {
    if (!(x > 0)) refuse(what, " must be positive, but is ", x);
  }

  constexpr void positive_finite(std::string_view what, double x) const {
    finite(what, x);
    positive(what, x);
  }

  constexpr void rigid(std::string_view what, const Placement& placement) const {
    const auto [R, p] = to_pose(placement);
    for (const Vec3<double>& column : {R.x, R.y, R.z, p}) finite(what, column);
    const Vec3<double> miss = cross(R.x, R.y) - R.z;
    for (const double error :
         {dot(R.x, R.x) - 1, dot(R.y, R.y) - 1, dot(R.x, R.y), miss.x, miss.y, miss.z}) {
      if (magnitude(error) > 1e-9) {
        refuse(what, " must have right-handed orthonormal axes to 1e-9, but is off by ", error);
      }
    }
  }

  /// Returns the body without its rounding noise.
  constexpr Body body(const Body& given, const RobotScale& scale = {}) const {
    const Body body = without_noise(given, scale);
    const Inertia& inertia = body.inertia;
    not_negative("mass", body.mass);
    finite("centre of mass", body.com);
    not_negative("inertia xx", inertia.xx);
    not_negative("inertia yy", inertia.yy);
    not_negative("inertia zz", inertia.zz);
    finite("product of inertia", {inertia.xy, inertia.xz, inertia.yz});
    return body;
  }

  constexpr void axis(const Xyz& axis) const {
    finite("axis", axis);
    if (axis.x == 0 && axis.y == 0 && axis.z == 0) refuse("axis must not be zero");
  }

  constexpr void friction(const Friction& friction) const {
    not_negative("viscous damping", friction.viscous);
    not_negative("Coulomb friction", friction.coulomb);
  }

  constexpr void limits(const Limits& limits) const {
    constexpr Limits unbounded;
    if (is_nan(limits.lower) || is_nan(limits.upper) || limits.lower > limits.upper ||
        limits.lower == unbounded.upper || limits.upper == unbounded.lower) {
      refuse("limits must have lower <= upper, but are ", limits.lower, " and ", limits.upper);
    }
    if (is_nan(limits.velocity) || limits.velocity != unbounded.velocity)
      not_negative("velocity limit", limits.velocity);
    if (is_nan(limits.effort) || limits.effort != unbounded.effort)
      not_negative("effort limit", limits.effort);
  }
};

/// Whether Check::body would pass a body that has no noise, for use in a cycle.
constexpr bool is_valid(const Body& body) noexcept {
  const Inertia& inertia = body.inertia;
  return body.mass >= 0 && inertia.xx >= 0 && inertia.yy >= 0 && inertia.zz >= 0 &&
         is_finite(body.mass + body.com.x + body.com.y + body.com.z + inertia.xx + inertia.yy +
                   inertia.zz + inertia.xy + inertia.xz + inertia.yz);
}

/// Whether the principal moments obey the triangle inequality, to a millionth of their sum. They
/// do exactly when the second moment has no negative eigenvalue (Sylvester's criterion).
constexpr bool obeys_triangle_inequality(const Inertia& inertia) {
  const double trace = inertia.xx + inertia.yy + inertia.zz;
  if (trace == 0) return inertia.xy == 0 && inertia.xz == 0 && inertia.yz == 0;
  const auto second = moments_of({.inertia = inertia}).K.full();
  const Mat3 K{(1 / trace) * second.x + 1e-6 * unit_x, (1 / trace) * second.y + 1e-6 * unit_y,
               (1 / trace) * second.z + 1e-6 * unit_z};
  return K.x.x > 0 && cross(K.x, K.y).z > 0 && dot(cross(K.x, K.y), K.z) > 0;
}

}  // namespace linkwork::detail
