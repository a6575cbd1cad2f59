// Placements against Eigen's transforms, and their exact right angles.

#include <linkwork/math/placement.hpp>
#include <numbers>

#include "support/catch.hpp"
#include "support/random.hpp"

using namespace support;
using Eigen::AngleAxisd;
using Eigen::Isometry3d;
using Eigen::Vector3d;

namespace {

MatrixXd matrix(const lw::Placement& X) { return dense(X.isometry().matrix()); }

Isometry3d turn(int axis, double angle) {
  return Isometry3d(AngleAxisd(angle, Vector3d::Unit(axis)));
}

const List<lw::Placement (*)(double)> rotations{lw::rotation_x, lw::rotation_y, lw::rotation_z};

}  // namespace

TEST_CASE("Rotations and products agree with Eigen's", "[placement]") {
  Random random(13);
  for (const double size : {1e-9, 4.0, 1e3, 9e5, 1e12}) {
    for (int i = 0; i < 20; ++i) {
      const VectorXd x = random.vector(6, size);
      CAPTURE(x[0], x[1], x[2]);
      for (int axis = 0; axis < 3; ++axis) {
        CHECK(difference(matrix(rotations[axis](x[0])), dense(turn(axis, x[0]).matrix())) <= 1e-15);
      }
      const Isometry3d X = random.placement();
      const Vector3d shift = x.tail<3>();
      const Isometry3d expected =
          X * Eigen::Translation3d(shift) * turn(2, x[2]) * turn(1, x[1]) * turn(0, x[0]);
      const lw::Placement actual =
          lw::Placement(X) * lw::translation(shift) * lw::rotation_rpy(x[0], x[1], x[2]);
      CHECK(difference(matrix(actual), dense(expected.matrix())) <= 1e-14);
    }
  }
}

TEST_CASE("The double nearest a multiple of a right angle is that multiple", "[placement]") {
  for (int quarters = -40; quarters <= 40; ++quarters) {
    const auto nearest = static_cast<double>(quarters * (std::numbers::pi_v<long double> / 2));
    for (const double angle : {nearest, lw::deg(90 * quarters), quarters * std::numbers::pi / 2}) {
      for (int axis = 0; axis < 3; ++axis) {
        CAPTURE(quarters, axis);
        MatrixXd exact = dense(turn(axis, angle).matrix());
        for (int i = 0; i < 16; ++i) exact(i) = std::round(exact(i));
        CHECK(difference(matrix(rotations[axis](angle)), exact) == 0);
      }
    }
  }
}

TEST_CASE("An angle that is merely close to a right angle is not rounded", "[placement]") {
  constexpr double right = std::numbers::pi / 2;
  for (const double angle : {1.5708, std::nextafter(right, 0.0), std::nextafter(right, 2.0)}) {
    CHECK(std::abs(matrix(lw::rotation_z(angle))(0, 0) / std::cos(angle) - 1) <= 1e-9);
  }
}

TEST_CASE("A placement converts from Eigen's translations and rotations", "[placement]") {
  const AngleAxisd about_y(0.7, Vector3d::UnitY());
  CHECK(difference(matrix(about_y), matrix(lw::rotation_y(0.7))) <= 1e-15);
  CHECK(difference(matrix(Eigen::Quaterniond(about_y)), matrix(lw::rotation_y(0.7))) <= 1e-15);
  CHECK(difference(matrix(Eigen::Translation3d(1, 2, 3)), matrix(lw::translation({1, 2, 3}))) == 0);
}
