// Describes any tree of joints, also in constexpr.
#pragma once

#include <initializer_list>
#include <linkwork/model/model.hpp>
#include <linkwork/model/prepare.hpp>
#include <span>

namespace linkwork {

struct BuilderOptions {
  Xyz gravity = {0, 0, -9.81};          ///< In world axes [m/s^2].
  Placement base = {};                  ///< The base frame in the world.
  std::string_view base_name = "base";  ///< Names the base frame.
};

/// Collects joints, frames, bodies and couplings, then builds a Model. Whatever is wrong throws
/// Error. Names are copied. The frame handles that it returns serve the built model too.
class Builder {
 public:
  constexpr Builder() : Builder(BuilderOptions{}) {}

  constexpr explicit Builder(const BuilderOptions& options) {
    const detail::Check check{"frame", options.base_name};
    check.finite("gravity", options.gravity);
    check.rigid("base placement", options.base);
    robot_.gravity_W = options.gravity;
    robot_.X_WB = detail::to_pose(options.base);
    add_entry("frame", options.base_name, 0, detail::ground, Pose::identity());
  }

  [[nodiscard]] static constexpr Frame base() noexcept { return Frame(0); }

  /// Adds a joint on a frame and returns its link's frame. Unless it is coupled, the joint's
  /// position becomes the next coordinate, under the joint's name.
  constexpr Frame add_joint(Frame parent, const Joint& joint) {
    return add_link(parent, joint, {});
  }

  /// Likewise for a row of a DH table. Returns the row's DH frame, named `link`.
  constexpr Frame add_dh(Frame parent, Dh convention, const DhRow& row, std::string_view name,
                         std::string_view link = {}) {
    const detail::Check check{"joint", name};
    check.finite("a", row.a);
    check.finite("alpha", row.alpha);
    check.finite("d", row.d);
    check.finite("theta", row.theta);
    const Placement about_z = rotation_z(row.theta) * translation({0, 0, row.d});
    const Placement about_x = rotation_x(row.alpha) * translation({row.a, 0, 0});

    Joint joint{name, link, row.type, {}, {0, 0, 1}, row.body, row.limits, row.rotor_inertia};
    if (convention == Dh::modified) {
      joint.placement = about_x * about_z;
      return add_link(parent, joint, {});
    }
    joint.placement = rotation_z(row.theta);
    return add_link(parent, joint, translation({0, 0, row.d}) * about_x);
  }

  /// Adds a frame that is fixed to another.
  constexpr Frame add_frame(Frame parent, std::string_view name, const Placement& placement = {}) {
    const detail::Check check{"frame", name};
    check.rigid("placement", placement);
    const FrameEntry on = entry(parent, check);
    return add_entry("frame", name, on.path, on.joint, on.X_JF * detail::to_pose(placement));
  }

  /// Fixes a body to a frame, on top of what the frame carries already. The body is described in
  /// axes that `placement` places in that frame.
  constexpr void add_body(Frame frame, const Body& body, const Placement& placement = {}) {
    FrameEntry& on = entry(frame, {"body", "on an unknown frame"});
    const detail::Check check{"link", on.label.name.in(robot_.text)};
    check.body(body);
    check.rigid("the body's placement", placement);
    const Inertia& inertia = body.inertia;
    on.label.breaks_triangle |= !detail::obeys_triangle_inequality(inertia);
    on.label.inertia_without_mass |= body.mass == 0 && inertia.xx + inertia.yy + inertia.zz > 0;
    on.body_F = on.body_F + detail::to_pose(placement) * detail::moments_of(body);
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

  constexpr void couple(std::string_view joint, std::initializer_list<Leader> leaders,
                        double offset = 0) {
    couple(joint, std::span(leaders.begin(), leaders.size()), offset);
  }

  /// The model. For a constexpr one, give the numbers of coordinates and of joints.
  template <int N = Dynamic, int MaxJoints = detail::default_capacity(N)>
  [[nodiscard]] constexpr Model<double, N, MaxJoints> build() const {
    detail::check_joint_count<MaxJoints>(robot_.joints.size());
    return detail::Access::make<Model<double, N, MaxJoints>>(detail::prepare(robot_));
  }

 private:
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
    detail::Check{"link", link}.body(joint.body);  // before anything is added
    const FrameEntry on = entry(parent, check);

    const int index = robot_.joints.size();
    const detail::Name name =
        add_variable("joint", {joint.name, joint.limits, joint.rotor_inertia}, index);
    robot_.joints.add({name, on.joint, joint.type == JointType::prismatic,
                       on.X_JF * detail::to_pose(joint.placement), detail::unit(joint.axis),
                       joint.limits, joint.friction});
    const Frame frame = add_entry("link", link, on.path, index, detail::to_pose(X_JF));
    add_body(frame, joint.body);
    return frame;
  }

  detail::Description robot_;
};

}  // namespace linkwork
