// Tries postures within a robot's limits, to find the pairs that keep it from ever being clear.
#pragma once

#include <linkwork/collision/detail/broad_phase.hpp>
#include <numbers>
#include <random>
#include <set>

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

template <int MaxJoints>
class PostureSearch {
 public:
  using Pairs = std::set<WatchedPair>;

  PostureSearch(const Watch<MaxJoints>& watch, double threshold)
      : watch_(watch), list_(watch.list), threshold_(threshold) {
    for (int k = 0; k < watch.model.dof(); ++k)
      zero_.add(std::clamp(0.0, watch.model.limits(k).lower, watch.model.limits(k).upper));
  }

  Pairs inseparable() && {
    never_apart_ = touching(zero_);
    for (int trial = 1; trial < postures_drawn && !never_apart_.empty(); ++trial) {
      const Posture q = drawn();
      const auto allowance = allowance_at(watch_, q.data(), watch_.model_epsilon);
      if (!allowance) continue;
      const Snapshot snapshot(watch_, q.data());
      std::erase_if(never_apart_, [&](WatchedPair pair) {
        if (touches(snapshot, *allowance, pair)) return false;
        parted_at_[pair] = q;
        return true;
      });
    }
    never_apart_.merge(left_in_clearest_posture());
    return never_apart_;
  }

 private:
  using Posture = List<double>;
  static constexpr int postures_drawn = 2000, changes_tried = 6000;

  /// Changes the zero posture bit by bit, for as long as other pairs than the never apart touch.
  /// Returns the fewest that were left. Pairs that the search itself made touch are never among
  /// them.
  Pairs left_in_clearest_posture() {
    Posture q = zero_;
    const Pairs at_zero = touching(q);
    Pairs now = at_zero, fewest = at_zero;
    for (int trial = 0; trial < changes_tried && !fewest.empty(); ++trial) {
      const Posture next = changed(q, *std::next(now.begin(), below(std::ssize(now))));
      const Pairs found = touching(next, now.size());
      if (found.size() > now.size()) continue;
      q = next;
      now = found;
      if (now.size() < fewest.size() && std::ranges::includes(at_zero, now)) fewest = now;
    }
    return fewest;
  }

  /// Gives new values to some of the coordinates between a pair's links, and now and then to one
  /// more. They are random, or those of a posture that parted the pair.
  Posture changed(Posture q, WatchedPair pair) {
    const auto& tables = Access::tables(watch_.model);
    const bool is_known = below(4) == 0 && parted_at_.contains(pair);
    const Posture source = is_known ? parted_at_[pair] : drawn();
    for (int a = list_.shapes[pair.moving].link, b = list_.shapes[pair.other].link; a != b;) {
      int& outer = a > b ? a : b;
      for (const auto& term : tables.terms_of(outer)) {
        if (is_known || below(2) == 0) q[term.coordinate] = source[term.coordinate];
      }
      outer = tables.links[outer].parent;
    }
    if (q.size() > 0 && below(2) == 0) {
      const int k = below(q.size());
      q[k] = source[k];
    }
    return q;
  }

  /// Without those that are never apart. It stops looking once it has more than `most`.
  Pairs touching(const Posture& q, std::size_t most = SIZE_MAX) const {
    Pairs pairs;
    const auto allowance = allowance_at(watch_, q.data(), watch_.model_epsilon);
    if (!allowance) fail("the robot's limits are too large to measure its postures");
    const Snapshot snapshot(watch_, q.data());
    for_each_pair_within(
        list_, snapshot, [&](int /*group*/) { return threshold_; },
        [&](const WatchedShape& shape) { return 2 * allowance->of_moving(shape); },
        [](const Drift&) { return 0.0; },
        [&](WatchedPair pair, double /*bound*/) {
          if (pairs.size() <= most && list_.is_moving(pair.other) && !never_apart_.contains(pair) &&
              touches(snapshot, *allowance, pair))
            pairs.insert(pair);
        });
    return pairs;
  }

  bool touches(const Snapshot<MaxJoints>& snapshot, const Allowance& allowance,
               WatchedPair pair) const {
    const double rounding = allowance.of(list_, pair);
    const Contact cores = snapshot.contact_of(pair, rounding, threshold_ + 2 * rounding);
    return snapshot.separation(pair, cores).distance - rounding <= threshold_;
  }

  Posture drawn() {
    Posture q = zero_;
    draw_posture(watch_.model, std::max(watch_.links_length, 1.0), random_, q.data());
    return q;
  }

  int below(std::ptrdiff_t count) {
    return static_cast<int>(random_() % static_cast<unsigned>(count));
  }

  const Watch<MaxJoints>& watch_;
  const WatchList& list_;
  double threshold_;
  Posture zero_;  // or the limits that are nearest to it
  std::mt19937 random_;
  Pairs never_apart_;
  std::map<WatchedPair, Posture> parted_at_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
