// One pair's distance, and how it changes with the coordinates.
#pragma once

#include <linkwork/collision/detail/snapshot.hpp>
#include <linkwork/kinematics/jacobian.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Whether a's nearest point is the only one. Rocking a about a lone nearest point changes the
/// distance in the second order only, while any other nearest point would dip at once.
template <class = void>
bool is_only_nearest(const Solid<AnyCore>& a, const Solid<AnyCore>& b, const Contact& nearest,
                     double rounding, const Interest& interest) {
  constexpr double angle = 1e-7;
  auto axes = axes_along(nearest.normal, zero3);
  auto dip = [&](const Vec3<double>& turn) LINKWORK_LAMBDA {
    Mat3<Vec3<double>> unit{unit_x, unit_y, unit_z};
    Pose<double> rocked{unit + cross(turn, unit), zero3};
    rocked.p = nearest.point - rocked.R * nearest.point;
    const Contact after = contact(Solid<AnyCore>{rocked * a.core, a.radius, a.size}, b, interest);
    return nearest.distance - (after.distance + after.doubt);
  };
  // Between edges that cross at a shallow angle the second order exceeds rounding. A quarter of the
  // turn then leaves a sixteenth of the dip, where the first order would leave a quarter.
  return std::ranges::all_of(std::array{axes.y, -axes.y, axes.z, -axes.z},
                             [&](const Vec3<double>& axis) {
                               const double full = dip(angle * axis);
                               return full <= rounding || dip(angle / 4 * axis) <= full / 8;
                             });
}

/// Between a moving shape and any other. It is NaN for invalid input.
template <int MaxJoints>
Separation<> pair_kernel(const Watch<MaxJoints>& watch, const double* q, WatchedPair pair) {
  const std::optional<Allowance> allowance = allowance_at(watch, q, watch.model_epsilon);
  if (!allowance || !watch.list.is_moving(pair.moving) || !watch.list.is_shape(pair.other))
    return separation_of<double>(Contact::none(), 0, 0);
  const Snapshot snapshot(watch, q);
  return snapshot.separation(pair, snapshot.contact_of(pair, allowance->of(watch.list, pair)));
}

/// The derivative by each coordinate of n . (on_other - on_moving), where each point is fixed to
/// its shape.
template <int MaxJoints>
void gradient_along(const Watch<MaxJoints>& watch, const Snapshot<MaxJoints>& snapshot,
                    WatchedPair pair, const Vec3<double>& on_moving, const Vec3<double>& on_other,
                    const Vec3<double>& n, double* gradient) {
  auto tree = tree_of(watch.model);
  std::fill_n(gradient, tree.dof(), 0.0);
  const auto add = [&](int number, const Vec3<double>& point, double sign) {
    for_each_column(tree, snapshot.links(), watch.list.shapes[number].link,
                    Column<double>::from(point, 1), [&](int i, const auto& column) {
                      for (const auto& [joint, k, ratio] : tree.terms(i))
                        gradient[k] += sign * ratio * dot(n, column.v);
                    });
  };
  add(pair.moving, on_moving, -1);
  add(pair.other, on_other, 1);
}

/// Writes the gradient, or returns false where the distance has none.
template <int MaxJoints>
bool gradient_kernel(const Watch<MaxJoints>& watch, const double* q, WatchedPair pair,
                     double* gradient) {
  if (!watch.list.is_moving(pair.moving) || !watch.list.is_shape(pair.other)) return false;
  const std::optional<Allowance> allowance = allowance_at(watch, q, watch.model_epsilon);
  if (!allowance) return false;
  const double rounding = allowance->of(watch.list, pair);
  const Snapshot snapshot(watch, q);
  const Solid<AnyCore> a = snapshot.solid(pair.moving);
  Solid<AnyCore> b = snapshot.solid(pair.other);
  if (watch.list.shapes[pair.other].is_cloud()) {
    const auto points = snapshot.template nearest_points<2>(pair, rounding);
    if (points.count == 0 || points.others <= points.contacts[0].distance + rounding) return false;
    b = ball_at(points.points[0], b.radius);
  }
  const Interest interest = snapshot.interest(pair, rounding);
  const Contact nearest = contact(a, b, interest);
  if (!is_settled(nearest.doubt, rounding) || !snapshot.is_apart(pair, nearest, rounding))
    return false;
  if (!is_only_nearest(a, b, nearest, rounding, interest)) return false;

  // Both nearest points lie on the normal's line, along which any point of a link advances alike.
  gradient_along(watch, snapshot, pair, nearest.point, nearest.point, nearest.normal, gradient);
  return true;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
