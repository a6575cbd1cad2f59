// Any robot as a table of plain data, one row for each link, with URDF's meanings.
#pragma once

#include <linkwork/model/builder.hpp>
#include <optional>

namespace linkwork {

/// A shift [m], then a turn by roll, pitch and yaw about the fixed axes x, y and z [rad].
struct Origin {
  Xyz xyz = {};
  Xyz rpy = {};

  [[nodiscard]] constexpr Placement placement() const noexcept {
    return translation(xyz) * rotation_rpy(rpy.x, rpy.y, rpy.z);
  }
};

/// A link and the joint that holds it. Row i is frame i. Row 0 is the base and has no joint.
struct TreeRow {
  std::string_view link = {};
  int parent = 0;  ///< An earlier row.
  std::string_view joint = {};
  std::optional<JointType> type = {};    ///< Empty for a fixed joint.
  Origin origin = {};                    ///< The link in its parent, with the joint at zero.
  Xyz axis = {1, 0, 0};                  ///< In the link's frame.
  std::optional<double> locked_at = {};  ///< Fixes the joint at this position [rad] or [m].
  Limits limits = {};
  Friction friction = {};
  Leader mimic = {};  ///< If it has a name, the joint follows that one.
  double mimic_offset = 0;
  Body body = {};        ///< In the link's frame, except that
  Xyz inertia_rpy = {};  ///< the inertia's axes are turned by this.
  double rotor_inertia = 0;
};

struct TreeOptions {
  Xyz gravity = {0, 0, -9.81};  ///< In world axes [m/s^2].
  Placement base = {};          ///< The first row's link in the world.
};

namespace detail {

/// How a joint at a position moves its link.
constexpr Placement joint_motion(JointType type, const Xyz& axis, double position) {
  const Vec3<double> z = unit(axis);
  if (type == JointType::prismatic)
    return translation({position * z.x, position * z.y, position * z.z});
  const Pose<double> along = frame_along(z);
  return Placement(along * turned_about_z(angle_of(position)) * along.inverse());
}

constexpr Frame add_row(Builder& builder, const TreeRow& row) {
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

}  // namespace detail

/// The robot of a table. Its coordinates are the joints that move and follow no other, in the
/// table's order. For a constexpr model give the numbers of coordinates and of moving joints.
template <int N = Dynamic, int MaxJoints = detail::default_capacity(N)>
[[nodiscard]] constexpr Model<double, N, MaxJoints> from_tree(std::span<const TreeRow> rows,
                                                              const TreeOptions& options = {}) {
  if (rows.empty()) detail::fail("a tree table needs at least the base's row");
  if (rows[0].type)
    detail::fail("link '", rows[0].link, "': the first row is the base and can have no joint");
  Builder builder({options.gravity, options.base, rows[0].link});
  for (const TreeRow& row : rows) {
    const Frame frame = &row == rows.data() ? Builder::base() : detail::add_row(builder, row);
    detail::Check{"link", row.link}.body(row.body);
    builder.add_body(frame, {row.body.mass, {}, row.body.inertia},
                     Origin{row.body.com, row.inertia_rpy}.placement());
  }
  return builder.build<N, MaxJoints>();
}

}  // namespace linkwork
