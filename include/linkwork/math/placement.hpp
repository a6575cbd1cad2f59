// Vectors and rigid transforms for describing a robot. Unlike Eigen's, they work in constexpr.
#pragma once

#include <linkwork/math/detail/eigen.hpp>
#include <linkwork/math/detail/elementary.hpp>

namespace linkwork {

/// Three numbers x, y and z. Converts from any Eigen 3-vector.
struct Xyz : detail::Vec3<double> {
  constexpr Xyz() noexcept : Vec3{0, 0, 0} {}
  constexpr Xyz(double along_x, double along_y, double along_z) noexcept
      : Vec3{along_x, along_y, along_z} {}

  template <detail::Shaped<3, 1> E>
  Xyz(const E& vector) noexcept
      : Vec3(detail::has_size(vector, 3) ? detail::to_vec3<double>(vector)
                                         : detail::not_a_number<double>() * Vec3{1, 1, 1}) {}

  [[nodiscard]] Vector3<> vector() const noexcept { return {x, y, z}; }
};

/// The pose of one frame in another [m], by default the identity. Converts from Eigen's transforms,
/// translations and rotations. Products read left to right, from the parent outwards.
class Placement {
 public:
  constexpr Placement() noexcept = default;

  /// From the frame's unit axes and its origin.
  constexpr Placement(const Xyz& x_axis, const Xyz& y_axis, const Xyz& z_axis,
                      const Xyz& origin) noexcept
      : pose_{{x_axis, y_axis, z_axis}, origin} {}

  template <class S, int Mode, int Options>
  Placement(const Eigen::Transform<S, 3, Mode, Options>& X) noexcept
      : Placement(X.linear().col(0), X.linear().col(1), X.linear().col(2), X.translation()) {}

  template <class S>
  Placement(const Eigen::Translation<S, 3>& shift) noexcept : Placement(Isometry<S>(shift)) {}

  template <class Rotation>
  Placement(const Eigen::RotationBase<Rotation, 3>& turn) noexcept
      : Placement(Isometry<typename Rotation::Scalar>(turn)) {}

  [[nodiscard]] Isometry<> isometry() const noexcept { return detail::to_eigen<double>(pose_); }

  [[nodiscard]] friend constexpr Placement operator*(const Placement& X_AB,
                                                     const Placement& X_BC) noexcept {
    return Placement(X_AB.pose_ * X_BC.pose_);
  }

  // For the library's own use.
  constexpr explicit Placement(const detail::Pose<double>& pose) noexcept : pose_(pose) {}
  constexpr explicit operator detail::Pose<double>() const noexcept { return pose_; }

 private:
  detail::Pose<double> pose_ = detail::Pose<double>::identity();
};

namespace detail {

constexpr Pose<double> to_pose(const Placement& X) { return X.operator Pose<double>(); }

constexpr Pose<double> turned_about_x(const Angle<double>& t) {
  return {{unit_x, rotate_x(t, unit_y), rotate_x(t, unit_z)}, zero3};
}

constexpr Pose<double> turned_about_z(const Angle<double>& t) {
  return {{rotate_z(t, unit_x), rotate_z(t, unit_y), unit_z}, zero3};
}

}  // namespace detail

/// A shift [m].
[[nodiscard]] constexpr Placement translation(const Xyz& shift) noexcept {
  return {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, shift};
}

/// A right-handed turn about x [rad]. The double nearest a multiple of pi/2 is that multiple.
[[nodiscard]] constexpr Placement rotation_x(double angle) noexcept {
  return Placement(detail::turned_about_x(detail::angle_of(angle)));
}

/// Likewise about y.
[[nodiscard]] constexpr Placement rotation_y(double angle) noexcept {
  const auto [c, s] = detail::angle_of(angle);
  return {{c, 0, -s}, {0, 1, 0}, {s, 0, c}, {}};
}

/// Likewise about z.
[[nodiscard]] constexpr Placement rotation_z(double angle) noexcept {
  return Placement(detail::turned_about_z(detail::angle_of(angle)));
}

/// Rz(yaw) Ry(pitch) Rx(roll) [rad], as in URDF.
[[nodiscard]] constexpr Placement rotation_rpy(double roll, double pitch, double yaw) noexcept {
  return rotation_z(yaw) * rotation_y(pitch) * rotation_x(roll);
}

}  // namespace linkwork
