// A robot with all that its drives have to overcome.
#pragma once

#include <array>
#include <linkwork/actuation/springs.hpp>
#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/identification/detail/losses.hpp>

namespace linkwork {

/// How a joint's dry friction sets in. At the speed v it is the model's Coulomb friction times the
/// sum of share v / sqrt(v^2 + speed^2), so it is smooth through zero.
struct FrictionCurve {
  std::array<double, 4> speeds = {0.01, 0.01, 0.01, 0.01};  ///< Above zero [rad/s] or [m/s].
  std::array<double, 4> shares = {1, 0, 0, 0};              ///< None is negative. They add up to 1.
};

/// What a coordinate's drive adds to the model, and how well its torque is known.
struct FittedDrive {
  double offset = 0;  ///< The torque that is logged where none acts [N m] or [N].

  /// The dry friction for each unit of torque that the drive passes on. It sets in at the second
  /// speed of its joint's curve.
  double load_friction = 0;
  double error = 0;  ///< The RMS error on samples that were not fitted [N m] or [N].
};

/// What identify fits and load_fit reads. Threads may share it.
struct FittedRobot {
  Model<> model = {};    ///< The robot, with the fitted bodies, rotors and friction.
  Springs springs = {};  ///< The spring compensators that the logs showed.
  std::vector<FrictionCurve> curves = {};  ///< One for each moving joint.
  std::vector<FittedDrive> drives = {};    ///< One for each coordinate.

  /// What the drives must give at (q, v, a), with all that was fitted [N m or N]: inverse dynamics,
  /// friction and offsets, less the springs. O(n).
  template <VectorFor<Model<>> Q, detail::VectorLike<Model<>, Q> V,
            detail::VectorLike<Model<>, Q> A>
    requires std::same_as<typename Q::Scalar, double>
  [[nodiscard]] LINKWORK_INLINE JointVector<Model<>> torque(const Q& q, const V& v,
                                                            const A& a) const noexcept {
    return with_losses(inverse_dynamics(model, q, v, a), q, v);
  }

  /// What the drives must give at (q, v, a) while the robot carries a payload [N m or N]. O(n).
  template <VectorFor<Model<>> Q, detail::VectorLike<Model<>, Q> V,
            detail::VectorLike<Model<>, Q> A>
    requires std::same_as<typename Q::Scalar, double>
  [[nodiscard]] LINKWORK_INLINE JointVector<Model<>> torque(const Q& q, const V& v, const A& a,
                                                            const Payload& payload) const noexcept {
    return with_losses(inverse_dynamics(with_payload(model, payload), q, v, a), q, v);
  }

 private:
  LINKWORK_INLINE JointVector<Model<>> with_losses(JointVector<Model<>> tau, const auto& q,
                                                   const auto& v) const {
    tau -= spring_torque(model, q, springs);
    if (!detail::accepts(model, v) ||
        !detail::add_losses(*this, detail::in(model, v).data(), tau.data(), tau.data()))
      detail::fill_with_nan(tau);
    return tau;
  }
};

}  // namespace linkwork
