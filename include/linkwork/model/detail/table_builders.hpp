// Hands the rows of a DH table or of a table of links to a Builder.
#pragma once

#include <array>
#include <linkwork/model/builder.hpp>
#include <linkwork/model/tree_row.hpp>

namespace linkwork::detail {

/// A word followed by a positive number, such as "joint12".
class Numbered {
 public:
  constexpr Numbered(std::string_view word, int number) {
    for (; number > 0; number /= 10) letters_[--first_] = static_cast<char>('0' + number % 10);
    first_ -= word.size();
    std::copy(word.begin(), word.end(), letters_.data() + first_);
  }

  constexpr operator std::string_view() const {
    return {letters_.data() + first_, letters_.size() - first_};
  }

 private:
  std::array<char, 16> letters_{};
  std::size_t first_ = 16;
};

constexpr Builder dh_builder(Dh convention, std::span<const DhRow> rows, const DhOptions& options) {
  if (rows.empty()) fail("a DH table needs at least one row");
  Builder builder({.gravity = options.gravity, .base = options.base});
  for (RobotScale& scale = Access::description(builder).scale; const DhRow& row : rows) {
    scale.include(row.body);
    scale.include(Vec3<double>{row.a, 0, row.d});
  }
  Frame link = Builder::base();
  int number = 0;
  for (const DhRow& row : rows) {
    ++number;
    link =
        builder.add_dh(link, convention, row, Numbered("joint", number), Numbered("link", number));
  }
  builder.add_frame(link, "tool", options.tool);
  return builder;
}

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
  Draft& robot = Access::description(builder);
  robot.scale = scale_of(rows);
  for (const TreeRow& row : rows) {
    const Frame frame = &row == rows.data() ? Builder::base() : add_row(builder, row);
    const Body body = Check{"link", row.link}.body(row.body, robot.scale);
    builder.add_body(frame, {body.mass, {}, body.inertia},
                     Origin{body.com, row.inertia_rpy}.placement());

    FrameEntry& entry = robot.frames[frame.index()];
    note_angles(entry, row.origin.rpy);
    note_angles(entry, row.inertia_rpy);
    if (row.type == JointType::revolute) note_angles(entry, {row.locked_at.value_or(0), 0, 0});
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

}  // namespace linkwork::detail
