// How far a shape can travel in a straight move q(t) = q0 + t (q1 - q0), for t from 0 to 1.
#pragma once

#include <linkwork/collision/detail/snapshot.hpp>
#include <linkwork/kinematics/jacobian.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Bounds on the first and second derivatives by t of every point's position, over the whole move.
struct TravelBounds {
  double speed = 0;
  double acceleration = 0;
};

inline TravelBounds operator+(const TravelBounds& a, const TravelBounds& b) {
  return {a.speed + b.speed, a.acceleration + b.acceleration};
}

template <int MaxJoints>
class Move {
 public:
  Move(const Watch<MaxJoints>& watch, const double* q0, const double* q1)
      : watch_(watch), q0_(q0), q1_(q1) {
    auto tree = tree_of(watch.model);
    JointValues from(tree, q0, true);
    JointValues to(tree, q1, true);
    for (int i = 0; i < tree.joints(); ++i) {
      const LinkRow<double>& link = tree.tables.links[i];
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

  /// The last link that carries both shapes. Joints up to it cannot change their distance.
  int common_link(WatchedPair pair) const {
    auto tree = tree_of(watch_.model);
    int a = watch_.list.shapes[pair.moving].link;
    int b = watch_.list.shapes[pair.other].link;
    while (a != b) {
      int& outer = a > b ? a : b;
      outer = tree.parent(outer);
    }
    return a;
  }

  /// For a shape's core, as seen from a link that carries it.
  TravelBounds bounds(int number, int seen_from) const {
    const WatchedShape& shape = watch_.list.shapes[number];
    const auto& links = Access::tables(watch_.model).links;
    TravelBounds sum;
    double reach = shape.reach;  // from the origin of link i
    for (int i = shape.link; i != seen_from; i = links[i].parent) {
      const double rate = std::abs(rates_[i]);
      if (links[i].slides) {
        sum.speed += rate;
      } else {
        // A turning joint adds a centripetal term of its own, and a Coriolis term for those beyond.
        const double own = rate * (i == shape.link ? shape.axial_reach : reach);
        sum.acceleration += rate * (own + 2 * sum.speed);
        sum.speed += own;
      }
      reach += offsets_[i];
    }
    constexpr double for_rounding = 1.0001;
    return {for_rounding * sum.speed, for_rounding * sum.acceleration};
  }

  /// The velocity by t of a link's point p, as seen from a link that carries it, in world axes.
  Vec3<double> velocity(const Snapshot<MaxJoints>& now, int link, const Vec3<double>& p,
                        int seen_from) const {
    Vec3<double> sum = zero3;
    for_each_column(tree_of(watch_.model), now.links(), link, Column<double>::from(p, 1),
                    [&](int i, const auto& column) {
                      if (i > seen_from) sum = sum + rates_[i] * column.v;
                    });
    return sum;
  }

 private:
  const Watch<MaxJoints>& watch_;
  const double* q0_;
  const double* q1_;
  Array<double, MaxJoints> rates_;    // each joint's, by t
  Array<double, MaxJoints> offsets_;  // the most that each link's origin is from its parent's
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
