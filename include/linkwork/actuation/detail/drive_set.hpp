// A robot's drives as they are stored, their checks and their friction.
#pragma once

#include <linkwork/actuation/detail/owner.hpp>
#include <linkwork/actuation/drive.hpp>
#include <linkwork/model/detail/validation.hpp>

namespace linkwork::detail {

struct DriveSet {
  Owner owner;
  std::vector<Drive> list;
};

constexpr void check_drive(std::string_view coordinate, const Drive& drive) {
  const Check check{"drive of", coordinate};
  check.positive_finite("ratio", drive.ratio);
  if (!(drive.efficiency > 0 && drive.efficiency <= 1)) {
    check.refuse("efficiency must be in (0, 1], but is ", drive.efficiency);
  }
  check.not_negative("motor inertia", drive.motor_inertia);
  check.friction(drive.friction);
  check.positive("rated torque", drive.rated_torque);
  check.positive("rated peak torque", drive.rated_peak_torque);
  check.positive("rated speed", drive.rated_speed);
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

/// What friction applies at the speed v during a motion in `direction`, which is -1, 0 or 1.
template <class S>
LINKWORK_INLINE S friction(const Friction& law, const S& v, int direction) {
  return as<Parameter<S>>(-direction * law.coulomb) - as<Parameter<S>>(law.viscous) * v;
}

}  // namespace linkwork::detail
