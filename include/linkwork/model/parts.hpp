// What a robot is described with. SI units and radians throughout.
#pragma once

#include <limits>
#include <linkwork/math/frame.hpp>
#include <linkwork/math/placement.hpp>
#include <linkwork/model/label.hpp>
#include <vector>

namespace linkwork {

/// How a joint moves its link.
enum class JointType {
  revolute,  ///< It turns about its axis [rad].
  prismatic  ///< It slides along its axis [m].
};

/// Entries of an inertia tensor about the centre of mass [kg m^2], signed as in URDF.
struct Inertia {
  double xx = 0;  ///< The moment about x: the integral of (y^2 + z^2) dm.
  double yy = 0;  ///< The moment about y: the integral of (x^2 + z^2) dm.
  double zz = 0;  ///< The moment about z: the integral of (x^2 + y^2) dm.
  double xy = 0;  ///< Minus the integral of x y dm.
  double xz = 0;  ///< Minus the integral of x z dm.
  double yz = 0;  ///< Minus the integral of y z dm.
};

/// A rigid body, described in the frame that carries it.
struct Body {
  double mass = 0;       ///< Mass [kg].
  Xyz com = {};          ///< Centre of mass [m].
  Inertia inertia = {};  ///< Inertia about the centre of mass, in the frame's axes [kg m^2].
};

/// The range of a joint or a coordinate, unbounded by default. Dynamics does not enforce it.
struct Limits {
  /// The least position [rad] or [m].
  double lower = -std::numeric_limits<double>::infinity();
  /// The greatest position [rad] or [m].
  double upper = std::numeric_limits<double>::infinity();
  /// The greatest speed either way [rad/s] or [m/s].
  double velocity = std::numeric_limits<double>::infinity();
  /// The greatest torque or force either way [N m] or [N].
  double effort = std::numeric_limits<double>::infinity();
};

/// What resists a joint's motion: viscous v + coulomb sign(v). Inverse dynamics leaves it out;
/// friction_torque gives it.
struct Friction {
  double viscous = 0;  ///< Torque or force per unit of speed [N m s/rad] or [N s/m].
  double coulomb = 0;  ///< Torque or force at any speed but zero [N m] or [N].
};

/// A moving joint and the link behind it.
struct Joint {
  Label name = {};                       ///< Names the joint, and its coordinate if it has one.
  Label link = {};                       ///< Names the link's frame. Empty: the joint's name.
  JointType type = JointType::revolute;  ///< Whether it turns or slides.
  Placement placement = {};  ///< The link's frame in the parent's, with the joint at zero.
  Xyz axis = {0, 0, 1};      ///< The axis, in the link's frame. Any length but zero.
  Body body = {};            ///< The link's mass, in the link's frame.
  Limits limits = {};        ///< The joint's range, speed and effort.
  double rotor_inertia = 0;  ///< Reflected to the joint: rotor times ratio^2 [kg m^2] or [kg].
  Friction friction = {};    ///< What resists the joint's motion.
};

/// An independent coordinate that is no joint's position, such as a motor of a differential.
struct Coordinate {
  Label name = {};           ///< Names the coordinate, for couplings and queries.
  Limits limits = {};        ///< The coordinate's range, speed and effort.
  double rotor_inertia = 0;  ///< Reflected to the coordinate [kg m^2] or [kg].
};

/// One term of a coupling: `ratio` times the position of the named coordinate or joint.
struct Leader {
  Label name = {};   ///< The coordinate or joint that is followed.
  double ratio = 1;  ///< How far the follower moves for each unit that the leader moves.
};

/// How a joint follows others: its position is `offset` plus the sum of ratio times leader.
struct Coupling {
  std::vector<Leader> leaders = {};  ///< The coordinates or joints that are followed.
  double offset = 0;  ///< The joint's position with every leader at zero [rad] or [m].
};

/// Which Denavit-Hartenberg convention a table follows.
enum class Dh {
  standard,  ///< Rz(theta) Tz(d) Tx(a) Rx(alpha): joint i turns about z of frame i - 1.
  modified   ///< Craig's Rx(alpha) Tx(a) Rz(theta) Tz(d): joint i turns about z of frame i.
};

/// One row of a DH table. The joint's position adds to theta if revolute, or to d if prismatic.
struct DhRow {
  JointType type = JointType::revolute;  ///< Whether the joint turns or slides.
  double a = 0;                          ///< The shift along x [m].
  double alpha = 0;                      ///< The twist about x [rad].
  double d = 0;                          ///< The shift along z [m].
  double theta = 0;                      ///< The turn about z [rad].
  Body body = {};                        ///< The link's mass, in the row's own DH frame.
  Limits limits = {};                    ///< The joint's range, speed and effort.
  double rotor_inertia = 0;              ///< Reflected to the joint [kg m^2] or [kg].
  Friction friction = {};                ///< What resists the joint's motion.
};

/// Where the arm of a DH table stands, and where its tool is.
struct DhOptions {
  Xyz gravity = {0, 0, -9.81};  ///< Gravity in world axes [m/s^2].
  Placement base = {};          ///< DH frame 0 in the world.
  Placement tool = {};          ///< The frame "tool" in the last DH frame.
};

}  // namespace linkwork
