// The solution within the limits that is nearest a posture.
#pragma once

#include <linkwork/kinematics/detail/closed_form/singular.hpp>
#include <linkwork/kinematics/detail/closed_form/turns.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

struct NearestJoints {
  std::optional<Six<double>> joints;
  bool in_reach = false;
};

/// Compares the branches, the stops of their self-motions and what lies right beside the posture.
/// Those that are just short of the pose or just past a limit wait until the end to be refined.
/// Until a solution is known, so do those far past a limit, because three singularities in a row
/// can make radians of rounding. If none of them gives a solution, a bounded search follows.
template <class T>
class NearestSearch final : public MotionGoal {
 public:
  NearestSearch(const SixAxisArm& arm, const Pose<double>& X_B6, const TurnFitter<T>& fitter)
      : arm_(arm), X_B6_(X_B6), fitter_(fitter) {}

  [[gnu::noinline]] NearestJoints run() {
    Array<std::optional<SingularBranch>, 8> branches;
    bool best_is_free = false;
    for (int number = 0; number < 8; ++number) {
      const auto& branch =
          branches[number].emplace(arm_, X_B6_, number, fitter_.wanted(), free_radius(arm_));
      const double before = to_beat_;
      offer(branch);
      if (branch.may_gain_from_play) {
        if (const auto eased = with_play(arm_, X_B6_, number, fitter_.wanted())) offer(*eased);
      }
      if (to_beat_ < before) best_is_free = branch.has_lever_within(free_radius(arm_));
    }
    if (to_beat_ <= arm_.tolerance * arm_.tolerance) return result_;

    // A free angle keeps the posture's value unless that makes the step half as long again.
    if (best_is_free) to_beat_ /= 1.5 * 1.5;
    // There are many starts, so one that stalls soon makes way for the next.
    Refiner refiner(arm_, X_B6_, fitter_, 200, 2);
    refine(refiner, fitter_.wanted(), nearby);
    explore(branches);
    for (int i = 0; i < waiting_count_; ++i) {
      if (waiting_[i].distance < to_beat_) refine(refiner, waiting_[i].joints, whole_turn);
    }
    if (!result_.joints) hold_at_limits(branches);
    if (!result_.joints) {
      if (const auto joints = refiner.search(100)) keep(fitter_(*joints, 2 * arm_.tolerance));
    }

    if (!result_.in_reach && closest_error_ < 1) {
      const NoLimits no_limits;
      result_.in_reach = Refiner(arm_, X_B6_, no_limits, 30).close_the_gap(closest_, 1);
    }
    return result_;
  }

 private:
  Stops stops(int i, const Six<double>& joints) override {
    Stops result;
    const auto add = [&](double position) {
      const bool useful = is_finite(position) && fitter_.least_distance(i, position) < to_beat_;
      if (useful && result.size() < most_stops && work_left_-- > 0) result.add(position);
    };
    if (i < 2 && shaky_[i]) add(joints[i]);
    fitter_.for_each_stop(i, joints, add);
    return result;
  }

  bool allows(int i, double position) const override {
    return !result_.in_reach || (fitter_.may_fit(i, position, near_miss(arm_)) &&
                                 fitter_.least_distance(i, position) < to_beat_);
  }

  void offer(const Six<double>& joints, double error) override {
    const double slack = arm_.tolerance / 2;
    result_.in_reach = result_.in_reach || error <= slack;
    if (error < closest_error_) {
      closest_error_ = error;
      closest_ = joints;
    }
    work_left_ -= fitter_.combinations() / 8;
    Fit fit = fitter_(joints, near_miss(arm_));
    if (fit.distance >= to_beat_) return;
    if (result_.joints && fit.excess > fitter_.unstopped() + 2 * near_miss(arm_)) return;
    if (error > slack || fit.excess > slack) {
      wait(fit);
      if (error > slack) return;
      fit = fitter_(joints, slack);
    }
    if (fit.excess <= slack) keep(fit);
  }

  void offer(const SingularBranch& branch) {
    if (branch.miss > (result_.joints ? near_miss(arm_) : nearby)) return;
    if (result_.joints && fitter_(branch.joints, near_miss(arm_)).distance >= to_beat_) return;
    offer(branch.joints, PlacedAxes(arm_, branch.joints).error_from(X_B6_));
  }

  /// Explores each self-motion once. Branches share one if they agree in the joints before it.
  void explore(const Array<std::optional<SingularBranch>, 8>& branches) {
    const int before = arm_.kind == ArmKind::parallel_234 ? 1 : 3;
    const auto moves = [&](const SingularBranch& b) { return b.has_lever_within(near_miss(arm_)); };
    for (int number = 0; number < 8; ++number) {
      const SingularBranch& branch = *branches[number];
      bool is_new = moves(branch);
      for (int k = 0; k < number && is_new; ++k) {
        const SingularBranch& other = *branches[k];
        is_new =
            !moves(other) || other.gap(arm_) < branch.gap(arm_) / 2 ||
            !std::equal(other.joints.data(), other.joints.data() + before, branch.joints.data());
      }
      if (!is_new) continue;
      shaky_ = {branch.lever[0] > free_radius(arm_),
                branch.lever[1] > free_radius(arm_) && arm_.kind != ArmKind::parallel_234};
      SelfMotion(arm_, X_B6_, branch.gap(arm_), *this).explore(branch.joints, branch.lever);
    }
  }

  /// Where roots nearly merge, a limit right beside an angle may fix it better than the pose does.
  /// So each branch is solved again with such a joint of the shoulder or elbow at its limit.
  void hold_at_limits(const Array<std::optional<SingularBranch>, 8>& branches) {
    Refiner refiner(arm_, X_B6_, fitter_, 40, 1);
    for (int number = 0; number < 8; ++number) {
      const Six<double>& joints = branches[number]->joints;
      for (int i = 0; i < 3; ++i) {
        fitter_.for_each_stop(i, joints, [&](double stop) {
          if (!(std::abs(wrapped(stop - joints[i])) <= near_miss(arm_))) return;
          Six<double> given = joints;
          given[i] = stop;
          const SingularBranch held(arm_, X_B6_, number, given, free_radius(arm_), 0, i);
          refine(refiner, fitter_(held.joints, near_miss(arm_)).joints, std::sqrt(arm_.tolerance));
        });
      }
    }
  }

  void keep(const Fit& fit) {
    if (fit.distance >= to_beat_) return;
    to_beat_ = fit.distance;
    result_ = {fit.joints, true};
  }

  void refine(Refiner<TurnFitter<T>>& refiner, Six<double> joints, double widest) {
    if (refiner.close_the_gap(joints, widest)) keep(fitter_(joints, 2 * arm_.tolerance));
  }

  /// Keeps the most promising few, in order and without doubles.
  void wait(const Fit& fit) {
    const auto rank = [&](const Fit& f) {
      return std::pair{f.excess > 2 * near_miss(arm_) ? f.excess : 0, f.distance};
    };
    int place = waiting_count_;
    for (int i = waiting_count_ - 1; i >= 0; --i) {
      if (squared_apart(fit.joints, waiting_[i].joints) < arm_.tolerance) return;
      if (rank(fit) < rank(waiting_[i])) place = i;
    }
    if (place == most_waiting) return;
    waiting_count_ = std::min(waiting_count_ + 1, most_waiting);
    for (int i = waiting_count_ - 1; i > place; --i) waiting_[i] = waiting_[i - 1];
    waiting_[place] = fit;
  }

  static constexpr int most_waiting = 12;

  const SixAxisArm& arm_;
  const Pose<double>& X_B6_;
  const TurnFitter<T>& fitter_;
  NearestJoints result_;
  double to_beat_ = std::numeric_limits<double>::infinity();  // a squared distance
  Array<Fit, most_waiting> waiting_;
  int waiting_count_ = 0;
  Six<double> closest_{};  // to the pose, whatever the limits
  double closest_error_ = 1;
  Array<bool, 2> shaky_{};  // the angle is only nearly free, so its own value is a stop too
  int work_left_ = 240;     // in stops
};

template <class T>
NearestJoints nearest_joints(const SixAxisArm& arm, const Pose<double>& X_B6,
                             const TurnFitter<T>& fitter) {
  ArmSolutions solutions;
  if (solve_regular(arm, X_B6, solutions)) [[likely]] {
    // Rounding can put a branch this far past a limit that it only touches.
    const double doubt = std::max(std::sqrt(arm.tolerance),
                                  arm.rounding / std::ranges::min(solutions.margins.items));
    std::optional<Fit> best;
    for (int i = 0; i < solutions.count; ++i) {
      if (best && fitter.least_distance(solutions[i]) >= best->distance) continue;
      const Fit fit = fitter(solutions[i], doubt);
      if (fit.excess <= doubt && (!best || fit.distance < best->distance)) best = fit;
    }
    if (!best) return {std::nullopt, solutions.count > 0};
    if (best->excess <= arm.tolerance / 2) return {best->joints, true};
  }
  return NearestSearch<T>(arm, X_B6, fitter).run();
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
