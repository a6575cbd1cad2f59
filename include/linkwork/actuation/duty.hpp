// The work that a robot's drives must do. It runs the dynamics once, at set-up; sizing and spring
// design then read it as often as they like.
#pragma once

#include <linkwork/actuation/demand.hpp>
#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/model/payload.hpp>

namespace linkwork {

/// What duty_of returns. It refers to no model.
class Duty {
 public:
  /// Appends more work, such as another move. Throws Error unless the drives are the same.
  Duty& operator+=(const Duty& more) {
    if (more.axes_.size() != axes_.size()) {
      detail::fail("a duty of ", more.axes_.size(), " coordinates cannot join one of ",
                   axes_.size());
    }
    std::vector<detail::AxisDuty> sum = axes_;
    for (std::size_t i = 0; i < sum.size(); ++i) {
      const detail::AxisDuty& axis = more.axes_[i];
      if (detail::numbers_of(axis.drive) != detail::numbers_of(sum[i].drive)) {
        detail::fail("drive of '", axis.name, "': it differs between the duties to be joined");
      }
      sum[i].demands.insert(sum[i].demands.end(), axis.demands.begin(), axis.demands.end());
    }
    axes_ = std::move(sum);
    return *this;
  }

 private:
  friend detail::Access;
  explicit Duty(const std::vector<detail::AxisDuty>& axes) : axes_(axes) {}
  const std::vector<detail::AxisDuty>& tables() const { return axes_; }

  std::vector<detail::AxisDuty> axes_;
};

namespace detail {

inline const AxisDuty& axis_of(const Duty& duty, int coordinate) {
  const std::vector<AxisDuty>& axes = Access::tables(duty);
  if (coordinate < 0 || coordinate >= std::ssize(axes)) {
    fail("the duty has no coordinate of index ", coordinate, "; it has ", axes.size());
  }
  return axes[static_cast<std::size_t>(coordinate)];
}

}  // namespace detail
}  // namespace linkwork

namespace linkwork::inline LINKWORK_ISA {

/// The work of following a motion, with the drives' friction. Rotor inertia counts once, whether
/// the model gives it, the drive or both. Throws Error if they disagree, and for a sample that has
/// the wrong size, is not finite or goes back in time. O(n samples).
template <AnyModel M>
  requires std::same_as<typename M::Scalar, double>
[[nodiscard]] Duty duty_of(const M& model, const Trajectory& trajectory, const Drives& drives) {
  const int n = model.dof();
  detail::check_drive_count(n, drives.size());
  detail::check_trajectory(trajectory, n);
  std::vector<detail::AxisDuty> axes;
  axes.reserve(static_cast<std::size_t>(n));
  for (int i = 0; i < n; ++i)
    axes.push_back({std::string(model.coordinate_name(i)), drives[i], {}});

  for (std::size_t k = 0; k < trajectory.size(); ++k) {
    const TrajectorySample& x = trajectory[k];
    const auto g = gravity_torque(model, x.q);
    const auto tau = inverse_dynamics(model, x.q, x.v, x.a);
    for (int i = 0; i < n; ++i) {
      detail::AxisDuty& axis = axes[static_cast<std::size_t>(i)];
      const double in_model = model.rotor_inertia(i);
      detail::add_demands(axis, trajectory, k, i, g[i], tau[i] - in_model * x.a[i],
                          detail::single_rotor(axis.name, in_model, axis.drive));
    }
  }
  return detail::Access::make<Duty>(axes);
}

/// The motion once with each payload. Torque is linear in a payload's mass, so the lightest and the
/// heaviest give the peaks of a whole range. Throws Error if there is none or one is invalid.
/// O(n samples payloads).
template <AnyModel M>
  requires std::same_as<typename M::Scalar, double>
[[nodiscard]] Duty duty_of(const M& model, const Trajectory& trajectory, const Drives& drives,
                           const std::vector<Payload>& payloads) {
  if (payloads.empty()) detail::fail("a duty's list of payloads must not be empty");
  const auto carrying = [&](const Payload& payload) {
    detail::Check{"payload on", model.frame_name(payload.frame)}.body(payload.body);
    return duty_of(with_payload(model, payload), trajectory, drives);
  };
  Duty duty = carrying(payloads.front());
  for (std::size_t k = 1; k < payloads.size(); ++k) duty += carrying(payloads[k]);
  return duty;
}

}  // namespace linkwork::inline LINKWORK_ISA
