// How long the two shapes of a pair surely stay apart during a move.
#pragma once

#include <linkwork/collision/detail/corners.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <int MaxJoints>
class PairTime {
 public:
  /// Their slack falls at no more than `speed`.
  PairTime(const Move<MaxJoints>& move, const WatchedShape& first, const WatchedShape& second,
           double speed, bool retreat)
      : there_(move.route(first.link, second.link)),
        back_(move.route(second.link, first.link)),
        speed_(speed) {
    // A piece has too many corners to pair each with each of another's, so the second stands still.
    const bool is_tree = std::holds_alternative<TreeCore>(second.solid.core);
    view_ = is_tree ? there_.count : there_.to_common;
    tries_views_ = retreat && !is_tree && !is_half_space(second.solid.core);
  }

  /// From a posture at which they have this contact. Only the time up to the horizon is proven.
  double operator()(const Solid<AnyCore>& a, const Solid<AnyCore>& b, const Contact& nearest,
                    const LinkPoses<double, MaxJoints>& X_WL, Spacing apart, double horizon) {
    const auto time_seen_from = [&](int view) {
      Step step{X_WL, view, apart, horizon, nearest.distance - apart.now, iteration_rounding(a, b)};
      const Part first(a.core), second(b.core);
      if (first.is_leaf() && second.is_leaf()) return along(nearest.normal, first, second, step);
      over_pieces(first, second, Probe::along(nearest.normal, first, second), step);
      return step.time;
    };
    double time = time_seen_from(view_);
    // In a slide around a post the normal turns with some link, so a retreat tries each in turn.
    if (tries_views_ && time < horizon) {
      const int other_view = ++tries_ % (there_.count + 1);
      const double other_time = time_seen_from(other_view);
      if (other_time > time) view_ = other_view;
      time = std::max(time, other_time);
    }
    return time;
  }

  /// Likewise for a cloud, whose points have this radius. All but the nearest few are taken to
  /// close at the full speed.
  template <int Most>
  double operator()(const Solid<AnyCore>& a, double radius, const NearestPoints<Most>& nearest,
                    const LinkPoses<double, MaxJoints>& X_WL, Spacing apart, double horizon) {
    double time = (nearest.others - apart.now) / speed_;
    for (int i = 0; i < nearest.count; ++i) {
      const double surely = (nearest.contacts[i].distance - apart.now) / speed_;
      if (surely >= time) break;
      const double own =
          (*this)(a, ball_at(nearest.points[i], radius), nearest.contacts[i], X_WL, apart, horizon);
      time = std::min(time, std::max(surely, own));
    }
    return time;
  }

 private:
  struct Step {
    const LinkPoses<double, MaxJoints>& X_WL;
    int view;
    Spacing apart;
    double horizon, slack, precision;
    double time = infinity;
    int opened = 0;
  };

  double along(const Vec3<double>& n, const Part& a, const Part& b, const Step& step) const {
    return time_apart(Outline(a, n, step.slack / 4), there_.first(step.view),
                      Outline(b, n, step.slack / 4), back_.first(back_.count - step.view), n,
                      step.X_WL, step.apart, step.horizon);
  }

  /// A concave pair has no one normal. It is opened until its parts have half of the pair's slack,
  /// and each pair of parts then has a normal of its own.
  void over_pieces(const Part& a, const Part& b, const Probe& probe, Step& step) const {
    const double far_enough = step.apart.now + speed_ * std::min(step.time, 2 * step.horizon);
    const double too_near =
        a.is_leaf() && b.is_leaf() ? -infinity : step.apart.now + step.slack / 2;
    const Contact parts =
        convex_contact(a, b, probe, {step.precision, far_enough, too_near, infinity});
    const double time = (parts.distance - step.apart.now - step.precision) / speed_;
    if (parts.distance >= far_enough) {
      step.time = std::min(step.time, time);
    } else if (parts.distance >= too_near || step.opened++ >= max_opened_pairs) {
      step.time = std::min(step.time, std::max(time, along(parts.normal, a, b, step)));
    } else {
      open_pair(a, b, parts.normal, [&](const Part& x, const Part& y, const Probe& next) {
        over_pieces(x, y, next, step);
      });
    }
  }

  Route<MaxJoints> there_, back_;
  double speed_;
  int view_;  // The normal is held still in the link after this many joints.
  bool tries_views_;
  int tries_ = 0;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
