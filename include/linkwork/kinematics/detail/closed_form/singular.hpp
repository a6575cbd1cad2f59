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

/// The sum of the squared differences between angles, whole turns aside.
inline double squared_apart(const Six<double>& a, const Six<double>& b) {
  double sum = 0;
  for (int i = 0; i < 6; ++i) sum += wrapped(a[i] - b[i]) * wrapped(a[i] - b[i]);
  return sum;
}

struct SingularBranch {
  Six<double> joints;
  Six<double> lever;
  double miss = 0;             // how far the steps were from having solutions
  bool misses_midway = false;  // the second of the three had none
  bool may_gain_from_play = false;

  /// Solves branch `number`. An angle whose lever is within `radius` keeps its value in `given`,
  /// and so does that of joint `held`.
  [[gnu::noinline]] SingularBranch(const SixAxisArm& arm, const Pose<double>& X_B6, int number,
                                   const Six<double>& given, double radius, double play = 0,
                                   int held = -1) {
    Six<FreeAngle> free;
    for (int i = 0; i < 6; ++i)
      free[i] = {axis_angle(arm, i, given[i]), i == held ? no_lever : radius};
    ArmBranch<double> branch(arm, X_B6, free, number, play);
    lever = branch.lever;
    for (int i = 0; i < 6; ++i) joints[i] = branch.position(arm, i);
    for (const double margin : branch.margin.items) miss += std::max(0.0, -margin);
    misses_midway = branch.margin[1] < -arm.tolerance / 8;
    may_gain_from_play = branch.has_play && miss > arm.tolerance / 4 && miss <= nearby;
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
/// with as little of that play taken up as lets its later steps succeed. The amounts that do may
/// lie in a narrow band, which starts or ends where the second step's roots merge. If the band is
/// empty, the branch there is returned if it nearly gives the pose.
inline std::optional<SingularBranch> with_play(const SixAxisArm& arm, const Pose<double>& X_B6,
                                               int number, const Six<double>& given) {
  const auto branch_at = [&](double play) {
    return SingularBranch(arm, X_B6, number, given, free_radius(arm), play);
  };
  const double most = std::sqrt(arm.tolerance), least = std::ldexp(most, -16);
  const SingularBranch first = branch_at(least);
  if (first.miss <= arm.tolerance / 4) return first;

  std::optional<SingularBranch> found;
  const auto changes_outcome = [&](double play) {
    const SingularBranch branch = branch_at(play);
    const bool succeeds = branch.miss <= arm.tolerance / 4;
    if (succeeds) found = branch;
    return succeeds || branch.misses_midway != first.misses_midway;
  };
  double low = least, high = 0;  // the first change lies between them
  for (int doublings = 2; doublings <= 16 && !found; doublings += 2) {
    const double play = std::ldexp(least, doublings);
    const bool changed = changes_outcome(play);
    if (high == 0) (changed ? high : low) = play;
  }
  if (high == 0) return std::nullopt;
  for (int i = 0; i < 16; ++i) {
    const double play = (low + high) / 2;
    (changes_outcome(play) ? high : low) = play;
  }
  if (found) return found;
  const SingularBranch edge = branch_at(high);
  return edge.miss <= near_miss(arm) ? std::optional(edge) : std::nullopt;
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
    if (branch.may_gain_from_play) best = with_play(arm, X_B6, number, reference);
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

/// Searches from the branch that misses the pose least. Where three singularities meet, rounding
/// can leave every branch short of a pose that is in reach.
inline void search_from_closest(const SixAxisArm& arm, const Pose<double>& X_B6,
                                const Six<double>& reference,
                                Array<std::optional<SingularBranch>, 8>& branches) {
  int closest = 0;
  SingularBranch branch(arm, X_B6, closest, reference, free_radius(arm));
  for (int number = 1; number < 8; ++number) {
    const SingularBranch other(arm, X_B6, number, reference, free_radius(arm));
    if (other.miss >= branch.miss) continue;
    branch = other;
    closest = number;
  }
  const NoLimits no_limits;
  Refiner refiner(arm, X_B6, no_limits, 20);
  refiner.close_the_gap(branch.joints, 1);
  if (const auto joints = refiner.search(100)) {
    branch.joints = *joints;
    branches[closest] = branch;
  }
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
  if (std::ranges::none_of(branches.items, [](const auto& branch) { return branch.has_value(); }))
    search_from_closest(arm, X_B6, reference, branches);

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
