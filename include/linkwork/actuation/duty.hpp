// The work that a robot's drives must do. It runs the dynamics once, at set-up; sizing and spring
// design then read it as often as they like.
#pragma once

#include <linkwork/actuation/detail/work.hpp>
#include <linkwork/actuation/drives.hpp>
#include <linkwork/actuation/trajectory.hpp>
#include <linkwork/model/payload.hpp>

namespace linkwork {

/// What a motion asks of each drive of a robot, as duty_of returns it. It refers to no model. Using
/// one that was moved from throws Error.
class Duty {
 public:
  /// Appends more work, such as another move, in time proportional to that work. Throws Error
  /// unless the robot and the drives are the same.
  Duty& operator+=(const Duty& more) {
    work_.check_not_moved_from();
    work_.append(more.tables());
    return *this;
  }

 private:
  friend detail::Access;
  explicit Duty(detail::Work work) : work_(std::move(work)) {}

  const detail::Work& tables() const {
    work_.check_not_moved_from();
    return work_;
  }

  detail::Work work_;
};

/// The work of following a motion, with the friction of the drives and of the model's joints. Rotor
/// inertia counts once, whether the model gives it, the drive or both. Throws Error if they
/// disagree, for the drives of another robot, for a sample that has the wrong size, is not finite
/// or goes back in time, and for over 20,000 turns that do not repeat. O(n samples).
template <AnyModel M>
  requires std::same_as<typename M::Scalar, double>
[[nodiscard]] Duty duty_of(const M& model, const Trajectory& trajectory, const Drives& drives) {
  detail::WorkRecorder recorder(model, trajectory, detail::Access::tables(drives));
  recorder.add_run(model);
  return detail::Access::make<Duty>(std::move(recorder).work());
}

/// The work of following a motion with any one of the payloads. Each figure of the sizing is that
/// of the payload that is worst for it. Torque is linear in a payload's mass, so the lightest and
/// the heaviest give the peaks of a whole range. Throws Error for bad drives or samples, if there
/// is no payload, or if one is invalid or on a frame of another robot. O(n samples payloads).
template <AnyModel M>
  requires std::same_as<typename M::Scalar, double>
[[nodiscard]] Duty duty_of(const M& model, const Trajectory& trajectory, const Drives& drives,
                           const std::vector<Payload>& payloads) {
  if (payloads.empty()) detail::fail("a duty's list of payloads must not be empty");
  detail::WorkRecorder recorder(model, trajectory, detail::Access::tables(drives));
  for (const Payload& payload : payloads) {
    detail::Check{"payload on", model.frame_name(payload.frame)}.body(
        payload.body, detail::Access::tables(model).scale);
    recorder.add_run(with_payload(model, payload));
  }
  return detail::Access::make<Duty>(std::move(recorder).work());
}

}  // namespace linkwork
