// Tries postures within a robot's limits, to find the pairs that none of them parts.
#pragma once

#include <linkwork/collision/detail/snapshot.hpp>
#include <numbers>
#include <random>

namespace linkwork::detail::inline LINKWORK_ISA {

inline std::string unused_name(const std::vector<MovingShape>& shapes) {
  std::size_t longest = std::string_view("self").size();
  for (const MovingShape& shape : shapes) longest = std::max(longest, shape.name.size());
  std::string name(longest + 1, '.');
  return name;
}

/// Draws each coordinate evenly within its limits, or now and then at one of them. A coordinate
/// that has no limits turns once, or slides by `reach` either way.
void draw_posture(const auto& model, double reach, std::mt19937& random, double* q) {
  for (int k = 0; k < model.dof(); ++k) {
    const bool slides = model.joint_type(model.coordinate_joint(k)) == JointType::prismatic;
    const double half_span = slides ? reach : std::numbers::pi;
    const Limits limits = model.limits(k);
    const double middle = std::clamp(0.0, limits.lower, limits.upper);
    const double low = is_finite(limits.lower) ? limits.lower : middle - half_span;
    const double high = is_finite(limits.upper) ? limits.upper : middle + half_span;
    const double evenly = static_cast<double>(random()) / static_cast<double>(std::mt19937::max());
    q[k] = std::lerp(low, high, std::clamp(1.1 * evenly - 0.05, 0.0, 1.0));
  }
}

/// The first posture is zero, or the limits that are nearest to it.
template <int MaxJoints>
std::vector<WatchedPair> pairs_never_apart(const Watch<MaxJoints>& watch, double threshold) {
  const WatchList& list = watch.list;
  std::vector<WatchedPair> pairs;
  for (int a = 0; a < list.moving_count; ++a) {
    for (int b = a + 1; b < list.moving_count; ++b) {
      if (list.watches({a, b})) pairs.push_back({a, b});
    }
  }

  List<double> q;
  for (int k = 0; k < watch.model.dof(); ++k)
    q.add(std::clamp(0.0, watch.model.limits(k).lower, watch.model.limits(k).upper));
  std::mt19937 random;
  for (int trial = 0; trial < 2000 && !pairs.empty(); ++trial) {
    if (const auto allowance = allowance_at(watch, q.data(), watch.model_epsilon)) {
      const Snapshot snapshot(watch, q.data());
      std::erase_if(pairs, [&](WatchedPair pair) {
        const double rounding = allowance->of(list, pair);
        const Contact cores = snapshot.contact_of(pair, rounding, threshold + 2 * rounding);
        return snapshot.separation(pair, cores).distance - rounding > threshold;
      });
    }
    draw_posture(watch.model, std::max(watch.links_length, 1.0), random, q.data());
  }
  return pairs;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
