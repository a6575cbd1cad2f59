// From the six joints' positions to coordinates, and the whole turns that bring them within limits.
#pragma once

#include <linkwork/kinematics/closed_form_structure.hpp>

namespace linkwork::detail {

inline double weighted_sum(const Six<double>& weights, const Six<double>& x) {
  double sum = 0;
  for (int i = 0; i < 6; ++i) sum += weights[i] * x[i];
  return sum;
}

/// The six coordinates u that drive the arm's joints, which are at G u + offset.
struct ArmCoordinates {
  /// The limits of a coordinate or joint, whose position is weights . u + offset + other terms.
  struct Bound {
    Six<double> weights;
    double offset;
    Limits limits;
    List<Term<double>> others;  // of coordinates that do not drive the arm
    int group;
  };

  Six<int> index{};  // in q
  Six<Six<double>> G{}, G_inverse{};
  Six<double> offset{};
  bool plain = true;  // u is the joints' positions
  Six<Limits> limits{}, joint_limits{};
  List<Bound> bounds;
  Six<int> group{0, 1, 2, 3, 4, 5};  // joints that share a coordinate or a bound have the same

  template <class Tables>
  ArmCoordinates(const Tables& tables, const Six<int>& path, std::string_view frame) {
    List<int> driving;
    for (const int joint : path.items) {
      for (const auto& term : tables.terms) {
        if (term.joint == joint && term.ratio != 0 &&
            std::count(driving.begin(), driving.end(), term.coordinate) == 0) {
          driving.add(term.coordinate);
        }
      }
    }
    if (driving.size() != 6)
      no_closed_form(frame, "its six joints follow ", driving.size(), " coordinates, not 6");
    for (int k = 0; k < 6; ++k) index[k] = driving[k];

    for (int i = 0; i < 6; ++i) {
      const Bound joint = bound_of(tables, path[i]);
      G[i] = joint.weights;
      offset[i] = joint.offset;
      joint_limits[i] = joint.limits;
      limits[i] = tables.coordinate_rows[index[i]].limits;
    }
    invert(frame);

    for (int k = 0; k < 6; ++k) {
      Bound coordinate{{}, 0, limits[k], {}, 0};
      coordinate.weights[k] = 1;
      join(coordinate.weights);
      add(coordinate);
    }
    for (int joint = 0; joint < tables.joints; ++joint) add(bound_of(tables, joint));
    for (Bound& bound : bounds) bound.group = join(bound.weights);
  }

  LINKWORK_INLINE Six<double> coordinates(Six<double> joints) const {
    if (plain) return joints;
    Six<double> u;
    for (int i = 0; i < 6; ++i) joints[i] -= offset[i];
    for (int k = 0; k < 6; ++k) u[k] = weighted_sum(G_inverse[k], joints);
    return u;
  }

  Six<double> joints(const Six<double>& u) const {
    Six<double> result;
    for (int i = 0; i < 6; ++i) result[i] = weighted_sum(G[i], u) + offset[i];
    return result;
  }

 private:
  template <class Tables>
  Bound bound_of(const Tables& tables, int joint) const {
    Bound bound{{}, as<double>(tables.links[joint].offset), tables.joint_rows[joint].limits, {}, 0};
    for (const auto& term : tables.terms) {
      if (term.joint != joint) continue;
      int k = 0;
      while (k < 6 && index[k] != term.coordinate) ++k;
      if (k < 6) {
        bound.weights[k] += as<double>(term.ratio);
      } else {
        bound.others.add(term);
      }
    }
    return bound;
  }

  void invert(std::string_view frame) {
    double largest = 0;
    for (const auto& row : G.items) {
      for (const double ratio : row.items) largest = std::max(largest, std::abs(ratio));
    }
    for (int i = 0; i < 6; ++i) {
      Six<double> column{};
      column[i] = 1;
      if (!(eliminate(G, column) > 1e-6 * largest)) {
        no_closed_form(frame, "its couplings do not let its six joints move independently");
      }
      for (int k = 0; k < 6; ++k) {
        G_inverse[k][i] = column[k];
        plain = plain && offset[i] == 0 && G[i][k] == (i == k ? 1 : 0);
      }
    }
  }

  /// Puts the joints that move these coordinates in one group, and returns it, or -1 if none does.
  int join(const Six<double>& weights) {
    int joined = -1;
    for (int k = 0; k < 6; ++k) {
      for (int i = 0; i < 6; ++i) {
        if (weights[k] == 0 || G_inverse[k][i] == 0) continue;
        if (joined < 0) joined = group[i];
        std::replace(group.data(), group.data() + 6, int{group[i]}, joined);
      }
    }
    return joined;
  }

  void add(const Bound& bound) {
    if (!std::isfinite(bound.limits.lower) && !std::isfinite(bound.limits.upper)) return;
    if (join(bound.weights) >= 0) bounds.add(bound);
  }
};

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
