// From a description to the prepared form (tables.hpp).
//
// A link's frame L may turn about its joint's axis and slide along it. Both are chosen so that the
// next link's pose has no swing and no offset along z. The offset keeps x and y, so nearly parallel
// axes need no distant common normal.
#pragma once

#include <linkwork/model/detail/coupling.hpp>

namespace linkwork::detail {

/// Some frame whose z is the unit vector given. Exact for a coordinate axis.
constexpr Pose<double> frame_along(const Vec3<double>& z) {
  const Vec3<double> y = magnitude(z.x) < 0.9 ? unit(cross(z, unit_x)) : unit(cross(z, unit_y));
  return {{cross(y, z), y, z}, zero3};
}

/// The turn about z that brings x onto the common normal of z and the child's axis, or, if they
/// are parallel, onto the line to the child. Of the two answers, the smaller.
constexpr Angle<double> swing_towards(const Pose<double>& X_LC) {
  const Vec3<double>& axis = X_LC.R.z;
  const bool parallel = axis.x == 0 && axis.y == 0;
  const auto [c, s] = parallel ? direction(X_LC.p.x, X_LC.p.y) : direction(-axis.y, axis.x);
  return c < 0 ? Angle{-c, -s} : Angle{c, s};
}

/// Splits a pose into plane rotations, given a swing that brings x perpendicular to its z.
constexpr LinkPose<Vec3<double>, Angle<double>> split(const Pose<double>& X,
                                                      const Angle<double>& swing) {
  const Vec3<double> z = rotate_z(-swing, X.R.z);
  const Angle<double> twist = direction(z.z, -z.y);
  const Vec3<double> x = rotate_x(-twist, rotate_z(-swing, X.R.x));
  return {X.p, swing, twist, direction(x.x, x.y)};
}

/// A joint with the fixed frames before it multiplied out.
struct PlacedJoint {
  int parent;         // a joint, or the ground
  Pose<double> X_PJ;  // in the parent's frame J, with the joint at zero
  Vec3<double> axis_J;
};

/// Each link's frame L in its described frame J, the ground's first.
constexpr List<Pose<double>> choose_link_frames(const List<PlacedJoint>& joints) {
  List<Pose<double>> frames;
  frames.fill_to(1 + joints.size(), Pose<double>::identity());
  Pose<double>* const X_JL = frames.data() + 1;
  for (int i = joints.size() - 1; i >= 0; --i) {
    X_JL[i] = frame_along(joints[i].axis_J);
    if (i + 1 < joints.size() && joints[i + 1].parent == i) {
      const Pose<double> X_LC = X_JL[i].inverse() * joints[i + 1].X_PJ * X_JL[i + 1];
      Pose<double> adjustment = turned_about_z(swing_towards(X_LC));
      adjustment.p.z = X_LC.p.z;
      X_JL[i] = X_JL[i] * adjustment;
    }
  }
  if (joints.size() > 0) X_JL[ground] = joints[0].X_PJ * X_JL[0];
  return frames;
}

constexpr void add_links(LooseTables& tables, const Draft& robot, const List<PlacedJoint>& joints,
                         const Pose<double>* X_JL) {
  for (int i = 0; i < joints.size(); ++i) {
    const PlacedJoint& joint = joints[i];
    const Pose<double> X_PL = X_JL[joint.parent].inverse() * joint.X_PJ * X_JL[i];
    const JointEntry& entry = robot.joints[i];
    const VariableEntry& variable = robot.variables[entry.variable];
    LinkRow<double> link{};
    link.parent = joint.parent;
    link.slides = entry.slides;
    link.anchor = X_JL[i].inverse().p.z;
    if (i == 0) {
      link.rest = no_pose;
    } else if (joint.parent == i - 1) {
      link.rest = split(X_PL, no_angle);
      link.rest.p.z = 0;
      link.plain = !entry.slides;
    } else {
      link.rest = split(X_PL, swing_towards(X_PL));
      if (joint.parent != ground) tables.links[joint.parent].forks = true;
    }
    tables.links.add(link);
    tables.joint_rows.add({variable.name, variable.limits, entry.friction});
  }
}

constexpr void check_names_differ(const auto& rows, const List<char>& text, std::string_view kind) {
  List<std::string_view> names;
  for (const auto& row : rows) names.add(row.name.in(text));
  std::sort(names.begin(), names.end());
  const auto* const twin = std::adjacent_find(names.begin(), names.end());
  if (twin != names.end()) fail(kind, " '", *twin, "': the name is used twice");
}

/// What depends on the scalar type and the capacity is left to Model's constructor.
constexpr LooseTables prepare(const Draft& robot) {
  check_names_differ(robot.variables, robot.text, "joint");
  check_names_differ(robot.frames, robot.text, "frame");

  List<Pose<double>> X_JF;  // each frame in the frame J that it moves with
  List<PlacedJoint> joints;
  X_JF.add(Pose<double>::identity());
  for (int i = 1; i < robot.frames.size(); ++i) {
    const FrameEntry& frame = robot.frames[i];
    const Pose<double>& X_PF = robot.numbers[i].X_PF;
    const bool is_link = robot.link_of(i) == i;
    X_JF.add(is_link ? X_PF : X_JF[frame.parent] * X_PF);
    if (!is_link) continue;
    const JointEntry& joint = robot.joints[frame.joint];
    joints.add({robot.frames[frame.parent].joint, X_JF[frame.parent] * joint.X_PJ, joint.axis_J});
  }

  const List<Pose<double>> link_frames = choose_link_frames(joints);
  const Pose<double>* const X_JL = link_frames.data() + 1;

  LooseTables tables;
  tables.text.add_all(robot.text);
  tables.name_bytes = robot.text.size();
  tables.text.add_all(robot.warnings);
  tables.warnings_cut = robot.warnings_cut;
  tables.described.add_all(robot);
  tables.scale = robot.scale;
  tables.X_WG = robot.numbers[0].X_PF * X_JL[ground];
  tables.gravity_W = robot.gravity_W;
  tables.gravity_G = tables.X_WG.R.transposed_times(robot.gravity_W);
  add_links(tables, robot, joints, X_JL);
  CouplingResolver(robot).fill(tables);

  tables.masses.fill_to(1 + robot.joints.size(), {});
  for (int i = 0; i < robot.frames.size(); ++i) {
    const FrameEntry& frame = robot.frames[i];
    const Pose<double> X_LF = X_JL[frame.joint].inverse() * X_JF[i];
    tables.frames.add({X_LF, frame.joint, frame.path});
    Moments<double>& body = tables.masses[1 + frame.joint].body;
    body = body + X_LF * moments_of(robot.numbers[i].body);
  }
  return tables;
}

}  // namespace linkwork::detail
