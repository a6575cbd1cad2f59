// How far a computed distance must lie above its threshold for the true one to be above it too.
#pragma once

#include <linkwork/collision/detail/watch.hpp>
#include <linkwork/model/detail/walk/joint_space.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Twice the most that rounding can change a pair's distance. It is the sum of a share for each of
/// the two shapes, so no other shape has any part in it. An obstacle's share is its own `rounding`.
struct Allowance {
  double of_links = 0;    // from placing a link's origin
  double per_length = 0;  // from turning its axes

  double of_moving(const WatchedShape& shape) const {
    return of_links + per_length * shape.solid.size + shape.rounding;
  }

  double of(const WatchList& list, WatchedPair pair) const {
    const WatchedShape& other = list.shapes[pair.other];
    return of_moving(list.shapes[pair.moving]) + (other.moves ? of_moving(other) : other.rounding);
  }

  friend Allowance operator+(const Allowance& a, const Allowance& b) {
    return {a.of_links + b.of_links, a.per_length + b.per_length};
  }
};

/// The allowance at a posture, for a model whose own numbers are right to `model_epsilon`. It is
/// empty if q is invalid.
template <int MaxJoints>
std::optional<Allowance> posture_allowance(const Watch<MaxJoints>& watch, const double* q,
                                           double model_epsilon) {
  auto tree = tree_of(watch.model);
  JointValues position(tree, q, true);
  double length = watch.links_length;
  double angles = 0;
  for (int i = 0; i < tree.joints(); ++i)
    (tree.tables.links[i].slides ? length : angles) += std::abs(position.raw(i));
  if (tree.coupled()) {
    // Terms that cancel leave their rounding in the joint's position.
    for (const auto& [joint, k, ratio] : tree.tables.terms)
      (tree.tables.links[joint].slides ? length : angles) += std::abs(ratio * q[k]);
  }
  if (!is_finite(length + angles) || length + angles >= largest_size) return {};
  const double per_length =
      kernel_rounding + 8 * (double_epsilon * angles + model_epsilon * tree.joints());
  return Allowance{per_length * length, per_length};
}

/// It is empty if q or the scene is invalid, and no call measures anything without one.
template <int MaxJoints>
std::optional<Allowance> allowance_at(const Watch<MaxJoints>& watch, const double* q,
                                      double model_epsilon) {
  if (watch.list.faulty_count > 0 || watch.list.unknown_shape) return {};
  return posture_allowance(watch, q, model_epsilon);
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
