// Finds postures that bring any robot's hand to a place, by trial and error.
#pragma once

#include <functional>
#include <linkwork/collision/monitor.hpp>
#include <linkwork/geometry/distance.hpp>
#include <linkwork/kinematics/pose.hpp>
#include <random>

#include "part.hpp"

namespace cell {

using Eigen::AlignedBox3d;
using Eigen::VectorXd;

inline AlignedBox3d box_around(const lw::Shape& shape) {
  const auto least = [&](const Vector3d& n) { return lw::distance(shape, lw::HalfSpace(n, 0)); };
  return {Vector3d(least({1, 0, 0}), least({0, 1, 0}), least({0, 0, 1})),
          Vector3d(-least({-1, 0, 0}), -least({0, -1, 0}), -least({0, 0, -1}))};
}

class Reach {
 public:
  /// `alone` is a scene of the robot by itself.
  Reach(const lw::Model<>& robot, lw::Scene alone) : robot_(robot), rest_(robot.dof()) {
    find_hand(alone.from_file.shapes);
    for (int k = 0; k < robot.dof(); ++k) {
      const lw::Limits limits = robot.limits(k);
      const bool spans_zero = limits.lower < -0.1 && limits.upper > 0.1;
      rest_[k] = spans_zero ? 0 : std::clamp((limits.lower + limits.upper) / 2, -3.0, 3.0);
      rest_[k] = std::clamp(rest_[k], limits.lower, limits.upper);
    }
    for (int i = 0; i < 2000; ++i) workspace_.extend(somewhere());
    if (workspace_.sizes().isZero()) throw std::runtime_error("the limits let no joint move");

    // A monitor needs something to watch, even if the robot cannot touch itself.
    alone.groups = {{"far", 0, {{"far below", lw::HalfSpace({0, 0, 1}, -1e4)}}}};
    monitor_.emplace(robot, alone);
    rest_ = improve(rest_, [&](const VectorXd& q) { return 0.01 * (q - rest_).norm(); }).q;
    for (lw::Clearance now = monitor_->check(rest_); now.stop(); now = monitor_->check(rest_)) {
      const auto [a, b] = now.groups().back().pair;
      stuck_.push_back(
          {std::string(monitor_->shape_name(a)), std::string(monitor_->shape_name(b))});
      alone.ignored.push_back(stuck_.back());
      monitor_.emplace(robot, alone);
    }
  }

  /// The pairs that still touch in the clearest posture that it found. Its search ignores them.
  const std::vector<lw::IgnoredPair>& stuck() const { return stuck_; }

  /// The first of the shapes behind the most joints.
  const lw::MovingShape& hand() const { return hand_; }
  const VectorXd& rest() const { return rest_; }
  const AlignedBox3d& workspace() const { return workspace_; }
  double length() const { return std::max(workspace_.sizes().maxCoeff() / 2, 0.1); }

  /// A random place that the hand can reach.
  Vector3d somewhere() { return lw::pose(robot_, anyhow(), hand_.frame) * hand_centre_; }

  /// A posture near `from` that is as clear as can be, with the hand at the target.
  VectorXd posture_for(const Vector3d& target, const VectorXd& from, int restarts) {
    const auto cost = [&](const VectorXd& q) { return cost_of(q, target, from); };
    Trial best = improve(from, cost);
    for (int i = 0; i < restarts; ++i) {
      const Trial other = improve(anyhow(), cost);
      if (other.cost < best.cost) best = other;
    }
    return best.q;
  }

 private:
  struct Trial {
    VectorXd q;
    double cost = std::numeric_limits<double>::infinity();
  };

  void find_hand(const std::vector<lw::MovingShape>& shapes) {
    for (const lw::MovingShape& shape : shapes) {
      if (links_above(shape.frame).size() <= arm_.size()) continue;
      wrist_ = arm_.empty() ? shape : hand_;
      hand_ = shape;
      arm_ = links_above(shape.frame);
    }
    if (arm_.empty()) throw std::runtime_error("no joint moves a collision shape");
    hand_centre_ = box_around(hand_.shape).center();
    wrist_centre_ = box_around(wrist_.shape).center();
  }

  /// It also likes a hand that points down, and elbows that are high.
  double cost_of(const VectorXd& q, const Vector3d& target, const VectorXd& from) const {
    const auto X_WF = lw::poses(robot_, q);
    const Vector3d hand = X_WF[hand_.frame] * hand_centre_;
    const Vector3d pointing = (hand - X_WF[wrist_.frame] * wrist_centre_).normalized();
    double height = 0;
    for (const lw::Frame link : arm_) height += X_WF[link].translation().z() / length();
    return 10 * ((hand - target) / length()).squaredNorm() + (1 + pointing.z()) - 0.2 * height +
           0.01 * (q - from).squaredNorm();
  }

  /// Keeps each random change that lowers the cost. A shape that is too close costs most of all.
  Trial improve(const VectorXd& first, const std::function<double(const VectorXd&)>& cost) {
    Trial best{first};
    for (int i = 0; i < 1500; ++i) {
      Trial next{best.q};
      if (i > 0) nudge(next.q, 2 * std::pow(0.005, (i % 100) / 99.0), 3.0 / robot_.dof());
      next.cost = cost(next.q);
      if (next.cost >= best.cost) continue;
      const lw::Clearance clearance = monitor_->check(next.q);
      for (int k = 0; k < monitor_->moving_count(); ++k)
        next.cost += clearance.too_close(k) ? 100 : 0;
      if (next.cost < best.cost) best = next;
    }
    return best;
  }

  VectorXd anyhow() {
    VectorXd q = rest_;
    nudge(q, 2, 1);
    return q;
  }

  /// Changes each coordinate, with some chance, by up to `step` and within its limits.
  void nudge(VectorXd& q, double step, double chance) {
    const auto draw = [&] { return std::ldexp(static_cast<double>(random_()), -32); };
    for (int k = 0; k < robot_.dof(); ++k) {
      const lw::Limits limits = robot_.limits(k);
      const double most = step * std::min(1.0, (limits.upper - limits.lower) / 2);
      if (draw() < chance) q[k] += most * (2 * draw() - 1);
      q[k] = std::clamp(q[k], limits.lower, limits.upper);
    }
  }

  /// The moving links from a frame's own to the base.
  std::vector<lw::Frame> links_above(lw::Frame frame) const {
    std::vector<lw::Frame> links;
    for (; robot_.frame_joint(frame) >= 0; frame = robot_.joint_parent(robot_.frame_joint(frame)))
      links.push_back(robot_.frame_link(frame));
    return links;
  }

  const lw::Model<>& robot_;
  std::optional<lw::Monitor<>> monitor_;
  lw::MovingShape hand_, wrist_;
  Vector3d hand_centre_, wrist_centre_;
  std::vector<lw::Frame> arm_;
  std::vector<lw::IgnoredPair> stuck_;
  VectorXd rest_;
  AlignedBox3d workspace_;
  std::mt19937 random_;
};

}  // namespace cell
