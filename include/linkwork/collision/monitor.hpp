// Watches the distances between a robot and its surroundings.
#pragma once

#include <linkwork/collision/detail/check.hpp>
#include <linkwork/collision/detail/gradient.hpp>
#include <linkwork/collision/detail/proof.hpp>
#include <linkwork/collision/detail/set_up.hpp>

namespace linkwork {

/// Watches the distances between a robot's shapes and its surroundings, and proves moves clear.
///
/// It keeps its own copy of the model's geometry and of the scene, and computes in double. After
/// construction nothing allocates, and only the look-ups by name throw. Threads may share its const
/// calls. Non-finite input or a wrong size is always a stop.
template <int MaxJoints = detail::default_capacity(Dynamic)>
class Monitor {
 public:
  /// A distance's derivative by each coordinate [m/rad or m/m].
  using Gradient = Matrix<double, Dynamic, 1, MaxJoints, 1>;

  /// Watches a scene around a model. Throws Error, naming the culprit, for a bad shape, threshold
  /// or name, a frame of another model, an uncovered link, or a scene that watches no pair.
  template <AnyModel M>
  Monitor(const M& model, const Scene& scene) : watch_(detail::watch_of<MaxJoints>(model, scene)) {}

  /// Copies a monitor. Moving copies too, so that no monitor is left with nothing to watch.
  Monitor(const Monitor&) = default;

  /// Replaces this monitor with a copy of another, which is unchanged even if moved from.
  Monitor& operator=(const Monitor&) = default;

  /// The number of the shape with this name. The moving shapes count from 0, and the obstacles
  /// follow group by group. Throws Error for an unknown name.
  [[nodiscard]] int shape(std::string_view name) const { return watch_.list.number_of(name); }

  /// The place in Clearance::groups() of the group with this name. Throws Error if there is none.
  [[nodiscard]] int group(std::string_view name) const {
    const auto& names = watch_.list.group_names;
    const auto* const found = std::ranges::find(names, name);
    if (found == names.end()) detail::fail("the scene has no group named '", name, "'");
    return static_cast<int>(found - names.begin());
  }

  /// The name of a shape, valid while the monitor lives. Empty for an unknown number, such as -1.
  [[nodiscard]] std::string_view shape_name(int number) const& noexcept {
    return name_in(watch_.list.shape_names, number);
  }

  /// Does not compile, because the name would outlive a temporary monitor.
  void shape_name(int) const&& = delete;

  /// The name of a group, valid while the monitor lives. Empty for an unknown number.
  [[nodiscard]] std::string_view group_name(int number) const& noexcept {
    return name_in(watch_.list.group_names, number);
  }

  /// Does not compile, because the name would outlive a temporary monitor.
  void group_name(int) const&& = delete;

  /// The number of shapes, moving ones and obstacles together.
  [[nodiscard]] int shape_count() const noexcept { return watch_.list.shapes.size(); }

  /// The number of shapes that move with the robot.
  [[nodiscard]] int moving_count() const noexcept { return watch_.list.moving_count; }

  /// The number of groups, with "self" if the scene has self_collision.
  [[nodiscard]] int group_count() const noexcept { return watch_.list.groups.size(); }

  /// Whether a pair of shapes, in either order, counts in checks and proofs.
  [[nodiscard]] bool watches(WatchedPair pair) const noexcept { return watch_.list.watches(pair); }

  /// Places an obstacle at X times its shape in the scene. Rounded axes stand for the nearest
  /// rotation. If X is not finite, or its axes are more than about 1% from orthonormal, it returns
  /// false, and the monitor reports a stop until a good pose is set. If the number is no
  /// obstacle's, the monitor reports a stop from then on. O(log obstacles).
  template <int Mode, int Options>
    requires(Mode != Eigen::Projective)
  bool set_pose(int obstacle, const Eigen::Transform<double, 3, Mode, Options>& X) noexcept {
    Isometry<> X_WO;
    X_WO.affine() = X.affine();
    return watch_.list.set_pose(obstacle, X_WO);
  }

  /// Replaces any shape's margin [m]. For a negative or non-finite one it returns false, and the
  /// monitor reports a stop until a good margin is set. If the number is no shape's, the monitor
  /// reports a stop from then on. O(log obstacles).
  bool set_margin(int number, double margin) noexcept {
    return watch_.list.set_margin(number, margin);
  }

  /// Gives each group's nearest pair at the posture q, and whether to stop. O(pairs), of which
  /// those that are far apart cost next to nothing.
  template <detail::MonitorVector Q>
  [[nodiscard]] LINKWORK_INLINE Clearance check(const Q& q) const noexcept {
    Clearance clearance;
    detail::check_kernel(watch_, watch_.in(q).data(), clearance.data_);
    return clearance;
  }

  /// Proves that every pair stays above its threshold along the straight line from q0 to q1, both
  /// ends included, with the obstacles where they are now. O(pairs + max_evaluations).
  template <detail::MonitorVector Q0, detail::MonitorVector Q1>
  [[nodiscard]] LINKWORK_INLINE Certificate
  certify(const Q0& q0, const Q1& q1, const ProofOptions& options = {}) const noexcept {
    return detail::certify_kernel(watch_, watch_.in(q0).data(), watch_.in(q1).data(), options,
                                  false);
  }

  /// Proves a straight move from q0 to q1 that backs away from a stop or slides along it. A pair
  /// that is too close at q0 must never come nearer than it starts, to options.retreat_tolerance,
  /// and every other pair must stay clear. It is blocked if the cores of a pair meet at q0.
  template <detail::MonitorVector Q0, detail::MonitorVector Q1>
  [[nodiscard]] LINKWORK_INLINE Certificate
  certify_retreat(const Q0& q0, const Q1& q1, const ProofOptions& options = {}) const noexcept {
    return detail::certify_kernel(watch_, watch_.in(q0).data(), watch_.in(q1).data(), options,
                                  true);
  }

  /// Proves that the robot can still stop clear. It is assumed to keep its velocity v for the
  /// reaction time [s], then to brake along the same straight line in the coordinates, as hard as
  /// the positive limits `deceleration` [rad/s^2 or m/s^2] allow with all coordinates in step.
  template <detail::MonitorVector Q, detail::MonitorVector V, detail::MonitorVector A>
  [[nodiscard]] LINKWORK_INLINE BrakingCertificate
  certify_braking(const Q& q, const V& v, double reaction_time, const A& deceleration,
                  const ProofOptions& options = {}) const noexcept {
    return detail::certify_braking_kernel(watch_, watch_.in(q).data(), watch_.in(v).data(),
                                          reaction_time, watch_.in(deceleration).data(), options);
  }

  /// The distance between a moving shape and any other shape at the posture q [m], watched or not,
  /// with their nearest points in the world. Margins count as part of the shapes. It is NaN for
  /// invalid input.
  template <detail::MonitorVector Q>
  [[nodiscard]] LINKWORK_INLINE Separation<> separation(const Q& q,
                                                        WatchedPair pair) const noexcept {
    return detail::pair_kernel(watch_, watch_.in(q).data(), pair);
  }

  /// The derivative of a pair's distance by each coordinate [m/rad or m/m]. Empty where there is
  /// none: the cores meet, or the nearest points are not unique, as within 1e-7 rad of parallel.
  /// O(n).
  template <detail::MonitorVector Q>
  [[nodiscard]] LINKWORK_INLINE std::optional<Gradient> gradient(const Q& q,
                                                                 WatchedPair pair) const noexcept {
    std::optional<Gradient> result(detail::sized<Gradient>(watch_.model.dof()));
    if (!detail::gradient_kernel(watch_, watch_.in(q).data(), pair, result->data())) result.reset();
    return result;
  }

 private:
  static std::string_view name_in(const detail::List<std::string>& names, int number) {
    return number >= 0 && number < names.size() ? std::string_view(names[number])
                                                : std::string_view();
  }

  detail::Watch<MaxJoints> watch_;
};

/// `Monitor monitor(model, scene)` has room for the joints of that model.
template <AnyModel M>
Monitor(const M&, const Scene&)
    -> Monitor<std::max(M::max_joints, detail::default_capacity(Dynamic))>;

}  // namespace linkwork
