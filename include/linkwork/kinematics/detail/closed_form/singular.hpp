// The closed form at and near singularities, one branch at a time.
//
// There an angle is free or poorly determined, and its value may decide whether a later step has a
// solution. Free angles are searched for the nearest value that works. A branch that rounding has
// left just short is pulled onto the pose, and every branch is checked by forward kinematics.
#pragma once

#include <algorithm>
#include <linkwork/kinematics/detail/closed_form/angle_search.hpp>
#include <linkwork/kinematics/detail/closed_form/branch.hpp>
#include <optional>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The most that two singularities in a row make of rounding.
inline double near_miss(const SixAxisArm& arm) {
  return std::min(100 * std::sqrt(arm.tolerance), 0.03);
}

/// Levenberg-Marquardt from a near miss. Returns whether the joints now give the pose.
inline bool close_the_gap(const SixAxisArm& arm, const Pose<double>& X_B6, Six<double>& joints) {
  struct Point {
    Six<double> joints, error;
    Six<Six<double>> J;
    double size;
  };
  const auto at = [&](const Six<double>& position) {
    const auto [X, J] = arm_motion(arm, position);
    Vec3<double> v = X_B6.p - X.p;
    Vec3<double> w =
        0.5 * (cross(X.R.x, X_B6.R.x) + cross(X.R.y, X_B6.R.y) + cross(X.R.z, X_B6.R.z));
    return Point{position, {v.x, v.y, v.z, w.x, w.y, w.z}, J, std::sqrt(dot(v, v) + dot(w, w))};
  };
  const auto advance = [&](const Point& from, double damping) {
    Six<Six<double>> H{};
    Six<double> step{};
    for (int i = 0; i < 6; ++i) {
      for (int k = 0; k < 6; ++k) {
        step[i] += from.J[i][k] * from.error[k];
        for (int j = 0; j < 6; ++j) H[i][j] += from.J[i][k] * from.J[j][k];
      }
      H[i][i] += damping + 1e-15;
    }
    if (eliminate(H, step) == 0) return from;
    for (int i = 0; i < 6; ++i) step[i] = std::remainder(from.joints[i] + step[i], whole_turn);
    return at(step);
  };

  Point now = at(joints);
  double damping = 1e-2 * now.size;
  for (int trial = 0, stalls = 0; trial < 60 && stalls < 12 && now.size > arm.tolerance / 2;
       ++trial) {
    // The way leads along a curved valley, so a step that climbs its side may come back down.
    Point next = advance(now, damping);
    for (int i = 0; i < 2 && next.size >= now.size; ++i)
      next = advance(next, std::max(damping, 1e-2 * next.size));
    damping *= next.size < now.size ? 0.1 : 5;
    stalls = next.size < 0.99 * now.size ? 0 : stalls + 1;
    if (next.size < now.size) now = next;
  }
  joints = now.joints;
  return now.size <= arm.tolerance;
}

inline Six<FreeAngle> free_angles(const SixAxisArm& arm, const Six<double>& joints, double radius) {
  Six<FreeAngle> free;
  for (int i = 0; i < 6; ++i) free[i] = {axis_angle(arm, i, joints[i]), radius};
  return free;
}

struct SingularBranch {
  Six<double> joints;
  Six<double> lever;
  double miss;       // how far the steps were from having solutions
  int first_merged;  // the first axis whose two roots are one, or -1
};

[[gnu::noinline]] inline SingularBranch one_branch(const SixAxisArm& arm, const Pose<double>& X_B6,
                                                   const Six<FreeAngle>& free, int number) {
  ArmBranch<double> branch(arm, X_B6, free, number);
  SingularBranch result{{}, branch.lever, 0, -1};
  for (int k = 2; k >= 0; --k) {
    if (std::abs(branch.margin[k]) <= arm.tolerance) result.first_merged = branch.chosen[k];
  }
  for (int i = 0; i < 6; ++i) result.joints[i] = branch.position(arm, i);
  for (const double margin : branch.margin.items)
    result.miss += std::max(0.0, -margin - arm.tolerance * 1e-4);
  return result;
}

/// Zero if a branch reaches the pose within the limits. Reach comes first, and is counted in steps
/// so that its rounding cannot steer a search.
double shortfall(const SingularBranch& branch, const auto& excess) {
  return 1e-7 * std::ceil(1e13 * branch.miss) + excess(branch.joints);
}

/// Solves branch `number` with the angles free whose lever is within `radius`. They start at
/// `start` and move, one at a time, until the pose is reached and `excess(joints)` is zero.
inline std::optional<SingularBranch> settle(const SixAxisArm& arm, const Pose<double>& X_B6,
                                            int number, Six<double> start, double radius,
                                            const auto& excess) {
  Six<FreeAngle> free = free_angles(arm, start, radius);
  SingularBranch branch = one_branch(arm, X_B6, free, number);
  const auto cost = [&](const SingularBranch& b) { return shortfall(b, excess); };
  for (int round = 0; round < 2; ++round) {
    int searched = 0;
    for (int i = 5; i >= 0; --i) {
      if (branch.lever[i] > radius || cost(branch) == 0) continue;
      const auto with = [&](double position) {
        free[i].angle = axis_angle(arm, i, position);
        return one_branch(arm, X_B6, free, number);
      };
      start[i] = nearest_zero(start[i], [&](double position) { return cost(with(position)); });
      branch = with(start[i]);
      ++searched;
    }
    if (searched < 2) break;
  }
  if (branch.miss > near_miss(arm) || !close_the_gap(arm, X_B6, branch.joints)) return std::nullopt;
  return branch;
}

/// Where two roots merge, the pose fixes their angle to only half the digits. Searches that play
/// for a value with which the later steps succeed.
std::optional<SingularBranch> use_play(const SixAxisArm& arm, const Pose<double>& X_B6, int number,
                                       const SingularBranch& plain, int axis, const auto& excess) {
  const double play = std::min(0.5 * std::sqrt(arm.tolerance / plain.lever[axis]), 1.0);
  Six<FreeAngle> free = free_angles(arm, plain.joints, arm.tolerance / 8);
  const auto with = [&](double x) {
    free[axis] = {axis_angle(arm, axis, plain.joints[axis] + play * std::sin(x)),
                  plain.lever[axis] * 2};
    return one_branch(arm, X_B6, free, number);
  };
  SingularBranch branch =
      with(nearest_zero(0, [&](double x) { return shortfall(with(x), excess); }));
  if (branch.miss > near_miss(arm) || !close_the_gap(arm, X_B6, branch.joints)) return std::nullopt;
  return branch;
}

/// Solves one branch, trying harder for as long as it misses the pose or the limits.
std::optional<SingularBranch> best_effort(const SixAxisArm& arm, const Pose<double>& X_B6,
                                          int number, const Six<double>& reference,
                                          const auto& excess) {
  const double exact = arm.tolerance / 8, loose = std::sqrt(arm.tolerance);
  std::optional<SingularBranch> best;
  const auto succeeds = [&](const Six<double>& start, double radius) {
    // Closing a gap moves the joints, so a search that will leave one keeps clear of the limits.
    const double inset = radius > exact ? radius : 0;
    const auto branch = settle(arm, X_B6, number, start, radius,
                               [&](const Six<double>& joints) { return excess(joints, inset); });
    const bool within = branch && excess(branch->joints, 0.0) <= arm.tolerance / 2;
    if (within || !best) best = branch;
    return within;
  };
  if (succeeds(reference, exact)) return best;

  // Where one singularity magnifies the rounding at another, an angle is free in all but name.
  const SingularBranch plain = one_branch(arm, X_B6, free_angles(arm, reference, exact), number);
  for (const double radius : {loose, near_miss(arm)}) {
    const auto newly_free = [&](double lever) {
      return lever > (radius > loose ? loose : exact) && lever <= radius;
    };
    if (std::ranges::none_of(plain.lever.items, newly_free)) continue;
    if (succeeds(plain.joints, radius) || succeeds(reference, radius)) return best;
  }

  // A free angle may free a later one at a single value, which no search for a window would find.
  const int wrist = arm.kind == ArmKind::parallel_234 ? 5 : 3;
  for (const auto& pair : {std::pair{0, wrist}, {1, 3}, {5, 1}}) {
    const int first = pair.first, later = pair.second;
    if (plain.lever[first] > near_miss(arm) || plain.lever[later] == no_lever) continue;
    Six<FreeAngle> free = free_angles(arm, reference, exact);
    const double radius = plain.lever[first] > loose ? near_miss(arm) : loose;
    free[first].radius = radius;
    const auto lever = [&](double position) {
      free[first].angle = axis_angle(arm, first, position);
      return one_branch(arm, X_B6, free, number).lever[later];
    };
    for (const double side : {0.0, std::numbers::pi}) {
      Six<double> start = reference;
      start[first] = nearest_zero(reference[first] + side, [&](double position) {
        return std::max(0.0, lever(position) - exact / 2);
      });
      if (lever(start[first]) > radius) break;
      if (succeeds(start, exact) || succeeds(start, radius)) return best;
    }
  }

  if (best || plain.miss > near_miss(arm) || plain.first_merged < 0) return best;
  return use_play(arm, X_B6, number, plain, plain.first_merged,
                  [&](const Six<double>& joints) { return excess(joints, 0.0); });
}

/// Every branch, some perhaps twice. Free angles stay as near the `reference` joint positions as
/// the pose and `excess(joints, inset)`, the amount by which limits are passed, allow.
[[gnu::noinline]] void solve_singular(const SixAxisArm& arm, const Pose<double>& X_B6,
                                      const Six<double>& reference, const auto& excess,
                                      ArmSolutions& out) {
  for (int number = 0; number < 8; ++number) {
    const auto branch = best_effort(arm, X_B6, number, reference, excess);
    if (!branch) continue;
    for (int i = 0; i < 6; ++i) out.joints[i][number] = branch->joints[i];
    out.free[number] = std::ranges::min(branch->lever.items) <= arm.tolerance / 8;
    out.columns[out.count++] = number;
  }
}

/// Keeps one of any branches that are the same but for rounding.
inline void drop_duplicates(const SixAxisArm& arm, ArmSolutions& solutions) {
  const double resolution = std::sqrt(arm.tolerance);
  const auto same = [&](int a, int b) {
    return std::ranges::all_of(solutions.joints.items, [&](const auto& joint) {
      const double apart = std::abs(joint[a] - joint[b]);
      return std::min(apart, whole_turn - apart) < resolution;
    });
  };
  int kept = 0;
  for (int i = 0; i < solutions.count; ++i) {
    const int column = solutions.columns[i];
    bool seen = false;
    for (int j = 0; j < kept; ++j) seen = seen || same(column, solutions.columns[j]);
    if (!seen) solutions.columns[kept++] = column;
  }
  solutions.count = kept;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
