// Watches the distances between a robot and its surroundings.
#pragma once

#include <linkwork/collision/detail/changes.hpp>
#include <linkwork/collision/detail/check.hpp>
#include <linkwork/collision/detail/near_pairs.hpp>
#include <linkwork/collision/detail/proof.hpp>
#include <linkwork/collision/detail/set_up.hpp>
#include <linkwork/collision/detail/steering.hpp>

namespace linkwork {

/// Watches the distances between a robot's shapes and its surroundings, and proves moves clear.
///
/// It keeps its own copy of the model's geometry and of the scene, and computes in double. After
/// construction nothing allocates, and only the look-ups by name throw. Threads may share its const
/// calls. Non-finite input or a wrong size is always a stop.
///
/// For a Floating robot, q and v are that robot's, a straight move is one along integrate, and a
/// gradient is laid out like v. The root takes the room of nine joints.
///
/// A call that changes the scene returns false for a bad value, and the monitor then reports a stop
/// until a good one is set. After a number that is not that of a suitable shape, it reports a stop
/// from then on. Shapes keep their numbers through every change.
template <int MaxJoints = detail::default_capacity(Dynamic)>
class Monitor {
 public:
  /// A distance's derivative by each coordinate [m/rad or m/m].
  using Gradient = Matrix<double, Dynamic, 1, MaxJoints, 1>;

  /// A velocity for each coordinate [rad/s or m/s].
  using Velocity = Gradient;

  /// Watches a scene around a model. Throws Error, naming the culprit, for a bad shape, threshold
  /// or name, a frame of another model, an uncovered link, two robots that are not watched against
  /// each other, or a scene that watches no pair.
  template <AnyRobot M>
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

  /// The number of the robot's own shapes. Attached parts do not count.
  [[nodiscard]] int moving_count() const noexcept { return watch_.list.moving_count; }

  /// The number of groups, with "self" if the scene has self_collision.
  [[nodiscard]] int group_count() const noexcept { return watch_.list.groups.size(); }

  /// Whether a pair of shapes, in either order, counts in checks and proofs.
  [[nodiscard]] bool watches(WatchedPair pair) const noexcept { return watch_.list.watches(pair); }

  /// Whether a shape is a part that is attached to the robot now.
  [[nodiscard]] bool is_attached(int part) const noexcept {
    return watch_.list.is_in_group(part) && watch_.list.is_moving(part);
  }

  /// Places an obstacle at X times its shape in the scene. Rounded axes stand for the nearest
  /// rotation. X is bad if it is not finite, if its axes are more than about 1% from orthonormal,
  /// or if the obstacle is attached. A cloud has no pose. O(log obstacles).
  template <int Mode, int Options>
    requires(Mode != Eigen::Projective)
  bool set_pose(int obstacle, const Eigen::Transform<double, 3, Mode, Options>& X) noexcept {
    Isometry<> X_WO;
    X_WO.affine() = X.affine();
    return detail::set_pose(watch_.list, obstacle, X_WO);
  }

  /// Replaces any shape's margin [m]. A negative or non-finite one is bad. O(log obstacles).
  bool set_margin(int number, double margin) noexcept {
    return detail::set_margin(watch_.list, number, margin);
  }

  /// Promises that no point of an obstacle or cloud moves faster than this [m/s], so that proofs
  /// hold for all such motion. Zero makes it still again. O(log obstacles).
  bool set_speed(int obstacle, double speed) noexcept {
    return detail::set_speed(watch_.list, obstacle, speed);
  }

  /// Says how old an obstacle's pose or a cloud's points are when a move begins [s]. It lasts until
  /// it is set again, and counts only with a speed. O(log obstacles).
  bool set_age(int obstacle, double age) noexcept {
    return detail::set_age(watch_.list, obstacle, age);
  }

  /// Takes any shape out of the scene, or brings it back. While it is out, it is in no pair and its
  /// bad values cause no stop. O(log obstacles).
  bool set_enabled(int number, bool enabled) noexcept {
    return detail::set_enabled(watch_.list, number, enabled);
  }

  /// Ignores a pair of shapes, in either order, or watches it again. One of them must move or be
  /// graspable. It lasts through attach and detach. O(1).
  bool set_ignored(int first, int second, bool ignored) noexcept {
    return detail::set_ignored(watch_.list, first, second, ignored);
  }

  /// Makes a graspable obstacle move with a frame, from where it is at the posture q. It is then
  /// watched against the other obstacles and, with self_collision, against every link but that of
  /// the frame. A part that is attached already is handed over. O(n).
  template <detail::MonitorVector Q>
  bool attach(int part, Frame frame, const Q& q) noexcept {
    return detail::set_holder(watch_, part, watch_.own(frame), watch_.posture(q).data());
  }

  /// Makes a graspable part an obstacle again, which stays where it is at the posture q.
  /// O(n + log obstacles).
  template <detail::MonitorVector Q>
  bool detach(int part, const Q& q) noexcept {
    return detail::set_holder(watch_, part, std::nullopt, watch_.posture(q).data());
  }

  /// Replaces a cloud's points by the columns of a 3 x n matrix, in the world [m]. Columns that are
  /// not finite are skipped. The matrix is bad if it has columns and no finite one, or more finite
  /// ones than the capacity. An empty view has no columns. O(columns).
  template <detail::MonitorPoints Points>
  bool set_points(int cloud, const Points& points) noexcept {
    return detail::refill(watch_.list, cloud,
                          [&](detail::CloudTree& tree) { return detail::fill_from(tree, points); });
  }

  /// Sets a cloud's points as set_points does, but leaves out those within `margin` [m] of the
  /// robot and its attached parts, at the posture q in which they were seen. That also hides
  /// whatever else is so near, such as a hand that touches the robot.
  template <detail::MonitorPoints Points, detail::MonitorVector Q>
  bool set_points_off_robot(int cloud, const Points& points, const Q& q, double margin) noexcept {
    return detail::refill(watch_.list, cloud, [&](detail::CloudTree& tree) {
      return detail::fill_from(tree, points) &&
             detail::remove_points_on_robot(watch_, watch_.posture(q).data(), margin, tree);
    });
  }

  /// Gives each group's nearest pair at the posture q, and whether to stop. O(pairs), of which
  /// those that are far apart cost next to nothing.
  template <detail::MonitorVector Q>
  [[nodiscard]] LINKWORK_INLINE Clearance check(const Q& q) const noexcept {
    Clearance clearance;
    detail::check_kernel(watch_, watch_.posture(q).data(), clearance.data_);
    return clearance;
  }

  /// Proves that every pair stays above its threshold along the straight line from q0 to q1, both
  /// ends included, however the move is timed. An obstacle may move at up to its speed, for its age
  /// and options.duration. O(pairs + max_evaluations).
  template <detail::MonitorVector Q0, detail::MonitorVector Q1>
  [[nodiscard]] LINKWORK_INLINE Certificate
  certify(const Q0& q0, const Q1& q1, const ProofOptions& options = {}) const noexcept {
    const auto [from, to] = watch_.move(q0, q1);
    return detail::certify_kernel(watch_, from.data(), to.data(), options, false);
  }

  /// Proves a straight move from q0 to q1 that backs away from a stop or slides along it. A pair
  /// that is too close at q0 must never come nearer than it starts, to options.retreat_tolerance,
  /// and every other pair must stay clear. It is blocked if the cores of a pair meet at q0. An
  /// obstacle that has a speed must be outrun, by a move at a steady pace over options.duration.
  template <detail::MonitorVector Q0, detail::MonitorVector Q1>
  [[nodiscard]] LINKWORK_INLINE Certificate
  certify_retreat(const Q0& q0, const Q1& q1, const ProofOptions& options = {}) const noexcept {
    const auto [from, to] = watch_.move(q0, q1);
    return detail::certify_kernel(watch_, from.data(), to.data(), options, true);
  }

  /// Proves that the robot can still stop clear. It is assumed to keep its velocity v for the
  /// reaction time [s], then to brake along the same straight line in the coordinates, as hard as
  /// the positive limits `deceleration` [rad/s^2 or m/s^2] allow with all coordinates in step.
  template <detail::MonitorVector Q, detail::MonitorVector V, detail::MonitorVector A>
  [[nodiscard]] LINKWORK_INLINE BrakingCertificate
  certify_braking(const Q& q, const V& v, double reaction_time, const A& deceleration,
                  const ProofOptions& options = {}) const noexcept {
    const auto start = watch_.braking(q, v, deceleration);
    return detail::certify_braking_kernel(watch_, start.q.data(), start.v.data(), reaction_time,
                                          start.deceleration.data(), options);
  }

  /// The distance between a moving shape and any other shape at the posture q [m], watched or not,
  /// with their nearest points in the world. Margins count as part of the shapes. It is NaN for
  /// invalid input.
  template <detail::MonitorVector Q>
  [[nodiscard]] LINKWORK_INLINE Separation<> separation(const Q& q,
                                                        WatchedPair pair) const noexcept {
    return detail::pair_kernel(watch_, watch_.posture(q).data(), pair);
  }

  /// The derivative of a pair's distance by each coordinate [m/rad or m/m]. Empty where there is
  /// none: the cores meet, or the nearest points are not unique, as within 1e-7 rad of parallel.
  /// O(n).
  template <detail::MonitorVector Q>
  [[nodiscard]] LINKWORK_INLINE std::optional<Gradient> gradient(const Q& q,
                                                                 WatchedPair pair) const noexcept {
    std::optional<Gradient> result(std::in_place);
    result->resize(watch_.model.dof());
    if (!detail::gradient_kernel(watch_, watch_.posture(q).data(), pair, result->data()))
      result.reset();
    if (result) watch_.trim(*result);
    return result;
  }

  /// Returns how many watched pairs are within `range` [m] at the posture q, and writes the nearest
  /// of them in order, as many as fit. For invalid input it returns -1, which is a stop, and every
  /// distance in `pairs` is NaN.
  template <detail::MonitorVector Q>
  [[nodiscard]] LINKWORK_INLINE int near_pairs(
      const Q& q, double range, std::span<NearPair<MaxJoints>> pairs) const noexcept {
    return detail::near_pairs_kernel(watch_, watch_.posture(q).data(), range, pairs);
  }

  /// The velocity that is nearest to `wanted` at the posture q, among those that keep the limits of
  /// position and velocity and close no pair faster than the options allow. It proves nothing, so
  /// certify the step. It is NaN for invalid input, and zero if its bounded work finds none.
  template <detail::MonitorVector Q, detail::MonitorVector V>
  [[nodiscard]] LINKWORK_INLINE Velocity steer(const Q& q, const V& wanted,
                                               const SteeringOptions& options = {}) const noexcept {
    auto velocity = detail::sized<Velocity>(watch_.model.dof());
    detail::steer_kernel(watch_, watch_.posture(q).data(), watch_.rates(wanted).data(), options,
                         velocity.data());
    watch_.trim(velocity);
    return velocity;
  }

 private:
  friend detail::WatchAccess;

  static std::string_view name_in(const detail::List<std::string>& names, int number) {
    return number >= 0 && number < names.size() ? std::string_view(names[number])
                                                : std::string_view();
  }

  detail::Watch<MaxJoints> watch_;
};

/// `Monitor monitor(model, scene)` has room for the joints of that model.
template <AnyRobot M>
Monitor(const M&, const Scene&)
    -> Monitor<std::max(M::max_joints, detail::default_capacity(Dynamic))>;

}  // namespace linkwork
