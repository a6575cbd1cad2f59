// A robot's drives, and their friction in a cycle.
#pragma once

#include <linkwork/actuation/detail/drive_set.hpp>

namespace linkwork {

/// One checked drive for each coordinate of a robot, in order. They serve every model with the same
/// names and tree of joints, such as a copy, a cast or a Static. With any other, set-up throws
/// Error and a cycle gives NaN.
class Drives {
 public:
  /// Ideal drives for a model: no gear, loss, inertia or limit.
  template <AnyModel M>
  explicit Drives(const M& model)
      : Drives(model, std::vector<Drive>(static_cast<std::size_t>(model.dof()))) {}

  /// Takes a drive for each of the model's coordinates. Throws Error for a wrong count, a ratio or
  /// rating that is not positive, an efficiency outside (0, 1], negative inertia or friction, or a
  /// rotor that differs from the model's by over 0.1%.
  template <AnyModel M>
  Drives(const M& model, std::vector<Drive> drives)
      : set_{detail::Owner::of(model), std::move(drives)} {
    if (size() != model.dof()) {
      detail::fail("the model has ", model.dof(), " coordinates, but there are ", size(),
                   " drives");
    }
    for (int i = 0; i < size(); ++i) {
      detail::check_drive(model.coordinate_name(i), (*this)[i]);
      detail::single_rotor(model.coordinate_name(i), model.rotor_inertia(i), (*this)[i]);
    }
  }

  /// Copies drives. Moving copies too, so that the source keeps its drives.
  Drives(const Drives&) = default;

  /// Replaces these drives with a copy of others, which are unchanged even if moved from.
  Drives& operator=(const Drives&) = default;

  /// The number of drives, which is the model's dof().
  [[nodiscard]] int size() const noexcept { return static_cast<int>(set_.list.size()); }

  /// The drive of a coordinate, whose index must be below size().
  [[nodiscard]] const Drive& operator[](int coordinate) const& noexcept {
    assert(coordinate >= 0 && coordinate < size() && "linkwork: no such coordinate");
    return set_.list[static_cast<std::size_t>(coordinate)];
  }

  /// A copy of a coordinate's drive, which outlives these temporary drives.
  [[nodiscard]] Drive operator[](int coordinate) const&& noexcept { return (*this)[coordinate]; }

 private:
  friend detail::Access;
  const detail::DriveSet& tables() const { return set_; }

  detail::DriveSet set_;
};

/// What the drives' friction applies to the robot at the velocity v [N m]: -(coulomb sign(v) +
/// viscous v), so zero at rest. The joints' share is friction_torque(model, v). NaN for a wrong
/// size, a speed that is not finite or the drives of another robot. O(n).
template <AnyModel M, VectorFor<M> V>
[[nodiscard]] LINKWORK_INLINE JointVector<M, V> friction_torque(const M& model, const V& v,
                                                                const Drives& drives) noexcept {
  auto tau = detail::sized<JointVector<M, V>>(model.dof());
  if (detail::accepts(model, v) && detail::Access::tables(drives).owner.is(model)) {
    const auto speeds = detail::in(model, v);
    for (int i = 0; i < model.dof(); ++i) {
      const typename V::Scalar speed = detail::finite_or_nan(speeds.data()[i]);
      tau[i] = detail::friction(drives[i].friction, speed, detail::sign(speed));
    }
  } else {
    detail::fill_with_nan(tau);
  }
  return tau;
}

}  // namespace linkwork
