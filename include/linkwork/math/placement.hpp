// Vectors and rigid transforms for describing a robot. Unlike Eigen's, they work in constexpr.
#pragma once

#include <linkwork/math/detail/eigen.hpp>
#include <linkwork/math/detail/elementary.hpp>

namespace linkwork {

/// An angle in degrees, as radians. Multiples of 90 give exact right angles in a model.
[[nodiscard]] constexpr double deg(double degrees) noexcept {
  return degrees / 180 * std::numbers::pi;
}

/// A vector with the members `x`, `y` and `z`, for describing a robot. It works in constexpr.
struct Xyz : detail::Vec3<double> {
  /// The zero vector.
  constexpr Xyz() noexcept : Vec3{0, 0, 0} {}

  /// The vector with these three components.
  constexpr Xyz(double along_x, double along_y, double along_z) noexcept
      : Vec3{along_x, along_y, along_z} {}

  /// A copy of any Eigen 3-vector. Another size gives NaN, or an assertion in a debug build.
  template <detail::Shaped<3, 1> E>
  Xyz(const E& vector) noexcept
      : Vec3(detail::has_size(vector, 3) ? detail::to_vec3<double>(vector)
                                         : detail::not_a_number<double>() * Vec3{1, 1, 1}) {}

  /// The same three numbers as an Eigen vector.
  template <class S = double>
  [[nodiscard]] Vector3<S> vector() const noexcept {
    return detail::to_eigen<S>(*this);
  }
};

/// The pose of one frame in another [m], by default the identity. Converts from Eigen's transforms,
/// translations and rotations. Products read left to right, from the parent outwards.
class Placement {
 public:
  /// The identity: no shift and no turn.
  constexpr Placement() noexcept = default;

  /// The placement of a frame with these unit axes and this origin [m], all in the parent's axes.
  constexpr Placement(const Xyz& x_axis, const Xyz& y_axis, const Xyz& z_axis,
                      const Xyz& origin) noexcept
      : pose_{{x_axis, y_axis, z_axis}, origin} {}

  /// The placement that an Eigen transform, such as an Isometry3d, stands for.
  template <class S, int Mode, int Options>
  Placement(const Eigen::Transform<S, 3, Mode, Options>& X) noexcept
      : Placement(X.linear().col(0), X.linear().col(1), X.linear().col(2), X.translation()) {}

  /// The shift of an Eigen translation [m], with no turn.
  template <class S>
  Placement(const Eigen::Translation<S, 3>& shift) noexcept : Placement(Isometry<S>(shift)) {}

  /// The turn of an Eigen quaternion or angle and axis, with no shift.
  template <class Rotation>
  Placement(const Eigen::RotationBase<Rotation, 3>& turn) noexcept
      : Placement(Isometry<typename Rotation::Scalar>(turn)) {}

  /// The same pose as an Eigen transform.
  template <class S = double>
  [[nodiscard]] Isometry<S> isometry() const noexcept {
    return detail::to_eigen<S>(pose_);
  }

  /// The pose of frame C in frame A, from that of B in A and that of C in B.
  [[nodiscard]] friend constexpr Placement operator*(const Placement& X_AB,
                                                     const Placement& X_BC) noexcept {
    return Placement(X_AB.pose_ * X_BC.pose_);
  }

  /// \cond
  constexpr explicit Placement(const detail::Pose<double>& pose) noexcept : pose_(pose) {}
  constexpr explicit operator detail::Pose<double>() const noexcept { return pose_; }
  /// \endcond

 private:
  detail::Pose<double> pose_ = detail::Pose<double>::identity();
};

/// A placement that shifts by this vector [m] and does not turn.
[[nodiscard]] constexpr Placement translation(const Xyz& shift) noexcept {
  return {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, shift};
}

/// A right-handed turn about x [rad]. The double nearest a multiple of pi/2 is that multiple.
[[nodiscard]] constexpr Placement rotation_x(double angle) noexcept {
  return Placement(detail::turned_about_x(detail::angle_of(angle)));
}

/// A right-handed turn about y [rad]. The double nearest a multiple of pi/2 is that multiple.
[[nodiscard]] constexpr Placement rotation_y(double angle) noexcept {
  const auto [c, s] = detail::angle_of(angle);
  return {{c, 0, -s}, {0, 1, 0}, {s, 0, c}, {}};
}

/// A right-handed turn about z [rad]. The double nearest a multiple of pi/2 is that multiple.
[[nodiscard]] constexpr Placement rotation_z(double angle) noexcept {
  return Placement(detail::turned_about_z(detail::angle_of(angle)));
}

/// The turn Rz(yaw) Ry(pitch) Rx(roll), with angles as in URDF [rad].
[[nodiscard]] constexpr Placement rotation_rpy(double roll, double pitch, double yaw) noexcept {
  return rotation_z(yaw) * rotation_y(pitch) * rotation_x(roll);
}

}  // namespace linkwork
