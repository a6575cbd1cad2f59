// Floating robots and their states, for the tests in this folder.
#pragma once

#include <filesystem>
#include <linkwork/io/urdf.hpp>
#include <linkwork/linkwork.hpp>

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/reference.hpp"

namespace support {

using Flyer = lw::Floating<lw::Model<>>;

inline const std::string own_floating_data = LINKWORK_TEST_DATA "/floating/";

/// The values for other people's robots, which lie beside those robots' files if they are there.
inline const std::string foreign_floating_data = LINKWORK_ROBOT_DIR "/../../floating/";

/// The references list the coordinates by name, after `root` other numbers. This takes such a
/// vector to the model's order.
inline MatrixXd reordering(const lw::Model<>& model, const Reference& reference, int root) {
  MatrixXd P = MatrixXd::Zero(root + model.dof(), root + model.dof());
  P.topLeftCorner(root, root).setIdentity();
  for (int k = root; const std::string& name : reference.joints)
    P(root + model.coordinate(name), k++) = 1;
  return P;
}

/// A seeded tree whose root has a body. Every other one has couplings.
inline Flyer random_flyer(Random& random, int seed) {
  lw::Builder builder = builder_of(random.robot(
      {.joints = 1 + seed * 5 % 17, .branch = 0.5, .coupled = seed % 2 * 0.25, .massless = 0}));
  builder.add_body(lw::Builder::base(), random.body());
  return Flyer(builder.build());
}

/// Its quaternion is not of unit length.
inline VectorXd random_position(Random& random, const Flyer& robot) {
  VectorXd q = random.vector(robot.position_count(), 2);
  q[6] += 0.01;
  return q;
}

inline lw::Frame last_frame(const auto& robot) { return lw::Frame(robot.frame_count() - 1); }

}  // namespace support
