// The ways in which libraries write the state of a floating root.
#pragma once

namespace linkwork {

/// How the first 7 numbers of q, and the first 6 of v, a and tau, are to be read. In all of them q
/// starts with the root's position in the world, and a is the rate of v.
enum class RootConvention {
  linkwork,   ///< The quaternion is x, y, z, w. Both parts of a 6-vector are in world axes.
  pinocchio,  ///< The quaternion is x, y, z, w. Both parts are in the root's own axes.
  mujoco  ///< The quaternion is w, x, y, z. The linear part is in world axes, the other in its own.
};

}  // namespace linkwork
