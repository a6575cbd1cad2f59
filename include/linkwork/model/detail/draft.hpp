// A description while a Builder works on it. Each change is checked before anything is changed.
#pragma once

#include <linkwork/model/detail/read_back.hpp>
#include <linkwork/model/detail/units.hpp>
#include <linkwork/model/detail/validation.hpp>
#include <span>

namespace linkwork::detail {

struct Draft : Description<> {
  Xyz gravity_W;
  RobotScale scale;
  List<char> text;
  List<char> warnings;  // each with a zero at its end
  bool warnings_cut = false;

  constexpr void read(const auto& model) {
    const auto& tables = Access::tables(model);
    if (tables.frames.size() == 0) fail("a builder cannot start from an empty model");
    add_all(tables.described);
    numbers.fill_to(frames.size(), {});
    for (int i = 0; i < frames.size(); ++i) {
      frames[i].slot = i;
      numbers[i] = {numbers_of(tables, i).X_PF, own_body(model, i)};
    }
    gravity_W = tables.gravity_W;
    scale = tables.scale;
    for (int i = 0; i < tables.text.size(); ++i) {
      (i < tables.name_bytes ? text : warnings).add(tables.text[i]);
    }
    warnings_cut = tables.warnings_cut;
  }

  constexpr Check check_base() const { return {"frame", frames[0].name.in(text)}; }

  constexpr void set_base(const Placement& X_WB) {
    check_base().rigid("base placement", X_WB);
    numbers[0].X_PF = to_pose(X_WB);
    frames[0].odd_angle = static_cast<float>(round_turn_in(numbers[0].X_PF));
  }

  constexpr Frame add_frame(Frame parent, std::string_view name, const Placement& X_PF) {
    const Check check{"frame", name};
    check.rigid("placement", X_PF);
    return add_entry("frame", name, parent.index(), entry(parent, check).joint, X_PF);
  }

  /// X_JF places the link's frame, which holds the body, in the frame that holds the axis.
  constexpr Frame add_link(Frame parent, const Joint& joint, const Placement& X_JF) {
    const std::string_view link = joint.link.empty() ? joint.name : joint.link;
    const Check check{"joint", joint.name};
    check.rigid("placement", joint.placement);
    check.axis(joint.axis);
    check.friction(joint.friction);
    RobotScale with_link = scale;
    with_link.include(to_pose(joint.placement).p);
    with_link.include(to_pose(X_JF).p);
    Check{"link", link}.body(joint.body, with_link);
    entry(parent, check);

    const int variable =
        add_variable("joint", {joint.name, joint.limits, joint.rotor_inertia}, joints.size());
    const int index =
        joints.add({variable, frames.size(), to_pose(joint.placement), unit(joint.axis),
                    joint.friction, joint.type == JointType::prismatic});
    const Frame frame = add_entry("link", link, parent.index(), index, X_JF);
    add_body(frame, joint.body, {});
    return frame;
  }

  constexpr Frame add_dh(Frame parent, Dh convention, const DhRow& row, std::string_view name,
                         std::string_view link) {
    const Check check{"joint", name};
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
    note_angles(frames[frame.index()], {row.alpha, row.theta, 0});
    return frame;
  }

  constexpr void add_body(Frame frame, const Body& body, const Placement& placement) {
    FrameEntry& on = entry(frame, {"body", "on an unknown frame"});
    const Check check{"link", on.name.in(text)};
    check.rigid("the body's placement", placement);
    const Body clean = check.body(body, scale);
    scale.include(clean);
    note_units(on, to_pose(placement));
    note_length(on, clean.com);

    const auto& [xx, yy, zz, xy, xz, yz] = clean.inertia;
    if (std::max({xx, yy, zz, largest_entry({xy, xz, yz})}) > inertia_noise(clean, scale)) {
      on.breaks_triangle |= !obeys_triangle_inequality(clean.inertia);
      on.inertia_without_mass |= clean.mass == 0 && xx + yy + zz > 0;
    }
    numbers[on.slot].body = joined(numbers[on.slot].body, moved(to_pose(placement), clean));
  }

  /// The warnings about the old body go with it.
  constexpr void set_body(Frame frame, const Body& body) {
    FrameEntry& on = entry(frame, {"body", "on an unknown frame"});
    Check{"link", on.name.in(text)}.body(body, scale);
    numbers[on.slot].body = {};
    on.breaks_triangle = on.inertia_without_mass = false;
    on.odd_length = 0;
    for (const Pose<double>& X : placements_of(frame.index())) note_length(on, X.p);
    add_body(frame, body, {});
  }

  constexpr int add_variable(std::string_view kind, const Coordinate& variable, int joint) {
    const Check check{kind, variable.name};
    check.limits(variable.limits);
    check.not_negative("rotor inertia", variable.rotor_inertia);
    return variables.add(
        {keep(kind, variable.name), joint, variable.limits, variable.rotor_inertia});
  }

  constexpr void couple(std::string_view joint, std::span<const Leader> followed, double offset) {
    const Check check{"joint", joint};
    check.finite("coupling offset", offset);
    const int first = leaders.size();
    for (const Leader& leader : followed) {
      check.finite("coupling ratio", leader.ratio);
      leaders.add({keep("leader", leader.name), leader.ratio});
    }
    couplings.add({keep("joint", joint), first, leaders.size(), offset});
  }

  constexpr Frame add_entry(std::string_view kind, std::string_view name, int parent, int joint,
                            const Placement& X_PF) {
    const Key path = extended(parent < 0 ? 0 : frames[parent].path, name);
    const int index = frames.add({keep(kind, name), path, parent, joint, frames.size()});
    numbers.add({to_pose(X_PF)});
    for (const Pose<double>& X : placements_of(index)) note_units(frames[index], X);
    return {index, path};
  }

  /// The part's entries follow ours, so each of their indices grows by the number that we have.
  constexpr Frame append(Frame parent, const Draft& part, const Placement& X_PW,
                         std::string_view prefix) {
    const Check check{"appended model",
                      prefix.empty() ? part.frames[0].name.in(part.text) : prefix};
    check.rigid("placement", X_PW);
    const int holder = entry(parent, check).joint;
    const int first_frame = frames.size(), first_joint = joints.size();
    const int first_variable = variables.size(), first_leader = leaders.size();
    const auto prefixed = [&](Name name) {
      const Name start = Name::add_to(text, prefix);
      return Name{start.first, start.size + Name::add_to(text, name.in(part.text)).size};
    };

    for (FrameEntry frame : part.frames) {
      numbers.add(part.numbers[frame.slot]);
      frame.name = prefixed(frame.name);
      frame.parent = frame.parent < 0 ? parent.index() : first_frame + frame.parent;
      frame.path = extended(frames[frame.parent].path, frame.name.in(text));
      frame.joint = frame.joint == ground ? holder : first_joint + frame.joint;
      frame.slot = frames.size();
      frames.add(frame);
    }
    for (JointEntry joint : part.joints) {
      joint.variable += first_variable;
      joint.link += first_frame;
      joints.add(joint);
    }
    for (const auto& [name, joint, limits, rotor_inertia] : part.variables)
      variables.add(
          {prefixed(name), joint < 0 ? joint : first_joint + joint, limits, rotor_inertia});
    for (const auto& [follower, first, end, offset] : part.couplings)
      couplings.add({prefixed(follower), first_leader + first, first_leader + end, offset});
    for (const auto& [name, ratio] : part.leaders) leaders.add({prefixed(name), ratio});
    warnings.add_all(part.warnings);
    warnings_cut |= part.warnings_cut;
    scale = {std::max(scale.mass, part.scale.mass), std::max(scale.length, part.scale.length)};

    frames[first_frame].is_appended_base = true;
    numbers[first_frame].X_PF = to_pose(X_PW) * part.numbers[0].X_PF;
    note_units(frames[first_frame], to_pose(X_PW));
    return handle(first_frame);
  }

  constexpr VariableEntry& variable(std::string_view name) {
    return variables[index_named(variables, text, "joint or coordinate", name)];
  }

 private:
  constexpr Name keep(std::string_view kind, std::string_view name) {
    if (name.empty()) fail("a ", kind, " needs a name");
    return Name::add_to(text, name);
  }

  constexpr FrameEntry& entry(Frame frame, const Check& check) {
    if (frame.index() < 0 || frame.index() >= frames.size()) {
      check.refuse("this builder has no frame of index ", frame.index());
    }
    if (!frame.is_among(frames.data(), frames.size())) {
      check.refuse("its frame belongs to another robot; frame ", frame.index(), " here is '",
                   frames[frame.index()].name.in(text), "'");
    }
    return frames[frame.index()];
  }

  /// The placements that lead from a frame's parent to the frame.
  constexpr List<Pose<double>, 2> placements_of(int frame) const {
    List<Pose<double>, 2> placements;
    if (frame == 0) return placements;
    if (link_of(frame) == frame) placements.add(joints[frames[frame].joint].X_PJ);
    placements.add(numbers[frame].X_PF);
    return placements;
  }

  constexpr void note_length(FrameEntry& frame, const Vec3<double>& shift) {
    scale.include(shift);
    // What is fixed to the ground may be anywhere in a hall.
    const double least = unlikely_length * (frame.joint == ground ? 5 : 1);
    const double length = largest_entry(shift);
    if (length >= least) frame.odd_length = static_cast<float>(std::min(length, 1e30));
  }

  constexpr void note_units(FrameEntry& frame, const Pose<double>& X) {
    note_length(frame, X.p);
    note_angles(frame, {round_turn_in(X), 0, 0});
  }
};

}  // namespace linkwork::detail
