// Any robot as a table of plain data, one row for each link, with URDF's meanings.
#pragma once

#include <array>
#include <linkwork/model/builder.hpp>
#include <optional>

namespace linkwork {

/// A shift [m], then a turn by roll, pitch and yaw about the fixed axes x, y and z [rad].
struct Origin {
  Xyz xyz = {};  ///< The shift along the parent's axes [m].
  Xyz rpy = {};  ///< Roll, pitch and yaw [rad].

  /// The same shift and turn as a Placement.
  [[nodiscard]] constexpr Placement placement() const noexcept {
    return translation(xyz) * rotation_rpy(rpy.x, rpy.y, rpy.z);
  }
};

/// A link and the joint that holds it. Row i is frame i. Row 0 is the base: it has no joint and no
/// origin, and it alone has `gravity` and `base`.
struct TreeRow {
  Label link = {};                     ///< Names the link's frame.
  int parent = 0;                      ///< The index of the earlier row whose link holds this one.
  Label joint = {};                    ///< Names the joint, and its coordinate if it has one.
  std::optional<JointType> type = {};  ///< Whether the joint turns or slides. Empty: it is fixed.
  Origin origin = {};                  ///< The link in its parent, with the joint at zero.
  Xyz axis = {1, 0, 0};                ///< The joint's axis, in the link's frame.
  std::optional<double> locked_at = {};  ///< Fixes the joint at this position [rad] or [m].
  Limits limits = {};                    ///< The joint's range, speed and effort.
  Friction friction = {};                ///< What resists the joint's motion.
  Leader mimic = {};                     ///< If it has a name, the joint follows that one.
  double mimic_offset = 0;      ///< The joint's position with its leader at zero [rad] or [m].
  Body body = {};               ///< The link's mass, in the link's frame.
  Xyz inertia_rpy = {};         ///< Turns the axes of the body's inertia, but not its centre [rad].
  double rotor_inertia = 0;     ///< Reflected to the joint [kg m^2] or [kg].
  Xyz gravity = {0, 0, -9.81};  ///< In the first row: gravity in world axes [m/s^2].
  Placement base = {};          ///< In the first row: the link in the world.
};

/// An option that is used as a T, and that knows whether it was given.
template <class T>
struct Override : T {
  using T::T;

  /// An option with this value, which counts as given unless `given` is false.
  constexpr Override(const T& value, bool given = true) noexcept : T(value), is_given(given) {}

  /// An option that is given as T's default.
  constexpr Override() noexcept = default;

  bool is_given = true;  ///< False for an option that was left out.
};

/// Replaces the gravity or the base of a table's first row. What is left out stays as in the row.
struct TreeOptions {
  Override<Xyz> gravity{TreeRow{}.gravity, false};  ///< Gravity in world axes [m/s^2].
  Override<Placement> base{Placement(), false};     ///< The first row's link in the world.
};

namespace detail {

inline constexpr TreeRow plain_row;

constexpr bool differ(const Vec3<double>& a, const Vec3<double>& b) {
  return a.x != b.x || a.y != b.y || a.z != b.z;
}

constexpr bool is_identity(const Placement& placement) {
  const auto [R, p] = to_pose(placement);
  return !differ(R.x, unit_x) && !differ(R.y, unit_y) && !differ(R.z, unit_z) && !differ(p, zero3);
}

/// What a row sets without effect, if anything.
constexpr std::string_view idle_fields(const TreeRow& row) {
  if (row.mimic.name.empty() && (row.mimic.ratio != 1 || row.mimic_offset != 0)) {
    return "its mimic ratio or offset has no effect, since it names no joint to mimic";
  }
  const auto [lower, upper, velocity, effort] = row.limits;
  const bool describes_motion =
      differ(row.axis, plain_row.axis) || row.locked_at.value_or(0) != 0 || is_finite(lower) ||
      is_finite(upper) || is_finite(velocity) || is_finite(effort) || row.friction.viscous != 0 ||
      row.friction.coulomb != 0 || !row.mimic.name.empty() || row.rotor_inertia != 0;
  if (row.type || !describes_motion) return {};
  return "its row has no type, so it is fixed, and its axis, locked_at, limits, friction, mimic "
         "and rotor_inertia have no effect";
}

/// How a joint at a position moves its link.
constexpr Placement joint_motion(JointType type, const Xyz& axis, double position) {
  const Vec3<double> z = unit(axis);
  if (type == JointType::prismatic)
    return translation({position * z.x, position * z.y, position * z.z});
  const Pose<double> along = frame_along(z);
  return Placement(along * turned_about_z(angle_of(position)) * along.inverse());
}

constexpr Frame add_row(Builder& builder, const TreeRow& row) {
  if (differ(row.gravity, plain_row.gravity) || !is_identity(row.base)) {
    Check{"link", row.link}.refuse("only the first row can have a gravity or a base");
  }
  const Frame parent(row.parent);
  if (!row.type) return builder.add_frame(parent, row.link, row.origin.placement());
  if (row.locked_at) {
    const Check check{"joint", row.joint};
    check.axis(row.axis);
    check.finite("the locked position", *row.locked_at);
    return builder.add_frame(
        parent, row.link,
        row.origin.placement() * joint_motion(*row.type, row.axis, *row.locked_at));
  }
  if (!row.mimic.name.empty()) builder.couple(row.joint, {row.mimic}, row.mimic_offset);
  return builder.add_joint(parent, {row.joint,
                                    row.link,
                                    *row.type,
                                    row.origin.placement(),
                                    row.axis,
                                    {},
                                    row.limits,
                                    row.rotor_inertia,
                                    row.friction});
}

constexpr BuilderOptions options_of(const TreeRow& first, const TreeOptions& options) {
  const Check check{"link", first.link};
  if (first.type) check.refuse("the first row is the base and can have no joint");
  if (differ(first.origin.xyz, zero3) || differ(first.origin.rpy, zero3)) {
    check.refuse("the first row can have no origin; place it in the world with its field `base`");
  }
  const bool has_gravity = options.gravity.is_given || differ(options.gravity, plain_row.gravity);
  return {has_gravity ? Xyz(options.gravity) : first.gravity,
          options.base.is_given ? Placement(options.base) : first.base, first.link};
}

constexpr RobotScale scale_of(std::span<const TreeRow> rows) {
  RobotScale scale;
  for (const TreeRow& row : rows) {
    scale.include(row.body);
    scale.include(row.origin.xyz);
  }
  return scale;
}

constexpr Builder tree_builder(std::span<const TreeRow> rows, const TreeOptions& options) {
  if (rows.empty()) fail("a tree table needs at least the base's row");
  Builder builder(options_of(rows[0], options));
  Description& robot = Access::description(builder);
  robot.scale = scale_of(rows);
  for (const TreeRow& row : rows) {
    const Frame frame = &row == rows.data() ? Builder::base() : add_row(builder, row);
    const Body body = Check{"link", row.link}.body(row.body, robot.scale);
    builder.add_body(frame, {body.mass, {}, body.inertia},
                     Origin{body.com, row.inertia_rpy}.placement());

    FrameLabel& label = robot.frames[frame.index()].label;
    note_angles(label, row.origin.rpy);
    note_angles(label, row.inertia_rpy);
    if (row.type == JointType::revolute) note_angles(label, {row.locked_at.value_or(0), 0, 0});
    if (const std::string_view idle = idle_fields(row); !idle.empty()) {
      for (const std::string_view part :
           std::array<std::string_view, 3>{"link '", row.link, "': "}) {
        Name::add_to(robot.warnings, part);
      }
      builder.add_warning(idle);
    }
  }
  return builder;
}

}  // namespace detail

/// The robot of a table. Its coordinates are the joints that move and follow no other, in the
/// table's order. For a constexpr model give the numbers of coordinates and of moving joints.
template <int N = Dynamic, int MaxJoints = detail::default_capacity(N)>
[[nodiscard]] constexpr Model<double, N, MaxJoints> from_tree(std::span<const TreeRow> rows,
                                                              const TreeOptions& options = {}) {
  return detail::tree_builder(rows, options).build<N, MaxJoints>();
}

}  // namespace linkwork
