// What a robot is described with. SI units and radians throughout.
#pragma once

#include <limits>
#include <linkwork/math/frame.hpp>
#include <linkwork/math/placement.hpp>
#include <string_view>

namespace linkwork {

enum class JointType { revolute, prismatic };

/// Entries of an inertia tensor about the centre of mass [kg m^2], signed as in URDF.
struct Inertia {
  double xx = 0;
  double yy = 0;
  double zz = 0;
  double xy = 0;
  double xz = 0;
  double yz = 0;
};

/// A rigid body, described in the frame that carries it.
struct Body {
  double mass = 0;  ///< [kg]
  Xyz com = {};     ///< Centre of mass [m].
  Inertia inertia = {};
};

/// The range of a joint or a coordinate, unbounded by default. Dynamics does not enforce it.
struct Limits {
  double lower = -std::numeric_limits<double>::infinity();    ///< [rad] or [m]
  double upper = std::numeric_limits<double>::infinity();     ///< [rad] or [m]
  double velocity = std::numeric_limits<double>::infinity();  ///< [rad/s] or [m/s]
  double effort = std::numeric_limits<double>::infinity();    ///< [N m] or [N]
};

/// What resists a joint's motion: viscous v + coulomb sign(v). Only friction_torque applies it.
struct Friction {
  double viscous = 0;  ///< [N m s/rad] or [N s/m]
  double coulomb = 0;  ///< [N m] or [N]
};

/// A moving joint and the link behind it.
struct Joint {
  std::string_view name = {};
  std::string_view link = {};  ///< Names the link's frame. Empty: the joint's name.
  JointType type = JointType::revolute;
  Placement placement = {};  ///< The link's frame in the parent's, with the joint at zero.
  Xyz axis = {0, 0, 1};      ///< In the link's frame, through its origin. Any length but zero.
  Body body = {};            ///< In the link's frame.
  Limits limits = {};
  double rotor_inertia = 0;  ///< Reflected to the joint: rotor times ratio^2 [kg m^2] or [kg].
  Friction friction = {};
};

/// An independent coordinate that is no joint's position, such as a motor of a differential.
struct Coordinate {
  std::string_view name = {};
  Limits limits = {};
  double rotor_inertia = 0;  ///< Reflected to the coordinate [kg m^2] or [kg].
};

/// One term of a coupling: `ratio` times the position of the named coordinate or joint.
struct Leader {
  std::string_view name = {};
  double ratio = 1;
};

/// Which Denavit-Hartenberg convention a table follows.
enum class Dh {
  standard,  ///< Rz(theta) Tz(d) Tx(a) Rx(alpha): joint i turns about z of frame i - 1.
  modified   ///< Craig's Rx(alpha) Tx(a) Rz(theta) Tz(d): joint i turns about z of frame i.
};

/// One row of a DH table. The joint's position adds to theta if revolute, or to d if prismatic.
struct DhRow {
  JointType type = JointType::revolute;
  double a = 0;      ///< [m]
  double alpha = 0;  ///< [rad]
  double d = 0;      ///< [m]
  double theta = 0;  ///< [rad]
  Body body = {};    ///< In the row's own DH frame.
  Limits limits = {};
  double rotor_inertia = 0;  ///< Reflected to the joint [kg m^2] or [kg].
};

namespace detail {

/// The body's moments about the origin of the frame that carries it.
constexpr Moments<double> moments_of(const Body& body) {
  const auto& [xx, yy, zz, xy, xz, yz] = body.inertia;
  const Sym3 K{0.5 * Vec3{yy + zz - xx, xx + zz - yy, xx + yy - zz}, -Vec3{yz, xz, xy}};
  return translate(Moments{body.mass, zero3, K}, body.com);
}

}  // namespace detail
}  // namespace linkwork
