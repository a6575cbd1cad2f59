// Describes any tree of joints, also in constexpr.
#pragma once

#include <initializer_list>
#include <linkwork/model/detail/prepare.hpp>
#include <linkwork/model/detail/units.hpp>
#include <linkwork/model/model.hpp>
#include <span>

namespace linkwork {

/// Where a builder's robot stands.
struct BuilderOptions {
  Xyz gravity = {0, 0, -9.81};  ///< Gravity in world axes [m/s^2].
  Placement base = {};          ///< The base frame in the world.
  Label base_name = "base";     ///< Names the base frame.
};

/// Collects joints, frames, bodies and couplings, then builds a Model. Whatever is wrong throws
/// Error. Names are copied. The frame handles that it returns serve the built model too.
class Builder {
 public:
  /// A robot that is only a base, at the world's origin, with gravity along -z.
  constexpr Builder() : Builder(BuilderOptions{}) {}

  /// A robot that is only a base, with this gravity, placement and name.
  constexpr explicit Builder(const BuilderOptions& options) {
    const detail::Check check{"frame", options.base_name};
    check.finite("gravity", options.gravity);
    check.rigid("base placement", options.base);
    robot_.gravity_W = options.gravity;
    robot_.X_WB = detail::to_pose(options.base);
    add_entry("frame", options.base_name, 0, detail::ground, Pose::identity());
    robot_.frames[0].label.odd_angle = static_cast<float>(detail::round_turn_in(robot_.X_WB));
  }

  /// The base's frame, on which the first joint or frame goes.
  [[nodiscard]] static constexpr Frame base() noexcept { return Frame(0); }

  /// Adds a joint on a frame and returns its link's frame. Unless it is coupled, the joint's
  /// position becomes the next coordinate, under the joint's name.
  constexpr Frame add_joint(Frame parent, const Joint& joint) {
    return add_link(parent, joint, {});
  }

  /// Adds the joint of a DH row on a frame, under `name`. Returns the row's DH frame, which is
  /// named `link`, or `name` if that is empty.
  constexpr Frame add_dh(Frame parent, Dh convention, const DhRow& row, std::string_view name,
                         std::string_view link = {}) {
    const detail::Check check{"joint", name};
    check.finite("a", row.a);
    check.finite("alpha", row.alpha);
    check.finite("d", row.d);
    check.finite("theta", row.theta);
    const Placement about_z = rotation_z(row.theta) * translation({0, 0, row.d});
    const Placement about_x = rotation_x(row.alpha) * translation({row.a, 0, 0});

    Joint joint{name,     link,       row.type,          {},          {0, 0, 1},
                row.body, row.limits, row.rotor_inertia, row.friction};
    const bool modified = convention == Dh::modified;
    joint.placement = modified ? about_x * about_z : rotation_z(row.theta);
    const Frame frame =
        add_link(parent, joint, modified ? Placement() : translation({0, 0, row.d}) * about_x);
    detail::note_angles(robot_.frames[frame.index()].label, {row.alpha, row.theta, 0});
    return frame;
  }

  /// Adds a frame that is fixed to `parent`, where `placement` places it, and returns it.
  constexpr Frame add_frame(Frame parent, std::string_view name, const Placement& placement = {}) {
    const detail::Check check{"frame", name};
    check.rigid("placement", placement);
    const FrameEntry on = entry(parent, check);
    const Frame frame =
        add_entry("frame", name, on.path, on.joint, on.X_JF * detail::to_pose(placement));
    note_units(frame, placement);
    return frame;
  }

  /// Fixes a body to a frame, on top of what the frame carries already. The body is described in
  /// axes that `placement` places in that frame.
  constexpr void add_body(Frame frame, const Body& body, const Placement& placement = {}) {
    FrameEntry& on = entry(frame, {"body", "on an unknown frame"});
    const detail::Check check{"link", on.label.name.in(robot_.text)};
    check.rigid("the body's placement", placement);
    const Body clean = check.body(body, robot_.scale);
    robot_.scale.include(clean);
    note_units(frame, placement);
    note_length(on, clean.com);

    const auto& [xx, yy, zz, xy, xz, yz] = clean.inertia;
    const double largest = std::max({xx, yy, zz, detail::largest_entry({xy, xz, yz})});
    if (largest > detail::inertia_noise(clean, robot_.scale)) {
      on.label.breaks_triangle |= !detail::obeys_triangle_inequality(clean.inertia);
      on.label.inertia_without_mass |= clean.mass == 0 && xx + yy + zz > 0;
    }
    on.body_F = on.body_F + detail::to_pose(placement) * detail::moments_of(clean);
  }

  /// Adds the next coordinate, for coupled joints to follow.
  constexpr void add_coordinate(const Coordinate& coordinate) {
    add_variable("coordinate", coordinate, -1);
  }

  /// Makes a joint's position `offset` [rad] or [m] plus the sum of ratio times leader, and so no
  /// coordinate. Leaders may be added later and may be coupled themselves.
  constexpr void couple(std::string_view joint, std::span<const Leader> leaders,
                        double offset = 0) {
    const detail::Check check{"joint", joint};
    check.finite("coupling offset", offset);
    const int first = robot_.leaders.size();
    for (const Leader& leader : leaders) {
      check.finite("coupling ratio", leader.ratio);
      robot_.leaders.add({keep("leader", leader.name), leader.ratio});
    }
    robot_.couplings.add({keep("joint", joint), first, robot_.leaders.size(), offset});
  }

  /// Makes a joint's position `offset` [rad] or [m] plus the sum of ratio times leader, for leaders
  /// in braces: couple("right", {{"left", -1}}).
  constexpr void couple(std::string_view joint, std::initializer_list<Leader> leaders,
                        double offset = 0) {
    couple(joint, std::span(leaders.begin(), leaders.size()), offset);
  }

  /// Adds a sentence to the model's warnings(), as a reader of files may for what it passed over.
  constexpr void add_warning(std::string_view sentence) {
    detail::Name::add_to(robot_.warnings, sentence);
    robot_.warnings.add('\0');
  }

  /// The model of all that has been added. For a constexpr one, give the numbers of coordinates and
  /// of joints.
  template <int N = Dynamic, int MaxJoints = detail::default_capacity(N)>
  [[nodiscard]] constexpr Model<double, N, MaxJoints> build() const {
    detail::check_joint_count<MaxJoints>(robot_.joints.size());
    return detail::Access::make<Model<double, N, MaxJoints>>(detail::prepare(robot_));
  }

 private:
  friend detail::Access;
  using Pose = detail::Pose<double>;
  using FrameEntry = detail::Description::FrameEntry;

  constexpr detail::Name keep(std::string_view kind, std::string_view name) {
    if (name.empty()) detail::fail("a ", kind, " needs a name");
    return detail::Name::add_to(robot_.text, name);
  }

  constexpr FrameEntry& entry(Frame frame, const detail::Check& check) {
    if (frame.index() < 0 || frame.index() >= robot_.frames.size()) {
      check.refuse("this builder has no frame of index ", frame.index());
    }
    if (!frame.is_among(robot_.frames.data(), robot_.frames.size())) {
      check.refuse("its frame belongs to another robot; frame ", frame.index(), " here is '",
                   robot_.frames[frame.index()].label.name.in(robot_.text), "'");
    }
    return robot_.frames[frame.index()];
  }

  constexpr Frame add_entry(std::string_view kind, std::string_view name, detail::Key parent_path,
                            int joint, const Pose& X_JF) {
    const detail::Key path = detail::extended(parent_path, name);
    return {robot_.frames.add({{keep(kind, name)}, path, joint, X_JF, {}}), path};
  }

  constexpr void note_length(FrameEntry& frame, const detail::Vec3<double>& shift) {
    robot_.scale.include(shift);
    // What is fixed to the ground may be anywhere in a hall.
    const double least = detail::unlikely_length * (frame.joint == detail::ground ? 5 : 1);
    const double length = detail::largest_entry(shift);
    if (length >= least) frame.label.odd_length = static_cast<float>(std::min(length, 1e30));
  }

  constexpr void note_units(Frame frame, const Placement& placement) {
    FrameEntry& noted = robot_.frames[frame.index()];
    const Pose X = detail::to_pose(placement);
    note_length(noted, X.p);
    detail::note_angles(noted.label, {detail::round_turn_in(X), 0, 0});
  }

  constexpr detail::Name add_variable(std::string_view kind, const Coordinate& variable,
                                      int joint) {
    const detail::Check check{kind, variable.name};
    check.limits(variable.limits);
    check.not_negative("rotor inertia", variable.rotor_inertia);
    const detail::Name name = keep(kind, variable.name);
    robot_.variables.add({name, joint, variable.limits, variable.rotor_inertia});
    return name;
  }

  /// X_JF places the link's frame, which holds the body, in the frame that holds the axis.
  constexpr Frame add_link(Frame parent, const Joint& joint, const Placement& X_JF) {
    const std::string_view link = joint.link.empty() ? joint.name : joint.link;
    const detail::Check check{"joint", joint.name};
    check.rigid("placement", joint.placement);
    check.axis(joint.axis);
    check.friction(joint.friction);
    detail::RobotScale scale = robot_.scale;
    scale.include(detail::to_pose(joint.placement).p);
    scale.include(detail::to_pose(X_JF).p);
    detail::Check{"link", link}.body(joint.body, scale);  // before anything is added
    const FrameEntry on = entry(parent, check);

    const int index = robot_.joints.size();
    const detail::Name name =
        add_variable("joint", {joint.name, joint.limits, joint.rotor_inertia}, index);
    robot_.joints.add({name, on.joint, joint.type == JointType::prismatic,
                       on.X_JF * detail::to_pose(joint.placement), detail::unit(joint.axis),
                       joint.limits, joint.friction});
    const Frame frame = add_entry("link", link, on.path, index, detail::to_pose(X_JF));
    note_units(frame, joint.placement);
    note_units(frame, X_JF);
    add_body(frame, joint.body);
    return frame;
  }

  detail::Description robot_;
};

}  // namespace linkwork
