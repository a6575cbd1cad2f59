// The closed form at and near singularities, one branch at a time.
//
// There an angle is free or poorly determined, and its value may decide whether a later step has a
// solution. A branch that rounding has left just short is pulled onto the pose, and every branch is
// checked by forward kinematics.
#pragma once

#include <linkwork/kinematics/detail/closed_form/branch.hpp>
#include <linkwork/kinematics/detail/closed_form/refine.hpp>
#include <linkwork/kinematics/detail/closed_form/self_motion.hpp>
#include <optional>

namespace linkwork::detail::inline LINKWORK_ISA {

/// A posture whose pose is this near the one wanted may have a solution right beside it.
inline constexpr double nearby = 0.05;

/// The sum of the squared differences between angles, whole turns aside.
inline double squared_apart(const Six<double>& a, const Six<double>& b) {
  double sum = 0;
  for (int i = 0; i < 6; ++i) sum += wrapped(a[i] - b[i]) * wrapped(a[i] - b[i]);
  return sum;
}

struct SingularBranch {
  Six<double> joints;
  Six<double> lever;
  double miss = 0;  // how far the steps were from having solutions

  /// Solves branch `number`. An angle whose lever is within `radius` keeps its value in `given`.
  [[gnu::noinline]] SingularBranch(const SixAxisArm& arm, const Pose<double>& X_B6, int number,
                                   const Six<double>& given, double radius, double play = 0) {
    Six<FreeAngle> free;
    for (int i = 0; i < 6; ++i) free[i] = {axis_angle(arm, i, given[i]), radius};
    ArmBranch<double> branch(arm, X_B6, free, number, play);
    lever = branch.lever;
    for (int i = 0; i < 6; ++i) joints[i] = branch.position(arm, i);
    for (const double margin : branch.margin.items) miss += std::max(0.0, -margin);
  }

  bool has_lever_within(double radius) const { return std::ranges::min(lever.items) <= radius; }

  /// The error in the pose that moving its nearly free angles can leave. Where one singularity
  /// magnifies the rounding at another, an angle with a short lever is free in all but name.
  double gap(const SixAxisArm& arm) const {
    double longest = 0;
    for (const double length : lever.items) {
      if (length <= near_miss(arm)) longest = std::max(longest, length);
    }
    return std::sqrt(arm.tolerance) + 4 * longest;
  }
};

/// The lever below which an angle is free.
inline double free_radius(const SixAxisArm& arm) { return arm.tolerance / 8; }

/// Where two roots merge, the pose fixes their angle to only half the digits. Returns the branch
/// with as little of that play taken up as lets its later steps succeed, if any amount does.
inline std::optional<SingularBranch> with_play(const SixAxisArm& arm, const Pose<double>& X_B6,
                                               int number, const Six<double>& given) {
  for (int halvings = 16; halvings >= 0; halvings -= 2) {
    const double play = std::ldexp(std::sqrt(arm.tolerance), -halvings);
    const SingularBranch branch(arm, X_B6, number, given, free_radius(arm), play);
    if (branch.miss <= arm.tolerance / 4) return branch;
  }
  return std::nullopt;
}

/// A goal for SelfMotion that has no limits, and one stop for each joint.
template <class Offer>
class StopsAt final : public MotionGoal {
 public:
  StopsAt(const Six<double>& positions, Offer take) : positions_(positions), take_(take) {}

  Stops stops(int i, const Six<double>& /*joints*/) override {
    Stops result;
    result.add(positions_[i]);
    return result;
  }
  void offer(const Six<double>& joints, double error) override { take_(joints, error); }

 private:
  const Six<double>& positions_;
  Offer take_;
};

/// Calls `offer(joints, error)` along a branch's self-motion.
template <class Offer>
void follow(const SixAxisArm& arm, const Pose<double>& X_B6, const SingularBranch& branch,
            const Six<double>& stops, Offer offer) {
  if (!branch.has_lever_within(near_miss(arm))) return;
  StopsAt goal(stops, offer);
  SelfMotion(arm, X_B6, branch.gap(arm), goal).explore(branch.joints, branch.lever);
}

/// Solves branch `number`, with its free angles no further from the reference's than reach demands.
inline std::optional<SingularBranch> solve_branch(const SixAxisArm& arm, const Pose<double>& X_B6,
                                                  int number, const Six<double>& reference) {
  const NoLimits no_limits;
  Refiner refiner(arm, X_B6, no_limits, 50);
  SingularBranch branch(arm, X_B6, number, reference, free_radius(arm));
  if (branch.miss > arm.tolerance / 4) {
    std::optional<SingularBranch> best;
    if (branch.miss <= near_miss(arm)) best = with_play(arm, X_B6, number, reference);
    if (best && refiner.close_the_gap(best->joints, 1)) return best;

    best.reset();
    double least = std::numeric_limits<double>::infinity();
    follow(arm, X_B6, branch, branch.joints, [&](const Six<double>& joints, double error) {
      Six<double> moved = branch.joints;
      for (int i = 0; i < 6; ++i) {
        if (branch.lever[i] <= near_miss(arm)) moved[i] = joints[i];
      }
      // Any posture that gives the pose comes before one that may not.
      const double cost = squared_apart(moved, branch.joints) + (error > arm.tolerance ? 100 : 0);
      if (cost >= least) return;
      const SingularBranch reaching(arm, X_B6, number, joints, branch.gap(arm));
      if (reaching.miss > error + arm.tolerance) return;
      best = reaching;
      least = cost;
    });
    if (best && refiner.close_the_gap(best->joints, 1)) return best;
  }
  if (branch.miss <= near_miss(arm) && refiner.close_the_gap(branch.joints, 1)) return branch;
  return std::nullopt;
}

/// A solution right beside the reference, if there is one.
inline std::optional<Six<double>> solution_beside(const SixAxisArm& arm, const Pose<double>& X_B6,
                                                  const Six<double>& reference) {
  const double gap = PlacedAxes(arm, reference).error_from(X_B6);
  if (gap > nearby) return std::nullopt;
  const NoLimits no_limits;
  std::optional<Six<double>> best;
  double least = 1;
  const auto refine = [&](Six<double> joints) {
    if (!Refiner(arm, X_B6, no_limits, 50).close_the_gap(joints, 1) ||
        squared_apart(joints, reference) >= least)
      return;
    best = joints;
    least = squared_apart(joints, reference);
  };
  refine(reference);
  if (least <= 4 * gap * gap) return best;

  // The way there is flat, so start again from where the reference's joints are stops.
  std::optional<Six<double>> stop;
  double to_beat = least;
  const auto take = [&](const Six<double>& joints, double error) {
    const double cost = squared_apart(joints, reference);
    if (error <= arm.tolerance / 2 && cost < least) refine(joints);
    if (cost + error < to_beat) stop = joints;
    to_beat = std::min(to_beat, cost + error);
  };
  for (int number = 0; number < 4; ++number) {  // The last choice is always within the loop.
    follow(arm, X_B6, SingularBranch(arm, X_B6, number, reference, free_radius(arm)), reference,
           take);
  }
  if (stop) refine(*stop);
  return best;
}

/// Where singularities coincide, a small change in one angle swings another. So if there is a
/// solution right beside the reference, and no branch is nearly as close, it takes its branch's
/// place.
inline void keep_beside(const SixAxisArm& arm, const Pose<double>& X_B6,
                        const Six<double>& reference,
                        Array<std::optional<SingularBranch>, 8>& branches) {
  double least = std::numeric_limits<double>::infinity();
  for (const auto& branch : branches.items) {
    if (branch) least = std::min(least, squared_apart(branch->joints, reference));
  }
  if (least < 1e-12) return;
  const auto found = solution_beside(arm, X_B6, reference);
  if (!found || least < 4 * squared_apart(*found, reference)) return;
  const Six<double>& beside = *found;
  const auto branch = [&](int number) {
    return SingularBranch(arm, X_B6, number, beside, near_miss(arm));
  };
  Array<double, 8> apart;
  for (int number = 0; number < 8; ++number)
    apart[number] = squared_apart(branch(number).joints, beside);
  for (int number = 0; number < 8; ++number) {
    if (apart[number] > std::ranges::min(apart.items) + arm.tolerance) continue;
    branches[number] = branch(number);
    branches[number]->joints = beside;
  }
}

/// Every branch once. Free angles stay as near the `reference` joint positions as the pose allows.
[[gnu::noinline]] inline void solve_singular(const SixAxisArm& arm, const Pose<double>& X_B6,
                                             const Six<double>& reference, ArmSolutions& out) {
  Array<std::optional<SingularBranch>, 8> branches;
  for (int number = 0; number < 8; ++number)
    branches[number] = solve_branch(arm, X_B6, number, reference);
  keep_beside(arm, X_B6, reference, branches);

  for (const auto& branch : branches.items) {
    if (!branch) continue;
    bool seen = false;
    for (int k = 0; k < out.count; ++k)
      seen = seen || squared_apart(branch->joints, out[k]) < arm.tolerance;
    if (seen) continue;
    for (int i = 0; i < 6; ++i) out.joints[i][out.count] = wrapped(branch->joints[i]);
    out.free[out.count] = branch->has_lever_within(free_radius(arm));
    out.columns[out.count] = out.count;
    ++out.count;
  }
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
