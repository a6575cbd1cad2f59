// Describes any tree of joints, also in constexpr.
#pragma once

#include <initializer_list>
#include <linkwork/model/detail/prepare.hpp>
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
    robot_.add_entry("frame", options.base_name, -1, detail::ground, {});
    set_gravity(options.gravity);
    set_base(options.base);
  }

  /// A builder that holds all that a model was described with, to add to it or change it. The new
  /// model keeps the old one's frame handles, indices, names, couplings and warnings. A laden
  /// model's payloads become part of their links' bodies. `model` need not outlive the builder.
  template <AnyModel M>
  constexpr explicit Builder(const M& model) {
    robot_.read(model);
  }

  /// The base's frame, on which the first joint or frame goes.
  [[nodiscard]] static constexpr Frame base() noexcept { return Frame(0); }

  /// The handle of a frame that this builder has, by its name.
  [[nodiscard]] constexpr Frame frame(std::string_view name) const {
    return robot_.handle(detail::index_named(robot_.frames, robot_.text, "frame", name));
  }

  /// Adds a joint on a frame and returns its link's frame. Unless it is coupled, the joint's
  /// position becomes the next coordinate, under the joint's name.
  constexpr Frame add_joint(Frame parent, const Joint& joint) {
    return robot_.add_link(parent, joint, {});
  }

  /// Adds the joint of a DH row on a frame, under `name`. Returns the row's DH frame, which is
  /// named `link`, or `name` if that is empty.
  constexpr Frame add_dh(Frame parent, Dh convention, const DhRow& row, std::string_view name,
                         std::string_view link = {}) {
    return robot_.add_dh(parent, convention, row, name, link);
  }

  /// Adds a frame that is fixed to `parent`, where `placement` places it, and returns it.
  constexpr Frame add_frame(Frame parent, std::string_view name, const Placement& placement = {}) {
    return robot_.add_frame(parent, name, placement);
  }

  /// Adds a whole model, with its bodies, couplings, limits, rotors, friction and warnings. Its
  /// world is fixed to `parent`, where `placement` places it, and its gravity is left behind. All
  /// its names get the prefix, and its coordinates come next, in their order. Returns the frame of
  /// its base. `model` need not outlive the builder.
  template <AnyModel M>
  constexpr Frame append(Frame parent, const M& model, const Placement& placement = {},
                         std::string_view prefix = {}) {
    detail::Draft part;
    part.read(model);
    return robot_.append(parent, part, placement, prefix);
  }

  /// Fixes a body to a frame, on top of what the frame carries already. The body is described in
  /// axes that `placement` places in that frame.
  constexpr void add_body(Frame frame, const Body& body, const Placement& placement = {}) {
    robot_.add_body(frame, body, placement);
  }

  /// Adds the next coordinate, for coupled joints to follow.
  constexpr void add_coordinate(const Coordinate& coordinate) {
    robot_.add_variable("coordinate", coordinate, -1);
  }

  /// Makes a joint's position `offset` [rad] or [m] plus the sum of ratio times leader, and so no
  /// coordinate. Leaders may be added later and may be coupled themselves.
  constexpr void couple(std::string_view joint, std::span<const Leader> leaders,
                        double offset = 0) {
    robot_.couple(joint, leaders, offset);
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

  /// Replaces the body that a frame carries, by one that is described in that frame. Other frames
  /// on the same link keep their bodies.
  constexpr void set_body(Frame frame, const Body& body) { robot_.set_body(frame, body); }

  /// Replaces the rotor inertia of the named coordinate: the rotor's own times the gear ratio
  /// squared [kg m^2] or [kg]. A coupled joint is no coordinate, so build() refuses one on it.
  constexpr void set_rotor_inertia(std::string_view coordinate, double inertia) {
    detail::Check{"coordinate", coordinate}.not_negative("rotor inertia", inertia);
    robot_.variable(coordinate).rotor_inertia = inertia;
  }

  /// Replaces the friction of the named joint.
  constexpr void set_friction(std::string_view joint, const Friction& friction) {
    const int index = robot_.variable(joint).joint;
    if (index < 0) detail::Check{"coordinate", joint}.refuse("only a joint can have friction");
    detail::Check{"joint", joint}.friction(friction);
    robot_.joints[index].friction = friction;
  }

  /// Replaces all four limits of the named joint or coordinate.
  constexpr void set_limits(std::string_view name, const Limits& limits) {
    detail::VariableEntry& variable = robot_.variable(name);
    detail::Check{variable.joint < 0 ? "coordinate" : "joint", name}.limits(limits);
    variable.limits = limits;
  }

  /// Replaces the acceleration of gravity, in world axes [m/s^2].
  constexpr void set_gravity(const Xyz& gravity) {
    robot_.check_base().finite("gravity", gravity);
    robot_.gravity_W = gravity;
  }

  /// Replaces the placement of the base frame in the world.
  constexpr void set_base(const Placement& placement) { robot_.set_base(placement); }

  /// The model of all that has been added. For a constexpr one, give the numbers of coordinates and
  /// of joints.
  template <int N = Dynamic, int MaxJoints = detail::default_capacity(N)>
  [[nodiscard]] constexpr Model<double, N, MaxJoints> build() const {
    detail::check_joint_count<MaxJoints>(robot_.joints.size());
    return detail::Access::make<Model<double, N, MaxJoints>>(detail::prepare(robot_));
  }

 private:
  friend detail::Access;
  detail::Draft robot_;
};

}  // namespace linkwork
