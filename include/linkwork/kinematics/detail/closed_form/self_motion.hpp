// The postures that give one singular pose, without a search.
//
// The joints that can move while the pose stays form a closed loop. Their axes all pass through the
// wrist's centre, or are all parallel. Holding some of them at given values, called stops, leaves
// three or fewer, which have a closed form. A stretch of the motion ends only where a joint meets a
// limit or where three axes lie in a plane. So with those as stops, and one more in case the motion
// has no end, the postures found include one from every stretch that is within the limits.
#pragma once

#include <bit>
#include <linkwork/kinematics/detail/closed_form/arm.hpp>
#include <linkwork/math/detail/simd/atan2.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// A posture with its axes in the arm's base.
struct PlacedAxes {
  using V = Vec3<double>;
  Six<double> joints;
  Six<V> w, origin;  // each joint turns about its w
  V x, z;            // of the last frame, whose origin is the wrist's centre

  PlacedAxes(const SixAxisArm& arm, const Six<double>& positions) : joints(positions) {
    const Pose<double> X_B6 = place_axes(arm, joints, w, origin);
    x = X_B6.R.x;
    z = X_B6.R.z;
  }

  /// How far the last frame is from a pose, in the arm's sizes and radians.
  double error_from(const Pose<double>& X_B6) const {
    const V dp = origin[5] - X_B6.p, dx = x - X_B6.R.x, dz = z - X_B6.R.z;
    return std::sqrt(dot(dp, dp) + dot(dx, dx) + dot(dz, dz));
  }

  /// Turns joint i further by an angle, to `position`.
  [[gnu::noinline]] void turn(int i, Angle<double> by, double position) {
    const V axis = w[i], pivot = origin[i];
    auto rotated = [&](V a) LINKWORK_LAMBDA {
      V across = cross(axis, a);
      return a + by.s * across + (1 - by.c) * cross(axis, across);
    };
    for (int j = i + 1; j < 6; ++j) {
      w[j] = rotated(w[j]);
      if (i < 4) origin[j] = pivot + rotated(origin[j] - pivot);
    }
    x = rotated(x);
    z = rotated(z);
    joints[i] = position;
  }

  void set(int i, double position) {
    turn(i, {std::cos(position - joints[i]), std::sin(position - joints[i])}, position);
  }

  /// Turns joint i so that, seen along its axis, `from` points at an angle `beyond` from `to`.
  [[gnu::noinline]] void aim(int i, V from, V to, Angle<double> beyond = {1, 0}) {
    V a = cross(w[i], from), b = cross(w[i], to);
    const Angle<double> by = Angle{dot(a, b), dot(w[i], cross(a, b))} + beyond;
    const double length = std::sqrt(by.c * by.c + by.s * by.s);
    if (length > 1e-100) turn(i, {by.c / length, by.s / length}, joints[i] + radians<double>(by));
  }
};

/// What a self-motion is explored for.
class MotionGoal {
 public:
  /// Where to hold joint i, when the joints are as given.
  virtual Stops stops(int i, const Six<double>& joints) = 0;
  /// Whether postures with joint i at a position are still of interest.
  virtual bool allows(int /*i*/, double /*position*/) const { return true; }
  /// Takes a posture that misses the pose by `error`.
  virtual void offer(const Six<double>& joints, double error) = 0;

 protected:
  ~MotionGoal() = default;
};

/// Offers a goal the postures at its stops that miss the pose by at most `gap`.
class SelfMotion {
 public:
  /// Axes that are within `gap` of the centre or of each other count as passing through it or as
  /// one.
  SelfMotion(const SixAxisArm& arm, const Pose<double>& X_B6, double gap, MotionGoal& goal)
      : arm_(arm), X_B6_(X_B6), gap_(gap), goal_(goal) {}

  /// `start` is a branch of the pose, which need not reach it, and `lever` holds that branch's
  /// levers.
  [[gnu::noinline]] void explore(const Six<double>& start, const Six<double>& lever) {
    const PlacedAxes axes(arm_, start);
    // Rounding moves the centre less than it turns the wrist, as fewer steps come before it.
    const double radius = std::min(gap_, std::sqrt(arm_.tolerance));
    const unsigned shoulder = lever[0] <= radius ? 1 : 0;
    if (arm_.kind != ArmKind::parallel_234) {
      if (length(X_B6_.p - axes.origin[5]) > gap_) return;
      return hold_some(axes, shoulder | (lever[1] <= radius ? 2 : 0) | wrist, 0);
    }

    // The parallel axes turn the wrist as one, for which axis 4 stands until the elbow is solved.
    if (std::abs(dot(axes.w[1], X_B6_.p - axes.origin[5])) > gap_) return;
    elbow_pending_ = true;
    hold_some(axes, shoulder | wrist, 0);

    // Or one of them is held, and the other two place the centre.
    elbow_pending_ = false;
    for (int held = 1; held <= 3; ++held) {
      const auto place_centre = [&](const PlacedAxes& at) {
        place(at, held == 1 ? 2 : 1, held == 3 ? 2 : 3, 5, X_B6_.p, [&](const PlacedAxes& placed) {
          hold_some(placed, shoulder | without(wrist, 3), 0);
        });
      };
      at_stops(axes, held, place_centre);
      if (held != 2) continue;
      both_ways(axes, 2, axes.origin[3] - axes.origin[2], axes.origin[2] - axes.origin[1],
                place_centre);
    }
  }

 private:
  using V = Vec3<double>;
  static constexpr unsigned wrist = 0b111000;  // A set of joints has a bit for each.

  static double length(const V& a) { return std::sqrt(dot(a, a)); }
  static int last_of(unsigned joints) { return 31 - std::countl_zero(std::uint32_t{joints}); }
  static unsigned without(unsigned joints, int i) { return joints & ~(1U << i); }

  /// Where a direction that is fixed in the last frame has to point.
  V wanted(const PlacedAxes& at, const V& a) const {
    return X_B6_.R * V{dot(at.x, a), dot(cross(at.z, at.x), a), dot(at.z, a)};
  }

  void at_stops(const PlacedAxes& from, int i, const auto& next) const {
    for (const double position : goal_.stops(i, from.joints)) {
      PlacedAxes at = from;
      at.set(i, position);
      next(at);
    }
  }

  /// Turns joint i so that, seen along its axis, a points along b, and then against it.
  static void both_ways(const PlacedAxes& from, int i, const V& a, const V& b, const auto& next) {
    for (const double way : {1.0, -1.0}) {
      PlacedAxes at = from;
      at.aim(i, a, way * b);
      next(at);
    }
  }

  /// Turns joint i to each angle between a and b whose cosine is `side / hypotenuse`.
  void at_roots(const PlacedAxes& from, int i, const V& a, const V& b, double side,
                double hypotenuse, const auto& next) const {
    const double margin = hypotenuse - std::abs(side);
    const bool merged = margin <= arm_.rounding * hypotenuse;
    const double leg = merged ? 0 : std::sqrt(margin * (hypotenuse + std::abs(side)));
    for (int root = merged ? 1 : 0; root < 2; ++root) {
      PlacedAxes at = from;
      at.aim(i, a, b, {side, root == 0 ? leg : -leg});
      if ((elbow_pending_ && i == 3) || goal_.allows(i, at.joints[i])) next(at);
    }
  }

  /// Orients the last frame with the joints of `loop`, holding ones from `first` on if there are
  /// more than it takes.
  [[gnu::noinline]] void hold_some(const PlacedAxes& at, unsigned loop, int first) {
    const int k = last_of(loop), j = last_of(without(loop, k)), size = std::popcount(loop);
    if (size == 2) return orient(at, j, k);
    const int i = last_of(without(without(loop, k), j));
    if (size == 3) {
      // Joint i must put axis j at its own angle from where axis k has to point.
      const V& w = at.w[i];
      const V w_k = wanted(at, at.w[k]);
      const double r_j = length(cross(w, at.w[j])), r_k = length(cross(w, w_k));
      const double side = dot(at.w[j], at.w[k]) - dot(w, at.w[j]) * dot(w, w_k);
      if (std::abs(side) > r_j * r_k + gap_) return;
      at_roots(at, i, at.w[j], w_k, side, r_j * r_k,
               [&](const PlacedAxes& turned) { orient(turned, j, k); });
      if (std::min({r_j, r_k, length(cross(at.w[j], at.w[k]))}) > gap_) return;
    } else {
      both_ways(at, j, at.w[k], at.w[i],
                [&](const PlacedAxes& flat) { hold_some(flat, without(loop, j), 6); });
    }
    for (int held = first; held < 6; ++held) {
      if (without(loop, held) == loop || (elbow_pending_ && held == 3)) continue;
      at_stops(at, held,
               [&](const PlacedAxes& next) { hold_some(next, without(loop, held), held + 1); });
    }
  }

  /// Orients the last frame with joints j and k.
  [[gnu::noinline]] void orient(PlacedAxes at, int j, int k) {
    const V w_k = wanted(at, at.w[k]);
    if (std::abs(dot(at.w[j], w_k - at.w[k])) > gap_) return;
    at.aim(j, at.w[k], w_k);
    if (!elbow_pending_) return finish(at, k);
    turn_the_rest(at, k);
    place(at, 1, 2, 3, at.origin[3] + X_B6_.p - at.origin[5],
          [&](const PlacedAxes& placed) { finish_elbow(placed); });
  }

  /// An elbow that folds axis 4 onto axis 2 lets joint 2 take the rotation that remains, too.
  void finish_elbow(const PlacedAxes& at) {
    finish(at, 3);
    if (length(cross(at.w[1], at.origin[3] - at.origin[1])) > gap_) return;
    at_stops(at, 3, [&](const PlacedAxes& held) { finish(held, 1); });
  }

  /// Moves the origin of axis `moved` to a target with the parallel axes i and j. A joint that
  /// makes no difference to that goes to its stops too.
  void place(const PlacedAxes& from, int i, int j, int moved, const V& target,
             const auto& next) const {
    const V a = from.origin[j] - from.origin[i], b = from.origin[moved] - from.origin[j];
    const V reach = target - from.origin[i];
    const auto across = [&](const V& v) { return length(cross(from.w[i], v)); };
    const double ra = across(a), rb = across(b), d = across(reach);
    if (d > ra + rb + gap_ || d < std::abs(ra - rb) - gap_) return;
    const auto swing = [&](PlacedAxes& at) {
      at.aim(i, at.origin[moved] - at.origin[i], reach);
      next(at);
      if (d <= gap_) at_stops(at, i, next);
    };
    at_roots(from, j, b, a, d * d - ra * ra - rb * rb, 2 * ra * rb, swing);
    if (std::min(ra, rb) <= gap_) at_stops(from, j, swing);
  }

  /// Gives joint k the rotation that remains.
  void turn_the_rest(PlacedAxes& at, int k) const {
    const bool by_x = std::abs(dot(at.w[k], at.x)) < 0.7;
    at.aim(k, by_x ? at.x : at.z, by_x ? X_B6_.R.x : X_B6_.R.z);
  }

  [[gnu::noinline]] void finish(PlacedAxes at, int k) {
    turn_the_rest(at, k);
    const double error = at.error_from(X_B6_);
    if (error <= gap_) goal_.offer(at.joints, error);
  }

  const SixAxisArm& arm_;
  const Pose<double>& X_B6_;
  double gap_;
  MotionGoal& goal_;
  bool elbow_pending_ = false;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
