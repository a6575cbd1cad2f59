// Set-up: finds from six axes which closed form applies, or says why none does.
#pragma once

#include <algorithm>
#include <linkwork/kinematics/detail/closed_form/arm.hpp>
#include <linkwork/math/detail/fail.hpp>

namespace linkwork::detail {

template <class... Parts>
[[noreturn]] void no_closed_form(std::string_view frame, const Parts&... why) {
  fail("frame '", frame, "' has no closed-form inverse kinematics: ", why...,
       ". Use the numerical solver, inverse_kinematics");
}

/// The six revolute joints from the base to a frame.
template <class Tables>
Six<int> joints_to(const Tables& tables, int link, std::string_view frame) {
  List<int> path;
  for (int i = link; i != ground; i = tables.links[i].parent) {
    if (tables.links[i].slides) {
      no_closed_form(frame, "joint '", tables.joint_rows[i].name.in(tables.text), "' is prismatic");
    }
    path.add(i);
  }
  if (path.size() != 6) no_closed_form(frame, "it is moved by ", path.size(), " joints, not 6");
  return {path[5], path[4], path[3], path[2], path[1], path[0]};
}

/// The axes in the world, with every joint at zero.
struct ArmAxes {
  using V = Vec3<double>;
  Six<V> z, origin;
  Pose<double> X_WF;

  template <class Tables>
  ArmAxes(const Tables& tables, const Six<int>& path, const Pose<double>& X_LF) {
    Pose<double> X_WL = tables.X_WG;
    for (int i = 0; i < 6; ++i) {
      LinkPose<V, Angle<double>> rest = tables.links[path[i]].rest;
      X_WL = X_WL *
             Pose<double>{{rest.to_parent(unit_x), rest.to_parent(unit_y), rest.to_parent(unit_z)},
                          rest.p};
      z[i] = unit(X_WL.R.z);
      origin[i] = X_WL.p;
    }
    X_WF = X_WL * X_LF;
  }

  static double length(const V& a) { return std::sqrt(dot(a, a)); }

  /// No less than the arm's reach from its first axis [m].
  double size() const {
    double sum = length(X_WF.p - origin[5]);
    for (int i = 0; i < 5; ++i) sum += length(origin[i + 1] - origin[i]);
    return sum > 0 ? sum : 1;
  }

  double sine(int a, int b) const { return length(cross(z[a], z[b])); }
  double distance(int a, const V& point) const { return length(cross(z[a], point - origin[a])); }

  /// The point of axis a that is nearest axis b.
  V nearest(int a, int b) const {
    if (sine(a, b) < 1e-6) return origin[a];
    V n = cross(z[a], z[b]);
    return origin[a] + dot(cross(origin[b] - origin[a], z[b]), n) / dot(n, n) * z[a];
  }

  double gap(int a, int b) const { return distance(b, nearest(a, b)); }
};

/// Picks the structure, and moves the origins of axes that meet to where they do. Each condition
/// must hold to `tolerance`, in radians or in units of `size`.
inline ArmKind find_structure(ArmAxes& axes, double size, double tolerance,
                              std::string_view frame) {
  struct Miss {
    double relative;
    std::string words;
  };
  const auto tilt = [&](int a, int b) {
    return Miss{axes.sine(a, b),
                text("axes ", a + 1, " and ", b + 1, " are ",
                     std::asin(std::min(axes.sine(a, b), 1.0)), " rad from parallel")};
  };
  const auto gap = [&](int a, int b) {
    return Miss{axes.gap(a, b) / size,
                text("axes ", a + 1, " and ", b + 1, " pass ", axes.gap(a, b), " m apart")};
  };
  const auto worse = [](const Miss& a, const Miss& b) { return a.relative < b.relative ? b : a; };

  const Vec3<double> centre = axes.nearest(4, 5);
  const double off_centre = axes.distance(3, centre);
  const Miss wrist =
      worse(gap(4, 5),
            {off_centre / size, text("axis 4 passes ", off_centre, " m from the wrist's centre")});
  const Array<Miss, 5> misses{worse(wrist, tilt(1, 2)), worse(wrist, tilt(0, 1)),
                              worse(wrist, gap(0, 1)), worse(wrist, gap(1, 2)),
                              worse(gap(4, 5), worse(tilt(1, 2), tilt(2, 3)))};  // by ArmKind
  int best = 0;
  for (int i = 1; i < 5; ++i) {
    if (misses[best].relative > tolerance && misses[i].relative < misses[best].relative) best = i;
  }
  const auto kind = static_cast<ArmKind>(best);
  if (!(misses[best].relative <= tolerance)) {
    no_closed_form(frame, "the nearest structure is ",
                   kind == ArmKind::parallel_234
                       ? "axes 2 to 4 parallel with axes 5 and 6 intersecting"
                       : "a spherical wrist with two consecutive axes of the first three parallel "
                         "or intersecting",
                   ", but ", misses[best].words,
                   misses[best].relative > 0.01
                       ? ""
                       : ". If its right angles were rounded, write them in full, or load its URDF "
                         "with a UrdfOptions::snap_tolerance that covers the rounding, such as "
                         "1e-4 for 1.5708 or 2e-3 for 1.57");
  }

  if (kind == ArmKind::meeting_12) axes.origin[0] = axes.origin[1] = axes.nearest(0, 1);
  if (kind == ArmKind::meeting_23) axes.origin[1] = axes.origin[2] = axes.nearest(1, 2);
  if (kind != ArmKind::parallel_234) axes.origin[3] = centre;
  axes.origin[4] = axes.origin[5] = centre;
  return kind;
}

/// Whether the Jacobian is singular at several unrelated postures, and so at all.
inline bool always_singular(const SixAxisArm& arm) {
  for (int trial = 1; trial <= 4; ++trial) {
    Six<double> joints{}, unused{};
    for (int i = 0; i < 6; ++i) joints[i] = trial * std::sqrt(2.0 + 3 * i);
    if (eliminate(arm_motion(arm, joints).columns, unused) > std::max(1e-6, arm.tolerance))
      return false;
  }
  return true;
}

/// `epsilon` is that of the numbers which the axes came from.
inline SixAxisArm describe_arm(ArmAxes axes, double epsilon, std::string_view frame) {
  using V = Vec3<double>;
  SixAxisArm arm{};
  const double size = axes.size();
  arm.per_metre = 1 / size;
  arm.tolerance = std::max(1e-10, 32 * epsilon);
  arm.rounding = std::max(1e-14, 4 * epsilon);
  const double exact = std::max(5e-11, 8 * epsilon);
  arm.kind = find_structure(axes, size, exact, frame);

  auto& z = axes.z;
  for (int i = 0; i < 6; ++i) {
    arm.sense[i] = i > 0 && dot(z[i - 1], z[i]) < 0 ? -1 : 1;
    z[i] = arm.sense[i] * z[i];
  }

  // Each x is normal to its own axis and the next. Where those are parallel, it stays as it was.
  V x = unit(cross(z[0], std::abs(z[0].x) < 0.7 ? V{1, 0, 0} : V{0, 1, 0}));
  arm.X_BW = Pose<double>{{x, cross(z[0], x), z[0]}, axes.origin[0]}.inverse();
  for (int i = 0; i < 6; ++i) {
    const bool skew = i < 5 && axes.sine(i, i + 1) > exact;
    const V before = x;
    if (skew) x = cross(z[i], z[i + 1]);
    x = unit(x - dot(x, z[i]) * z[i]);
    arm.zero[i] = direction(dot(before, x), dot(cross(before, x), z[i]));

    const Pose<double> X_Wi{{x, cross(z[i], x), z[i]}, axes.origin[i]};
    if (i == 5) {
      arm.X_F6 = axes.X_WF.inverse() * X_Wi;
    } else {
      const V next = X_Wi.R.transposed_times(z[i + 1]);
      arm.steps[i] = {arm.per_metre * X_Wi.R.transposed_times(axes.origin[i + 1] - axes.origin[i]),
                      skew ? direction(next.z, -next.y) : Angle{1.0, 0.0}};
      arm.fragile = arm.fragile || (skew && std::abs(next.y) < 1e-2);
    }
  }
  if (always_singular(arm)) {
    no_closed_form(
        frame,
        "its axes are singular in every posture, so they cannot move it in all six directions");
  }
  return arm;
}

}  // namespace linkwork::detail
