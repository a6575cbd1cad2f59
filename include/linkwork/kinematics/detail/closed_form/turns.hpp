// The limits of the six joints at a posture, and the whole turns that bring a branch within them.
#pragma once

#include <linkwork/kinematics/detail/closed_form/coordinates.hpp>

namespace linkwork::detail {

struct Fit {
  Six<double> joints;
  double excess;    // over the limits, summed [rad]
  double distance;  // of the coordinates from the posture's, squared
};

/// Shifts branches by whole turns, to within the limits and then towards a posture.
template <class T>
class TurnFitter {
 public:
  TurnFitter(const ArmCoordinates& map, const T* posture) : map_(map), posture_(posture) {
    Six<double> clamped;
    for (int k = 0; k < 6; ++k) {
      u_[k] = static_cast<double>(posture[map.index[k]]);
      clamped[k] = clamp(u_[k], map.limits[k]);
    }
    wanted_ = map.joints(u_);
    centre_ = map.joints(clamped);
    for (int i = 0; i < 6; ++i) centre_[i] = clamp(centre_[i], map.ranges[i]);
  }

  /// The joints' positions in the posture.
  const Six<double>& wanted() const { return wanted_; }
  int combinations() const { return map_.combinations; }

  /// How far past the limits a self-motion's stops may be although part of it is within them.
  double unstopped() const { return map_.bounds.size() > 0 ? whole_turn : 0; }

  /// Tries each joint at the turn nearest the posture and at one to either side, in every
  /// combination within its group. An excess up to `slack` is put down to rounding.
  Fit operator()(Six<double> joints, double slack) const {
    for (int i = 0; i < 6; ++i) joints[i] = into_range(i, joints[i], slack);
    Fit best = measure(joints);
    for (int group = 0; group < 6 && map_.combinations > 0; ++group) {
      if (map_.combinations_in[group] > 0) best = best_in_group(best, group, slack);
    }
    return best;
  }

  /// Calls `visit(weights, room)` for each limit, where `weights . step` must be within `room` for
  /// a step from these joints.
  void for_each_limit(const Six<double>& joints, const auto& visit) const {
    for (int i = 0; i < 6; ++i) {
      Six<double> weights{};
      weights[i] = 1;
      visit(weights, Limits{map_.ranges[i].lower - joints[i], map_.ranges[i].upper - joints[i]});
    }
    for (const auto& bound : map_.bounds) {
      const double x = position(bound, joints);
      visit(bound.weights, Limits{bound.limits.lower - x, bound.limits.upper - x});
    }
  }

  /// The part of joint i's own range that is within `reach` of the nearest point to a position.
  Limits range_around(int i, double position, double reach) const {
    const Limits& range = map_.ranges[i];
    const double x = clamp(position, range);
    return {std::max(range.lower, x - reach), std::min(range.upper, x + reach)};
  }

  /// Whether joint i's own range holds a position, whole turns aside.
  bool may_fit(int i, double position, double slack) const {
    return std::abs(beyond(into_range(i, position, slack), map_.ranges[i])) <= slack;
  }

  /// A lower bound on the Fit::distance of any posture with joint i at a position.
  double least_distance(int i, double position) const {
    const double apart = map_.plain ? wrapped(position - wanted_[i]) : 0;
    return apart * apart;
  }

  /// A lower bound on the Fit::distance of these joints, whatever turns are added to them.
  double least_distance(const Six<double>& joints) const {
    double sum = 0;
    for (int i = 0; i < 6; ++i) sum += least_distance(i, joints[i]);
    return sum;
  }

  /// Calls `stop(position)` for joint i's position in the posture and each at which it meets a
  /// limit, which may be infinite.
  void for_each_stop(int i, const Six<double>& joints, const auto& stop) const {
    stop(centre_[i]);
    for (const double limit : {map_.ranges[i].lower, map_.ranges[i].upper}) {
      if (limit != centre_[i]) stop(limit);
    }
    for (const auto& bound : map_.bounds) {
      if (bound.weights[i] == 0) continue;
      for (const double limit : {bound.limits.lower, bound.limits.upper})
        stop(joints[i] + (limit - position(bound, joints)) / bound.weights[i]);
    }
  }

 private:
  static double clamp(double x, const Limits& limits) {
    return std::max(limits.lower, std::min(x, limits.upper));
  }

  /// Shifts joint i by whole turns, to within its range or else as near it as it goes.
  LINKWORK_INLINE double into_range(int i, double x, double slack) const {
    x += whole_turn * std::rint((centre_[i] - x) / whole_turn);
    const double excess = beyond(x, map_.ranges[i]);
    if (std::abs(excess) <= slack) return x;
    const double turned = x - std::copysign(whole_turn, excess);
    return std::abs(beyond(turned, map_.ranges[i])) < std::abs(excess) ? turned : x;
  }

  double position(const ArmCoordinates::Bound& bound, const Six<double>& joints) const {
    double x = weighted_sum(bound.weights, joints) + bound.offset;
    for (const auto& term : bound.others)
      x += term.ratio * static_cast<double>(posture_[term.coordinate]);
    return x;
  }

  /// The excess is that of one group, or of all.
  Fit measure(const Six<double>& joints, int group = -1) const {
    Fit fit{joints, 0, 0};
    const Six<double> u = map_.coordinates(joints);
    for (int i = 0; i < 6; ++i) {
      fit.distance += (u[i] - u_[i]) * (u[i] - u_[i]);
      if (group < 0 || map_.group[i] == group)
        fit.excess += std::abs(beyond(joints[i], map_.ranges[i]));
    }
    for (const auto& bound : map_.bounds) {
      if (group < 0 || bound.group == group)
        fit.excess += std::abs(beyond(position(bound, joints), bound.limits));
    }
    return fit;
  }

  [[gnu::noinline]] Fit best_in_group(const Fit& start, int group, double slack) const {
    Fit best = measure(start.joints, group);
    for (int code = 1; code < map_.combinations_in[group]; ++code) {
      Six<double> shifted = start.joints;
      bool possible = true;
      for (int i = 0, rest = code; i < 6 && possible; ++i) {
        if (map_.group[i] != group) continue;
        shifted[i] += whole_turn * ((rest + 1) % 3 - 1);
        possible = std::abs(beyond(shifted[i], map_.ranges[i])) <= std::max(slack, best.excess);
        rest /= 3;
      }
      if (!possible) continue;
      const Fit fit = measure(shifted, group);
      const bool both_within = std::max(fit.excess, best.excess) <= slack;
      if (both_within ? fit.distance < best.distance : fit.excess < best.excess) best = fit;
    }
    return measure(best.joints);
  }

  const ArmCoordinates& map_;
  const T* posture_;
  Six<double> u_, wanted_,
      centre_;  // the posture's coordinates and joints, and those within limits
};

}  // namespace linkwork::detail
