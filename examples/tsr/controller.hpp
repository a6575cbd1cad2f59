// The cycle that all modes share: guard a step, take it, measure, and test the stops.
// The drives track perfectly and stop at once.
#pragma once

#include <algorithm>
#include <functional>
#include <linkwork/collision/latch.hpp>
#include <linkwork/collision/monitor.hpp>
#include <string>
#include <vector>

#include "balance.hpp"

namespace tsr {

inline constexpr double cycle_time = 0.02;             ///< [s]
inline constexpr double override_speed = 0.05 * inch;  ///< [m/s]

/// What guards a move against collision.
enum class Rule {
  sampled,     ///< The paper's: take the step, then stop if any distance is too small.
  certified,   ///< Take only steps that are proven clear.
  retreat,     ///< Likewise, but a pair that is too close may stay so if it gets no closer.
  overridden,  ///< A slow retreat that needs no proof while the cores of two shapes meet.
};

/// What one cycle measured.
struct Cycle {
  Joints q;
  StorePose pose;
  BalanceLoad load;
  std::array<lw::Proximity, 3> nearest;  ///< For each Group.
};

class Controller {
 public:
  using Balance = std::function<BalanceLoad(const StorePose&)>;

  /// Cycle 0 checks the start.
  explicit Controller(const Joints& start, Balance balance = StandInBalance{})
      : balance_(std::move(balance)) {
    within_limits(start);
    arrive(start, Rule::sampled);
  }

  /// Moves the store in a straight line at `speed` [m/s], and turns it no faster than a point 10 in
  /// away would allow. This and the other moves return false if the rig is stopped.
  bool move_store(const StorePose& goal, double speed, Rule rule = Rule::certified) {
    if (!joints_for(goal)) return false;
    const StorePose from = now().pose;
    const Eigen::Vector3d shift = goal.position - from.position, turn = goal.angles - from.angles;
    const double length = std::max(shift.norm(), 10 * inch * turn.lpNorm<1>());
    return follow(length, speed, rule, [&](double s) {
      return joints_for({from.position + s * shift, from.angles + s * turn});
    });
  }

  /// Moves the joints in step, so that no point of the store exceeds `speed`.
  bool move_joints(const Joints& goal, double speed, Rule rule = Rule::certified) {
    if (!within_limits(goal)) return false;
    const Joints from = now().q, change = goal - from;
    const Joints lever(1, 62 * inch, 59 * inch, 29 * inch, 23 * inch, 3 * inch);
    return follow(lever.dot(change.cwiseAbs()), speed, rule, [&](double s) {
      return std::optional<Joints>(s < 1 ? Joints(from + s * change) : goal);
    });
  }

  bool wait(int cycles) {
    for (int k = 0; k < cycles && !stopped(); ++k) arrive(Joints(now().q), Rule::certified);
    return !stopped();
  }

  void reset() { latch_.reset(); }

  [[nodiscard]] bool stopped() const { return latch_.stopped(); }
  [[nodiscard]] const lw::StopLatch& latch() const { return latch_; }
  [[nodiscard]] const lw::Monitor<>& monitor() const { return monitor_; }

  /// Every cycle so far. It grows, so a real controller would hand each to another thread.
  [[nodiscard]] const std::vector<Cycle>& log() const { return log_; }
  [[nodiscard]] const Cycle& now() const { return log_.back(); }
  [[nodiscard]] int cycle() const { return static_cast<int>(log_.size()) - 1; }

  /// Then not even standing still can be proven to go no deeper.
  [[nodiscard]] bool cores_meet() const {
    return monitor_.certify_retreat(now().q, now().q).verdict == lw::Verdict::blocked;
  }

  [[nodiscard]] std::string pair_name(lw::WatchedPair pair) const {
    return std::string(monitor_.shape_name(pair.moving))
        .append(" to ")
        .append(monitor_.shape_name(pair.other));
  }

  /// The stop's cause and shapes. Empty if there is no stop.
  [[nodiscard]] std::string why() const {
    std::string text(latch_.reason());
    if (latch_.pair().moving < 0) return text;
    text.append(": ").append(pair_name(latch_.pair()));
    return cores_meet() ? text + "; cores meet, so only the override moves the rig" : text;
  }

 private:
  /// Takes a step per cycle along `path`, a function of the fraction. The last step is shortened.
  template <class Path>
  bool follow(double length, double speed, Rule rule, const Path& path) {
    if (!(speed > 0 && std::isfinite(speed))) return refuse("the speed is not a positive number");
    if (rule == Rule::overridden) speed = std::min(speed, override_speed);
    const double cycles = length / (speed * cycle_time);
    constexpr double rounding = 1e-6;  // of a cycle
    for (long k = 1; !stopped(); ++k) {
      const bool last = static_cast<double>(k) >= cycles - rounding;
      const std::optional<Joints> next = path(last ? 1 : static_cast<double>(k) / cycles);
      if (next && may_step_to(*next, rule)) arrive(*next, rule);
      if (last) break;
    }
    return !stopped();
  }

  bool may_step_to(const Joints& next, Rule rule) {
    if (rule == Rule::sampled || (rule == Rule::overridden && cores_meet())) return true;
    return !latch_.observe(rule == Rule::certified ? monitor_.certify(now().q, next)
                                                   : monitor_.certify_retreat(now().q, next));
  }

  void arrive(const Joints& q, Rule rule) {
    const lw::Clearance clearance = monitor_.check(q);
    const auto groups = clearance.groups();
    const StorePose pose = pose_at(q);
    log_.push_back({q, pose, balance_(pose), {groups[wall], groups[parent], groups[sting]}});

    const bool backing_away = rule == Rule::retreat || rule == Rule::overridden;
    if (!backing_away || !clearance.valid()) latch_.observe(clearance);
    if (const auto fault = balance_fault(now().load)) latch_.trip(*fault);
  }

  /// Stops the rig if there are none.
  std::optional<Joints> joints_for(const StorePose& pose) {
    if (!pose.position.allFinite() || !pose.angles.allFinite()) {
      refuse("the pose is not finite");
    } else if (auto q = solve(pose, now().q); !q) {
      refuse("the pose is out of reach");
    } else if (within_limits(*q)) {
      return q;
    }
    return std::nullopt;
  }

  /// Stops the rig if not.
  bool within_limits(const Joints& q) {
    static constexpr std::string_view reasons[] = {"joint limit: X1", "joint limit: R1",
                                                   "joint limit: R2", "joint limit: R3",
                                                   "joint limit: R4", "joint limit: R5"};
    if (!q.allFinite()) return refuse("a joint position is not finite");
    const auto axis = axis_past_limit(q);
    return !axis || refuse(reasons[*axis]);
  }

  bool refuse(std::string_view reason) { return !latch_.trip(reason); }

  lw::Monitor<> monitor_{rig, tunnel()};
  Balance balance_;
  lw::StopLatch latch_;
  std::vector<Cycle> log_;
};

}  // namespace tsr
