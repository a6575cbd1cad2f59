// Between the six joints' positions and the coordinates that drive them, with the limits of both.
#pragma once

#include <linkwork/kinematics/detail/closed_form/structure.hpp>

namespace linkwork::detail {

/// The six coordinates u that drive the arm's joints, which are at G u + offset.
struct ArmCoordinates {
  /// The limits of a coordinate or joint, whose position is weights . joints + offset + other
  /// terms.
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
  bool plain = true;     // u is the joints' positions
  Six<Limits> limits{};  // of the coordinates
  Six<Limits> ranges{};  // of the joints, from every limit that involves only one of them
  List<Bound> bounds;    // the other limits
  Six<int> group{0, 1, 2, 3, 4, 5};  // joints that share a coordinate or a bound have the same
  Six<int> combinations_in{};  // of whole turns in each group, or zero if a range decides them
  int combinations = 0;        // in all groups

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
      limits[i] = tables.coordinate_rows[index[i]].limits;
    }
    invert(frame);

    for (int k = 0; k < 6; ++k) {
      Bound coordinate{{}, 0, limits[k], {}, 0};
      coordinate.weights[k] = 1;
      join(by_joints(coordinate).weights);
      add(by_joints(coordinate));
    }
    for (int joint = 0; joint < tables.joints; ++joint) add(by_joints(bound_of(tables, joint)));

    for (Bound& bound : bounds) {
      bound.group = join(bound.weights);
      combinations_in[bound.group] = 3;
    }
    for (int g = 0; g < 6; ++g) {
      const auto size = std::ranges::count(group.items, g);
      if (size > 1) combinations_in[g] = static_cast<int>(std::lround(std::pow(3, size)));
      combinations += combinations_in[g];
    }
  }

  LINKWORK_INLINE Six<double> coordinates(Six<double> joints) const {
    if (plain) return joints;
    Six<double> u;
    for (int i = 0; i < 6; ++i) joints[i] -= offset[i];
    for (int k = 0; k < 6; ++k) u[k] = weighted_sum(G_inverse[k], joints);
    return u;
  }

  Six<double> joints(const Six<double>& u) const {
    if (plain) return u;
    Six<double> result;
    for (int i = 0; i < 6; ++i) result[i] = weighted_sum(G[i], u) + offset[i];
    return result;
  }

 private:
  /// A joint's limits, with weights that still apply to the coordinates u.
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

  /// Makes a bound's weights apply to the joints instead of the coordinates.
  Bound by_joints(Bound bound) const {
    const Six<double> by_u = bound.weights;
    for (int i = 0; i < 6; ++i) {
      double sum = 0, size = 0;
      for (int k = 0; k < 6; ++k) {
        sum += by_u[k] * G_inverse[k][i];
        size += std::abs(by_u[k] * G_inverse[k][i]);
      }
      bound.weights[i] = std::abs(sum) > 1e-13 * size ? sum : 0;
    }
    bound.offset -= weighted_sum(bound.weights, offset);
    return bound;
  }

  /// Puts the joints that have a weight in one group, and returns it, or -1 if none has.
  int join(const Six<double>& weights) {
    int joined = -1;
    for (int i = 0; i < 6; ++i) {
      if (weights[i] == 0) continue;
      if (joined < 0) joined = group[i];
      std::replace(group.data(), group.data() + 6, int{group[i]}, joined);
    }
    return joined;
  }

  void add(const Bound& bound) {
    if (!is_finite(bound.limits.lower) && !is_finite(bound.limits.upper)) return;
    if (join(bound.weights) < 0) return;
    if (std::ranges::count(bound.weights.items, 0.0) < 5 || bound.others.size() > 0) {
      bounds.add(bound);
      return;
    }
    int i = 0;
    while (bound.weights[i] == 0) ++i;
    const double a = (bound.limits.lower - bound.offset) / bound.weights[i];
    const double b = (bound.limits.upper - bound.offset) / bound.weights[i];
    ranges[i].lower = std::max(ranges[i].lower, std::min(a, b));
    ranges[i].upper = std::min(ranges[i].upper, std::max(a, b));
  }
};

}  // namespace linkwork::detail
