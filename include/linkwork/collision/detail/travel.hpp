// How fast a shape can travel in a straight move q(t) = q0 + t (q1 - q0), for t from 0 to 1.
#pragma once

#include <linkwork/collision/detail/snapshot.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// A joint on the way from one link to another, and the rate by t at which it moves the first link
/// as seen from the second.
struct RouteJoint {
  int link;
  bool slides;
  double rate;
};

/// The joints that move between two links, in order from the first.
template <int MaxJoints>
struct Route {
  Array<RouteJoint, MaxJoints> joints;
  int count = 0;
  int to_common = 0;  // how many lie before the last link that carries both

  std::span<const RouteJoint> first(int n) const {
    return {joints.data(), static_cast<std::size_t>(n)};
  }
};

template <int MaxJoints>
class Move {
 public:
  Move(const Watch<MaxJoints>& watch, const double* q0, const double* q1)
      : watch_(watch), links_(Access::tables(watch.model).links.data()), q0_(q0), q1_(q1) {
    auto tree = tree_of(watch.model);
    JointValues from(tree, q0, true);
    JointValues to(tree, q1, true);
    for (int i = 0; i < tree.joints(); ++i) {
      const LinkRow<double>& link = links_[i];
      rates_[i] = to[i] - from[i];
      offsets_[i] = norm(link.rest.p);
      if (link.slides) {
        const Vec3<double> axis = link.rest.to_parent(unit_z);
        offsets_[i] =
            std::max(norm(link.rest.p + from[i] * axis), norm(link.rest.p + to[i] * axis));
      }
    }
  }

  Snapshot<MaxJoints> at(double t) const {
    Array<double, MaxJoints> q;
    for (int k = 0; k < watch_.model.dof(); ++k) q[k] = q0_[k] + t * (q1_[k] - q0_[k]);
    return {watch_, q.data()};
  }

  Route<MaxJoints> route(int from, int to) const {
    const int common = tree_of(watch_.model).common_link(from, to);
    Route<MaxJoints> result;
    const auto add_inward = [&](int link, double sign) {
      for (int i = link; i != common; i = links_[i].parent) {
        if (rates_[i] != 0) result.joints[result.count++] = {i, links_[i].slides, sign * rates_[i]};
      }
    };
    add_inward(from, 1);
    result.to_common = result.count;
    add_inward(to, -1);
    std::reverse(result.joints.data() + result.to_common, result.joints.data() + result.count);
    return result;
  }

  /// No point of a shape's core is faster, by t, as seen from a link that carries it.
  double speed(const WatchedShape& shape, int seen_from) const {
    double sum = 0;
    double reach = shape.reach;  // from the origin of link i
    for (int i = shape.link; i != seen_from; i = links_[i].parent) {
      const double lever = i == shape.link ? shape.axial_reach : reach;
      sum += std::abs(rates_[i]) * (links_[i].slides ? 1 : lever);
      reach += offsets_[i];
    }
    constexpr double for_rounding = 1.0001;
    return for_rounding * sum;
  }

  /// No two points of two shapes close faster, by t.
  double closing_speed(const WatchedShape& a, const WatchedShape& b) const {
    const int common = tree_of(watch_.model).common_link(a.link, b.link);
    return speed(a, common) + speed(b, common);
  }

 private:
  const Watch<MaxJoints>& watch_;
  const LinkRow<double>* links_;
  const double* q0_;
  const double* q1_;
  Array<double, MaxJoints> rates_;    // each joint's, by t
  Array<double, MaxJoints> offsets_;  // the most that each link's origin is from its parent's
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
