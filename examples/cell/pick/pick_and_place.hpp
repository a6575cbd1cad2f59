// Two arms take a part from a bin to its place while a visitor walks through, and then one is
// steered along a wall. Every step of 1 ms is certified.
#pragma once

#include <iostream>
#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/io/view.hpp>
#include <linkwork/kinematics/pose.hpp>
#include <linkwork/model/payload.hpp>

#include "twin_cell.hpp"
#include "visitor.hpp"

namespace cell {

class PickAndPlace {
 public:
  explicit PickAndPlace(const TwinCell& cell)
      : cell_(cell),
        monitor_(cell.robot, cell.scene),
        judge_(monitor_),
        film_(cell.robot, cell.scene, cycles_per_picture * period) {
    for (const Arm& arm : {left, right}) q_.segment(arm.first, 5) = arm.posture_over(rest_of(arm));
    monitor_.set_speed(visitor_, Visitor::speed);
    monitor_.set_speed(camera_, Visitor::speed);
    sense();
  }

  void run(const std::filesystem::path& path) {
    carry(left, in_bin, monitor_.shape("bin"), between_arms);
    carry(right, between_arms, table_, its_place);
    const double miss = (X_WP_ * in_bin - its_place).norm();
    if (miss > 1e-4) throw std::runtime_error("the part missed its place");
    std::cout << "The part is in its place. The arms waited " << waited_ * period
              << " s for the visitor.\n";
    slide_along_wall(right);
    if (least_spare_ <= 0) throw std::runtime_error("a distance fell below its threshold");
    std::cout << "All " << cycle_ << " steps were proven clear, and no distance came within "
              << std::floor(1e4 * least_spare_) / 10 << " mm of its threshold.\n";
    film_.write(path);
    std::cout << "Open " << path << " in a glTF viewer.\n";
  }

 private:
  using Posture = Eigen::Vector<double, 10>;
  static constexpr double period = 0.001, latency = 0.033;  // [s]
  static constexpr int cycles_per_picture = 33;
  static inline const Vector3d lift{0, 0, 0.12};

  static Vector3d rest_of(const Arm& arm) { return arm.base + Vector3d(0.3, 0, 0.14); }

  /// The pairs that have to touch are ignored only for as long as they do.
  void carry(const Arm& arm, const Vector3d& from, int support, const Vector3d& to) {
    const lw::Frame hand = cell_.robot.frame(arm.prefix + "hand");
    const int fingers = monitor_.shape(arm.prefix + "hand/0");
    move(arm, from + lift);
    monitor_.set_ignored(fingers, part_, true);
    move(arm, from);

    monitor_.set_ignored(part_, support, true);
    monitor_.attach(part_, hand, q_);
    const Eigen::Isometry3d X_HP = lw::pose(cell_.robot, q_, hand).inverse() * X_WP_;
    move(arm, from + lift);
    monitor_.set_ignored(part_, support, false);
    report_payload(arm, hand, X_HP * (in_bin + Vector3d(0, 0, part_height / 2)));
    move(arm, to + lift);

    monitor_.set_ignored(part_, table_, true);
    move(arm, to);
    monitor_.detach(part_, q_);
    X_WP_ = lw::pose(cell_.robot, q_, hand) * X_HP;
    move(arm, to + lift);
    monitor_.set_ignored(part_, table_, false);
    monitor_.set_ignored(fingers, part_, false);
    move(arm, rest_of(arm));
  }

  /// The monitor knows only the part's shape. For the dynamics, its mass is a payload on the hand.
  void report_payload(const Arm& arm, lw::Frame hand, const Vector3d& com_H) const {
    const lw::Payload payload{hand, {.mass = part_mass, .com = {com_H.x(), com_H.y(), com_H.z()}}};
    const int shoulder = arm.first + 1;
    std::cout << "With the part, '" << cell_.robot.coordinate_name(shoulder) << "' holds "
              << lw::gravity_torque(lw::with_payload(cell_.robot, payload), q_)[shoulder]
              << " N m in place of " << lw::gravity_torque(cell_.robot, q_)[shoulder] << ".\n";
  }

  /// Waits until the whole move is safe whatever the visitor does, and then makes it.
  void move(const Arm& arm, const Vector3d& target) {
    Posture goal = q_;
    goal.segment(arm.first, 5) = arm.posture_over(target);
    const Posture start = q_;
    const int cycles = 400 + static_cast<int>(600 * (goal - start).cwiseAbs().maxCoeff());
    for (; !monitor_.certify(start, goal, {.duration = cycles * period}).clear(); ++waited_) {
      if (waited_ > 20'000) throw std::runtime_error("a move stays blocked");
      step(start);
    }
    for (int i = 1; i <= cycles; ++i) {
      const double t = static_cast<double>(i) / cycles;
      step(start + t * t * (3 - 2 * t) * (goal - start));
    }
  }

  /// The operator pushes the hand at the wall, aslant. Steering keeps what runs along it.
  void slide_along_wall(const Arm& arm) {
    const lw::Frame hand = cell_.robot.frame(arm.prefix + "hand");
    move(arm, arm.base + Vector3d(0.25, -0.3, 0.05));
    const double start = lw::pose(cell_.robot, q_, hand).translation().x();
    Posture v = Posture::Zero(), change = v;
    int reversals = 0;  // changes of over 0.005 rad/s that undo the last cycle's
    for (int i = 0; i < 2500; ++i) {
      const Vector3d pushed = std::min(i / 300.0, 1.0) * Vector3d(-0.15, -0.15, 0);
      Posture wanted = Posture::Zero();
      const Vector3d here = lw::pose(cell_.robot, q_, hand) * Vector3d(0, 0, grip_depth);
      wanted.segment(arm.first, 5) =
          (arm.posture_over(here + period * pushed) - arm.posture_over(here)) / period;

      const Posture steered = monitor_.steer(q_, wanted, {.period = period});
      step(q_ + period * steered);
      const bool are_large = std::min((steered - v).norm(), change.norm()) > 0.005;
      reversals += are_large && (steered - v).dot(change) < 0 ? 1 : 0;
      change = steered - v;
      v = steered;
    }
    const lw::Clearance end = monitor_.check(q_);
    std::cout << "Steered at the wall, the hand slid "
              << 1000 * (start - lw::pose(cell_.robot, q_, hand).translation().x())
              << " mm along it, " << 1000 * end.groups()[0].distance
              << " mm away, and chattered in " << reversals << " cycles.\n";
  }

  /// One cycle.
  void step(const Posture& next) {
    const lw::Certificate proof =
        monitor_.certify(q_, next, {.max_evaluations = 200, .duration = period});
    if (!proof.clear()) {
      throw std::runtime_error("stopped by '" +
                               std::string(monitor_.shape_name(proof.pair.moving)) + "' and '" +
                               std::string(monitor_.shape_name(proof.pair.other)) + "'");
    }
    q_ = next;  // A controller sends this to its drives.
    ++cycle_;
    sense();
    if (cycle_ % 11 == 0) judge();
    if (cycle_ % cycles_per_picture == 0) film_.add(monitor_, q_);
  }

  /// A picture is old when it comes, and grows older until the next.
  void sense() {
    const int since_picture = cycle_ % cycles_per_picture;
    if (since_picture == 0) {
      monitor_.set_pose(visitor_, Visitor::pose_at(cycle_ * period - latency));
      monitor_.set_points(camera_, depth_picture(cycle_ * period - latency));
    }
    monitor_.set_age(visitor_, latency + since_picture * period);
    monitor_.set_age(camera_, latency + since_picture * period);
  }

  /// Samples the distances with the visitor where it really is. A controller has no such call.
  void judge() {
    judge_ = monitor_;
    judge_.set_pose(visitor_, Visitor::pose_at(cycle_ * period));
    judge_.set_points(camera_, depth_picture(cycle_ * period));
    const lw::Clearance now = judge_.check(q_);
    for (std::size_t group = 0; group < now.groups().size(); ++group) {
      const double threshold = group < cell_.scene.groups.size()
                                   ? cell_.scene.groups[group].threshold
                                   : cell_.scene.self_collision->threshold;
      least_spare_ =
          std::min(now.valid() ? now.groups()[group].distance - threshold : 0, least_spare_);
    }
  }

  const TwinCell& cell_;
  lw::Monitor<> monitor_, judge_;
  lw::Animation<> film_;
  int part_ = monitor_.shape("part"), table_ = monitor_.shape("table");
  int visitor_ = monitor_.shape("visitor"), camera_ = monitor_.shape("camera");
  Posture q_ = Posture::Zero();
  Eigen::Isometry3d X_WP_ = Eigen::Isometry3d::Identity();  ///< Moves the part from the bin.
  int cycle_ = 0, waited_ = 0;
  double least_spare_ = 1;
};

}  // namespace cell
