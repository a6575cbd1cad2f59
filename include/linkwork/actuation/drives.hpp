// Motors and gears. For a prismatic coordinate, read m for rad and N for N m at the output.
#pragma once

#include <linkwork/actuation/checks.hpp>
#include <linkwork/model/arguments.hpp>
#include <numbers>
#include <vector>

namespace linkwork {

/// Revolutions per minute to rad/s.
[[nodiscard]] constexpr double rpm(double revolutions) noexcept {
  return revolutions / 30 * std::numbers::pi;
}

/// The motor and gear of one coordinate. The default is ideal and has no limits.
struct Drive {
  double ratio = 1;          ///< The motor's speed over the coordinate's.
  double efficiency = 1;     ///< Of the gear, in whichever direction power flows.
  double motor_inertia = 0;  ///< The rotor's own, not reflected [kg m^2].
  Friction friction = {};    ///< At the output.

  /// At the motor: the continuous torque [N m], the short-time torque [N m] and the speed [rad/s].
  double rated_torque = std::numeric_limits<double>::infinity();
  double rated_peak_torque = std::numeric_limits<double>::infinity();
  double rated_speed = std::numeric_limits<double>::infinity();
};

/// The rotor's inertia as the coordinate feels it, which is a model's rotor_inertia [kg m^2].
[[nodiscard]] constexpr double reflected_inertia(const Drive& drive) noexcept {
  return drive.motor_inertia * drive.ratio * drive.ratio;
}

namespace detail {

constexpr void check_drive(std::string_view coordinate, const Drive& drive) {
  const Check check{"drive of", coordinate};
  check_positive_finite(check, "ratio", drive.ratio);
  if (!(drive.efficiency > 0 && drive.efficiency <= 1)) {
    check.refuse("efficiency must be in (0, 1], but is ", drive.efficiency);
  }
  check.not_negative("motor inertia", drive.motor_inertia);
  check.friction(drive.friction);
  check_positive(check, "rated torque", drive.rated_torque);
  check_positive(check, "rated peak torque", drive.rated_peak_torque);
  check_positive(check, "rated speed", drive.rated_speed);
}

inline void check_drive_count(int dof, int count) {
  if (count != dof) fail("the model has ", dof, " coordinates, but there are ", count, " drives");
}

/// Every field, for comparing drives.
constexpr auto numbers_of(const Drive& drive) {
  const auto& [ratio, efficiency, inertia, friction, torque, peak, speed] = drive;
  return std::array{ratio,  efficiency, inertia, friction.viscous, friction.coulomb,
                    torque, peak,       speed};
}

/// The one reflected inertia that a model and a drive describe between them.
constexpr double single_rotor(std::string_view coordinate, double in_model, const Drive& drive) {
  const double in_drive = reflected_inertia(drive);
  if (in_model == 0) return in_drive;
  if (in_drive != 0 && magnitude(in_drive - in_model) > 1e-3 * in_model) {
    fail("drive of '", coordinate, "': its reflected rotor inertia is ", in_drive,
         ", but the model's is ", in_model, "; give it in one place, or the same in both");
  }
  return in_model;
}

template <class S>
constexpr int sign(const S& x) {
  return static_cast<int>(x > 0) - static_cast<int>(x < 0);
}

/// What friction applies at the speed v while the coordinate moves in `direction`, -1, 0 or 1.
template <class S>
LINKWORK_INLINE S friction(const Drive& drive, const S& v, int direction) {
  return as<Parameter<S>>(-direction * drive.friction.coulomb) -
         as<Parameter<S>>(drive.friction.viscous) * v;
}

}  // namespace detail

/// One checked drive for each coordinate, in order. They serve their model, and its Static, casts
/// and payloads.
class Drives {
 public:
  /// Ideal drives.
  template <AnyModel M>
  explicit Drives(const M& model) : drives_(static_cast<std::size_t>(model.dof())) {}

  /// Throws Error for a wrong count, a ratio or rating that is not positive, an efficiency outside
  /// (0, 1], negative inertia or friction, or a rotor that differs from the model's by over 0.1%.
  template <AnyModel M>
  Drives(const M& model, std::vector<Drive> drives) : drives_(std::move(drives)) {
    detail::check_drive_count(model.dof(), size());
    for (int i = 0; i < size(); ++i) {
      detail::check_drive(model.coordinate_name(i), (*this)[i]);
      detail::single_rotor(model.coordinate_name(i), model.rotor_inertia(i), (*this)[i]);
    }
  }

  [[nodiscard]] int size() const noexcept { return static_cast<int>(drives_.size()); }

  /// The index must be below size().
  [[nodiscard]] const Drive& operator[](int coordinate) const noexcept {
    return drives_[static_cast<std::size_t>(coordinate)];
  }

 private:
  std::vector<Drive> drives_;
};

}  // namespace linkwork

namespace linkwork::inline LINKWORK_ISA {

/// What friction applies to the robot at the velocity v [N m]: -(coulomb sign(v) + viscous v), so
/// zero at rest. NaN for a wrong size or a speed that is not finite. O(n).
template <AnyModel M, VectorFor<M> V>
[[nodiscard]] JointVector<M, V> friction_torque(const M& model, const V& v,
                                                const Drives& drives) noexcept {
  auto tau = detail::sized<JointVector<M, V>>(model.dof());
  if (detail::accepts(model, v) && drives.size() == model.dof()) {
    const auto speeds = detail::in(model, v);
    for (int i = 0; i < model.dof(); ++i) {
      const typename V::Scalar speed = detail::finite_or_nan(speeds.data()[i]);
      tau[i] = detail::friction(drives[i], speed, detail::sign(speed));
    }
  } else {
    detail::fill_with_nan(tau);
  }
  return tau;
}

}  // namespace linkwork::inline LINKWORK_ISA
