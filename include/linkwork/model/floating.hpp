// A robot whose root link is free to move: one with legs, or one that flies or swims.
#pragma once

#include <linkwork/model/payload.hpp>

namespace linkwork {

/// A model whose base frame, the root link, moves freely in the world.
///
/// q is the root's position [m], its quaternion as x, y, z, w, and then the model's coordinates.
/// v starts with the velocity of the root's origin and its angular velocity, both in world axes.
/// a is the rate of v, and tau starts with a force and a moment at that origin, in world axes.
/// A quaternion of any length stands for its direction, and a zero one gives NaN.
///
/// It holds a copy of the model, whose frames serve it and whose base placement is not used.
template <AnyModel M>
class Floating {
 public:
  using Scalar = typename M::Scalar;  ///< The scalar of the robot's arguments and results.
  static constexpr int dof_at_compile_time = Dynamic;  ///< The sizes are known at run time.
  static constexpr int max_dof = 6 + M::max_dof;       ///< The most velocities.
  static constexpr int max_joints = M::max_joints;     ///< The most moving joints.

  /// Sets the root link of a Model, a Static or a Laden free. Throws Error for an empty model.
  constexpr explicit Floating(const M& model) : model_(model) {
    if (model.frame_count() == 0) detail::fail("an empty model has no root link to set free");
  }

  /// The robot with its root fixed, which answers every query about joints, limits and bodies.
  [[nodiscard]] constexpr const M& model() const& noexcept { return model_; }

  /// The model of a temporary, as a copy since a reference would not last.
  [[nodiscard]] constexpr M model() const&& { return model_; }

  /// The size of v, a and tau: 6 more than the model's coordinates.
  [[nodiscard]] constexpr int dof() const noexcept { return 6 + model_.dof(); }

  /// The size of q: 7 more than the model's coordinates.
  [[nodiscard]] constexpr int position_count() const noexcept { return 7 + model_.dof(); }

  /// The number of moving joints, coupled ones included. The root is not one.
  [[nodiscard]] constexpr int joint_count() const noexcept { return model_.joint_count(); }

  /// The number of frames, the root's included.
  [[nodiscard]] constexpr int frame_count() const noexcept { return model_.frame_count(); }

  /// A handle to the frame of this name. Throws Error if there is none.
  [[nodiscard]] constexpr Frame frame(std::string_view name) const { return model_.frame(name); }

  /// The index in q of the coordinate of this name. Throws Error if there is none.
  [[nodiscard]] constexpr int position_index(std::string_view name) const {
    return 7 + model_.coordinate(name);
  }

  /// The index in v, a and tau of the coordinate of this name. Throws Error if there is none.
  [[nodiscard]] constexpr int velocity_index(std::string_view name) const {
    return 6 + model_.coordinate(name);
  }

  /// The acceleration of gravity, in world axes [m/s^2].
  [[nodiscard]] constexpr Xyz gravity() const noexcept { return model_.gravity(); }

  /// The mass of all bodies [kg].
  [[nodiscard]] constexpr double total_mass() const noexcept { return model_.total_mass(); }

 private:
  friend detail::Access;

  LINKWORK_INLINE constexpr const auto& tables() const { return detail::Access::tables(model_); }
  LINKWORK_INLINE constexpr const auto* masses() const { return detail::Access::masses(model_); }
  LINKWORK_INLINE constexpr bool valid() const { return detail::Access::valid(model_); }

  M model_;
};

/// A model with a fixed base, or a Floating one.
template <class M>
concept AnyRobot = detail::is_floating<M> || AnyModel<M>;

/// A floating robot with a payload added, in O(n) and without allocating. A bad payload or frame
/// makes every later result NaN. The result refers to the robot's model, which must outlive it.
template <AnyModel M>
[[nodiscard]] auto with_payload(const Floating<M>& robot, const Payload& payload) noexcept
    -> Floating<decltype(with_payload(robot.model(), payload))> {
  return Floating(with_payload(robot.model(), payload));
}

/// A temporary robot cannot carry a payload, since the result would outlive it.
template <class T, int N, int MaxJoints>
void with_payload(const Floating<Model<T, N, MaxJoints>>&& robot, const Payload& payload) = delete;

}  // namespace linkwork
