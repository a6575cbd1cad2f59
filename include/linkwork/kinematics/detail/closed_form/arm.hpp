// A six-axis arm as the closed form sees it.
//
// Frame i has its z on axis i. The last one's pose in the base frame B is
// Rz(t1) A1 Rz(t2) A2 ... A5 Rz(t6), where each step A is T(p) Rx(twist) and parallel axes point
// the same way. Lengths are in units of the arm's size, so one tolerance serves them and angles.
#pragma once

#include <cmath>
#include <linkwork/model/detail/tables.hpp>
#include <numbers>
#include <utility>

namespace linkwork::detail {

template <class T>
using Six = Array<T, 6>;

/// An angle shifted by whole turns into [-pi, pi].
inline double wrapped(double angle) { return angle - whole_turn * std::rint(angle / whole_turn); }

inline double weighted_sum(const Six<double>& weights, const Six<double>& x) {
  return weights[0] * x[0] + weights[1] * x[1] + weights[2] * x[2] + weights[3] * x[3] +
         weights[4] * x[4] + weights[5] * x[5];
}

/// How far x is above the limits, or as a negative number, below them.
inline double beyond(double x, const Limits& limits) {
  if (x > limits.upper) return x - limits.upper;
  return x >= limits.lower ? 0 : x - limits.lower;
}

inline constexpr int most_stops = 12;

/// Positions at which to hold a joint.
using Stops = List<double, most_stops>;

enum class ArmKind {
  parallel_23,  // this and the next three have a spherical wrist
  parallel_12,
  meeting_12,
  meeting_23,
  parallel_234  // axes 5 and 6 meet
};

struct ArmStep {
  Vec3<double> p;
  Angle<double> twist;

  LINKWORK_INLINE ArmStep inverse() const { return {-rotate_x(-twist, p), -twist}; }
};

struct SixAxisArm {
  ArmKind kind;
  Array<ArmStep, 5> steps;
  Six<Angle<double>> zero;  // t = zero + sense * the joint's position
  Six<double> sense;
  Pose<double> X_BW, X_F6;  // the world and the solved frame F, in metres
  double per_metre;
  double tolerance;  // of a branch's pose
  double rounding;   // of a length; two roots that are closer than this to merging are one
  bool fragile;      // axes are so nearly parallel that every branch needs checking
};

/// Solves A x = b in place of b, by elimination with row pivoting. Returns the smallest pivot; if
/// that is zero, b holds no solution.
inline double eliminate(Six<Six<double>> A, Six<double>& b) {
  double smallest = std::numeric_limits<double>::infinity();
  for (int k = 0; k < 6; ++k) {
    int best = k;
    for (int i = k + 1; i < 6; ++i) {
      if (std::abs(A[i][k]) > std::abs(A[best][k])) best = i;
    }
    std::swap(A[k], A[best]);
    std::swap(b[k], b[best]);
    if (!(std::abs(A[k][k]) > 0)) return 0;
    smallest = std::min(smallest, std::abs(A[k][k]));
    for (int i = k + 1; i < 6; ++i) {
      const double factor = A[i][k] / A[k][k];
      for (int j = k; j < 6; ++j) A[i][j] -= factor * A[k][j];
      b[i] -= factor * b[k];
    }
  }
  for (int k = 5; k >= 0; --k) {
    for (int j = k + 1; j < 6; ++j) b[k] -= A[k][j] * b[j];
    b[k] /= A[k][k];
  }
  return smallest;
}

/// The angle t of axis i at a position of its joint.
inline Angle<double> axis_angle(const SixAxisArm& arm, int i, double position) {
  return arm.zero[i] + Angle{std::cos(position), arm.sense[i] * std::sin(position)};
}

/// Forward kinematics at the joints' positions: writes the axes, and returns the last frame's pose.
inline Pose<double> place_axes(const SixAxisArm& arm, const Six<double>& joints,
                               Six<Vec3<double>>& axes, Six<Vec3<double>>& origins) {
  Pose<double> X = Pose<double>::identity();
  for (int i = 0; i < 6; ++i) {
    axes[i] = arm.sense[i] * X.R.z;
    origins[i] = X.p;
    auto [c, s] = axis_angle(arm, i, joints[i]);
    X.R = {c * X.R.x + s * X.R.y, c * X.R.y - s * X.R.x, X.R.z};
    if (i == 5) break;
    const auto& [p, twist] = arm.steps[i];
    X = {{X.R.x, twist.c * X.R.y + twist.s * X.R.z, twist.c * X.R.z - twist.s * X.R.y}, X * p};
  }
  return X;
}

struct ArmMotion {
  Pose<double> X_B6;
  Six<Six<double>> columns;  // of the Jacobian
};

inline ArmMotion arm_motion(const SixAxisArm& arm, const Six<double>& joints) {
  Six<Vec3<double>> axes, origins;
  ArmMotion motion{place_axes(arm, joints, axes, origins), {}};
  for (int i = 0; i < 6; ++i) {
    Vec3<double> w = axes[i], v = cross(w, motion.X_B6.p - origins[i]);
    motion.columns[i] = {v.x, v.y, v.z, w.x, w.y, w.z};
  }
  return motion;
}

}  // namespace linkwork::detail
