// The numbers of a URDF's links and joints, as rows of a tree table.
#pragma once

#include <linkwork/io/detail/urdf_tree.hpp>

namespace linkwork::detail {

inline Xyz snap_axis(const Xyz& axis, double tolerance) {
  const auto [x, y, z] = unit(axis);
  if (std::hypot(y, z) <= tolerance) return {std::copysign(1.0, x), 0, 0};
  if (std::hypot(x, z) <= tolerance) return {0, std::copysign(1.0, y), 0};
  if (std::hypot(x, y) <= tolerance) return {0, 0, std::copysign(1.0, z)};
  return axis;
}

inline void read_inertial(const Element& inertial, double snap_tolerance, TreeRow& row) {
  const Origin origin = inertial.origin();
  const Element inertia = inertial.required_child("inertia").leaf();
  const Element mass = inertial.required_child("mass").leaf();
  row.inertia_rpy = snap_angles(origin.rpy, snap_tolerance);
  row.body = {mass.number("value"),
              origin.xyz,
              {inertia.number("ixx"), inertia.number("iyy"), inertia.number("izz"),
               inertia.number("ixy"), inertia.number("ixz"), inertia.number("iyz")}};
}

/// What counts as rounding noise depends on the whole robot, so this waits until all is read.
inline void check_bodies(const List<UrdfNode>& nodes, const List<TreeRow>& rows) {
  const RobotScale scale = scale_of({rows.begin(), rows.end()});
  for (int i = 0; i < rows.size(); ++i) {
    const Element inertial = nodes[i].link.child("inertial");
    const Body& body = rows[i].body;
    inertial.child("mass").check([&](const Check& check) { check.body({body.mass}, scale); });
    inertial.child("inertia").check([&](const Check& check) { check.body(body, scale); });
  }
}

/// What write_fit has added to a joint. It may be absent.
inline Element fit_element(const Element& joint) {
  const Element fitted = joint.child("linkwork_fit");
  if (fitted && fitted.number("version") != 1)
    fitted.refuse("its <linkwork_fit> is of a later version, which needs a later linkwork");
  return fitted;
}

inline void read_axis(const Element& joint, double snap_tolerance, TreeRow& row) {
  const Element axis = joint.child("axis").only({"xyz"});
  row.axis = axis.triple("xyz", {1, 0, 0});
  axis.check([&](const Check& check) { check.axis(row.axis); });
  row.axis = snap_axis(row.axis, snap_tolerance);
}

inline void read_moving_joint(const Element& joint, bool continuous, TreeRow& row) {
  const Element limit = continuous ? joint.child("limit") : joint.required_child("limit");
  // Tools add attributes of their own, which is safe unless one may be a misspelt bound.
  const bool complete = limit.attribute("velocity") && limit.attribute("effort") &&
                        (continuous || (limit.attribute("lower") && limit.attribute("upper")));
  if (!complete) {
    limit.only({"lower", "upper", "velocity", "effort", "acceleration", "deceleration", "jerk"});
  }
  if (!continuous) row.limits = {limit.number("lower", 0), limit.number("upper", 0)};
  for (const auto& [name, bound] :
       {std::pair{"velocity", &row.limits.velocity}, std::pair{"effort", &row.limits.effort}}) {
    // SDF writes -1 for no limit, and files that were converted from it keep that.
    if (const double value = limit.number(name, -1); value != -1) *bound = value;
  }
  limit.check([&](const Check& check) { check.limits(row.limits); });

  const Element dynamics = joint.child("dynamics").leaf();
  row.friction = {dynamics.number("damping", 0), dynamics.number("friction", 0)};
  dynamics.check([&](const Check& check) { check.friction(row.friction); });

  const Element fitted = fit_element(joint);
  row.rotor_inertia = fitted.number("rotor_inertia", 0);
  fitted.check([&](const Check& check) { check.not_negative("rotor inertia", row.rotor_inertia); });

  if (const Element mimic = joint.child("mimic").only({"joint", "multiplier", "offset"})) {
    row.mimic = {mimic.name("joint"), mimic.number("multiplier", 1)};
    row.mimic_offset = mimic.number("offset", 0);
  }
}

inline void read_joint(const Element& joint, std::optional<double> lock, double snap_tolerance,
                       TreeRow& row) {
  row.joint = joint.name("name");
  row.origin = joint.origin();
  row.origin.rpy = snap_angles(row.origin.rpy, snap_tolerance);

  const std::string_view type = joint.name("type");
  if (type == "revolute" || type == "continuous" || type == "prismatic") {
    row.type = type == "prismatic" ? JointType::prismatic : JointType::revolute;
    row.locked_at = lock;
    read_axis(joint, snap_tolerance, row);
    read_moving_joint(joint, type == "continuous", row);
  } else if (type == "planar" && !lock) {
    row.type = JointType::revolute;  // See unfold_planar_joints.
    read_axis(joint, snap_tolerance, row);
  } else if (type != "fixed" && type != "floating" && type != "planar") {
    joint.refuse("the type ", excerpt(type),
                 " is none of revolute, continuous, prismatic, planar, floating and fixed");
  } else if (type != "fixed" && !lock) {
    joint.refuse("a floating joint must carry the whole robot; lock it with UrdfOptions::locked");
  } else if (lock.value_or(0) != 0) {
    joint.refuse("a ", type, " joint can be locked only at 0, not at ", *lock);
  }
}

/// Checks every leader, and locks each joint whose leader cannot move.
inline void resolve_mimics(const List<UrdfNode>& nodes, List<TreeRow>& rows) {
  std::unordered_map<std::string_view, int> by_joint;
  for (int i = 1; i < rows.size(); ++i) by_joint.emplace(rows[i].joint, i);
  const auto leader_of = [&](int i) {
    const auto found = by_joint.find(rows[i].mimic.name);
    if (found == by_joint.end()) {
      nodes[i].joint->child("mimic").refuse("it mimics joint '", rows[i].mimic.name,
                                            "', which does not exist");
    }
    return found->second;
  };

  List<int> met_from;
  met_from.fill_to(rows.size(), -1);
  for (int first = 1; first < rows.size(); ++first) {
    List<int> chain;
    int i = first;
    for (; met_from[i] < 0 && !rows[i].mimic.name.empty(); i = leader_of(i)) {
      met_from[i] = first;
      chain.add(i);
    }
    if (met_from[i] == first) {
      nodes[i].joint->child("mimic").refuse("it mimics itself through a cycle of joints");
    }

    for (int k = chain.size() - 1; k >= 0; --k) {
      TreeRow& follower = rows[chain[k]];
      const TreeRow& leader = rows[leader_of(chain[k])];
      if (follower.locked_at || (leader.type && !leader.locked_at)) continue;
      follower.locked_at =
          follower.mimic.ratio * leader.locked_at.value_or(0) + follower.mimic_offset;
    }
  }
}

inline List<TreeRow> read_rows(const List<UrdfNode>& nodes, const UrdfOptions& options) {
  if (!(options.snap_tolerance >= 0 && options.snap_tolerance <= 0.01)) {
    fail("snap_tolerance must be from 0 to 0.01 rad, but is ", options.snap_tolerance);
  }
  std::unordered_map<std::string_view, double> locks;
  for (const auto& [name, position] : options.locked) {
    Check{"joint", name}.finite("the locked position", position);
    if (!locks.emplace(name, position).second) fail("joint '", name, "' is locked twice");
  }

  List<TreeRow> rows;
  for (const UrdfNode& node : nodes) {
    TreeRow row{.link = node.link.name("name"), .parent = std::max(node.parent, 0)};
    if (const Element inertial = node.link.child("inertial")) {
      read_inertial(inertial, options.snap_tolerance, row);
    }
    if (node.joint) {
      const auto lock = locks.extract(node.joint->name("name"));
      read_joint(*node.joint, lock ? std::optional(lock.mapped()) : std::nullopt,
                 options.snap_tolerance, row);
    }
    rows.add(row);
  }
  if (!locks.empty()) fail("cannot lock '", locks.begin()->first, "': the robot has no such joint");
  check_bodies(nodes, rows);
  resolve_mimics(nodes, rows);
  rows[0].gravity = options.gravity;
  rows[0].base = options.base;
  return rows;
}

}  // namespace linkwork::detail
