// The whole turns that bring a branch within the limits.
#pragma once

#include <linkwork/kinematics/detail/closed_form/coordinates.hpp>

namespace linkwork::detail {

/// Shifts branches by whole turns, to within the limits and then towards a posture.
template <class T>
class TurnFitter {
 public:
  struct Fit {
    Six<double> u;
    double excess;    // over the limits, summed [rad]
    double distance;  // from the posture, squared
  };

  /// An excess up to `slack` is put down to rounding.
  TurnFitter(const ArmCoordinates& map, const T* posture, double slack)
      : map_(map), posture_(posture), slack_(slack) {
    for (int k = 0; k < 6; ++k) {
      wanted_[k] = static_cast<double>(posture[map.index[k]]);
      centre_[k] = std::clamp(wanted_[k], map.limits[k].lower, map.limits[k].upper);
    }
    centre_ = map.joints(centre_);
    for (int i = 0; i < 6; ++i) {
      centre_[i] = std::clamp(centre_[i], map.joint_limits[i].lower, map.joint_limits[i].upper);
    }
  }

  /// Tries each joint at the turn nearest the posture and at one to either side, in every
  /// combination within its group. The limits count as `inset` narrower than they are.
  Fit operator()(Six<double> joints, double inset = 0) const {
    for (int i = 0; i < 6; ++i)
      joints[i] += whole_turn * std::rint((centre_[i] - joints[i]) / whole_turn);
    double total = 0;
    for (int group = 0; group < 6; ++group) {
      int combinations = 1;
      for (const int other : map_.group.items) combinations *= other == group ? 3 : 1;
      if (combinations == 1) continue;

      Six<double> best = joints;
      Fit least = measure(joints, group, inset);
      if (combinations == 3 && map_.plain && least.excess == 0) continue;
      for (int code = 1; code < combinations; ++code) {
        Six<double> shifted = joints;
        for (int i = 0, rest = code; i < 6; ++i) {
          if (map_.group[i] != group) continue;
          shifted[i] += whole_turn * ((rest + 1) % 3 - 1);
          rest /= 3;
        }
        const Fit fit = measure(shifted, group, inset);
        const bool both_within = std::max(fit.excess, least.excess) <= slack_;
        if (both_within ? fit.distance < least.distance : fit.excess < least.excess) {
          least = fit;
          best = shifted;
        }
      }
      joints = best;
      total += least.excess;
    }
    Fit fit = measure(joints, -1, 0);
    fit.excess = total;
    return fit;
  }

 private:
  /// The excess is that of one group's bounds.
  Fit measure(const Six<double>& joints, int group, double inset) const {
    Fit fit{map_.coordinates(joints), 0, 0};
    for (int k = 0; k < 6; ++k) fit.distance += (fit.u[k] - wanted_[k]) * (fit.u[k] - wanted_[k]);
    for (const auto& bound : map_.bounds) {
      if (bound.group != group) continue;
      double x = weighted_sum(bound.weights, fit.u) + bound.offset;
      for (const auto& term : bound.others)
        x += term.ratio * static_cast<double>(posture_[term.coordinate]);
      fit.excess += std::max({0.0, bound.limits.lower + inset - x, x - bound.limits.upper + inset});
    }
    return fit;
  }

  const ArmCoordinates& map_;
  const T* posture_;
  double slack_;
  Six<double> wanted_, centre_;
};

}  // namespace linkwork::detail
