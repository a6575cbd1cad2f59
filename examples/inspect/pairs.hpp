// What a monitor of the robot by itself ignores, and where it stops.
#pragma once

#include <linkwork/collision/inseparable.hpp>
#include <linkwork/geometry/distance.hpp>
#include <linkwork/io/view.hpp>
#include <numbers>
#include <random>

#include "progress.hpp"
#include "timing.hpp"

namespace inspect {

/// Within the limits, and within half a turn or 3 m of zero where those allow it.
inline Eigen::VectorXd random_posture(const auto& robot, std::mt19937& random) {
  Eigen::VectorXd q(robot.dof());
  for (int k = 0; k < robot.dof(); ++k) {
    const lw::Limits limits = robot.limits(k);
    const double middle = std::clamp(0.0, limits.lower, limits.upper);
    q[k] = std::lerp(std::max(limits.lower, middle - std::numbers::pi),
                     std::min(limits.upper, middle + std::numbers::pi),
                     std::ldexp(static_cast<double>(random()), -32));
  }
  return q;
}

class Pairs {
 public:
  /// Uncovered links are waived. Without an SRDF's pairs, the inseparable ones are ignored.
  Pairs(const Robot& robot, const lw::RobotShapes& shapes,
        const std::optional<std::vector<lw::IgnoredPair>>& disabled, double threshold)
      : robot_(robot), threshold_(threshold), has_srdf_(disabled) {
    const Progress progress;
    progress.show("Looking for the pairs that no posture parts");
    inseparable_ = lw::inseparable_pairs(robot_, shapes, threshold);
    scene_ = {.ignored = disabled.value_or(inseparable_),
              .self_collision = lw::SelfCollision{.threshold = threshold},
              .from_file = shapes};
    for (const lw::UncoveredLink& link : shapes.uncovered) scene_.waived.push_back(link.name);

    const lw::Monitor monitor(robot_, on_floor(0));
    for (int a = 0; a < monitor.moving_count(); ++a) {
      for (int b = a + 1; b < monitor.moving_count(); ++b) {
        if (monitor.watches({a, b})) watched_.push_back({a, b});
      }
    }
  }

  void print(const Eigen::VectorXd& q, bool all) const {
    const char* reason = has_srdf_ ? "  (disabled by the SRDF)" : "  (no clear posture parts them)";
    Lines lines;
    for (const lw::IgnoredPair& pair : scene_.ignored)
      lines.push_back(pair.first + "  " + pair.second + reason);
    print_section("Pairs of shapes that are watched: " + std::to_string(watched_.size()) +
                      ". Pairs that are ignored",
                  lines, all);
    if (watched_.empty()) return;

    const Monitor monitor(robot_, scene_);
    print_touching(monitor, q, all);
    print_survey(survey(monitor), all);
    print_section(
        "Time per call of the monitor on this machine, near this posture [ns]",
        {timed("check", postures_near(q), [&](const auto& near) { return monitor.check(near); })});
  }

  /// A picture needs a pair to watch, so a robot that has none gets a floor 5 cm below it.
  void write_picture(const std::string& path, const Eigen::VectorXd& q) const {
    double lowest = std::numeric_limits<double>::infinity();
    for (const lw::MovingShape& moving : scene_.from_file.shapes) {
      const lw::Shape placed = lw::pose(robot_, q, moving.frame) * moving.shape;
      lowest = std::min(lowest, lw::distance(placed, lw::HalfSpace<>()));
    }
    lw::write_gltf(path, robot_, watched_.empty() ? on_floor(lowest - 0.05) : scene_, {q});
    print_section("The picture is in " + path, {"Open it in a glTF viewer."});
  }

 private:
  static constexpr int max_joints = 256;
  using Monitor = lw::Monitor<max_joints>;

  lw::Scene on_floor(double height) const {
    lw::Scene scene = scene_;
    scene.groups = {{"room", 0, {{"floor", lw::HalfSpace({0, 0, 1}, height)}}}};
    return scene;
  }

  const lw::MovingShape& shape(int number) const {
    return scene_.from_file.shapes[static_cast<std::size_t>(number)];
  }

  /// It marks an inseparable pair, which is watched only if an SRDF file leaves it out.
  std::string names_of(lw::WatchedPair pair) const {
    const std::string &first = shape(pair.moving).name, &second = shape(pair.other).name;
    const bool is_stuck = std::ranges::any_of(inseparable_, [&](const lw::IgnoredPair& names) {
      return names.first == first && names.second == second;
    });
    return first + "  " + second + (is_stuck ? "  <-- no clear posture parts them" : "");
  }

  /// Whether only links without shapes lie between the two.
  bool are_neighbours(lw::WatchedPair pair) const {
    const auto has_shape = [&](int joint) {
      return std::ranges::any_of(scene_.from_file.shapes, [&](const lw::MovingShape& moving) {
        return robot_.frame_joint(moving.frame) == joint;
      });
    };
    const auto above = [&](int joint) {
      do {
        joint = joint < 0 ? -2 : robot_.frame_joint(robot_.joint_parent(joint));
      } while (joint >= 0 && !has_shape(joint));
      return joint;
    };
    const int a = robot_.frame_joint(shape(pair.moving).frame);
    const int b = robot_.frame_joint(shape(pair.other).frame);
    return above(a) == b || above(b) == a;
  }

  bool touches(const Monitor& monitor, const lw::Clearance& clearance, const Eigen::VectorXd& q,
               lw::WatchedPair pair) const {
    return clearance.too_close(pair.moving) && clearance.too_close(pair.other) &&
           monitor.separation(q, pair).distance <= threshold_;
  }

  void print_touching(const Monitor& monitor, const Eigen::VectorXd& q, bool all) const {
    const lw::Clearance clearance = monitor.check(q);
    Lines lines;
    for (const lw::WatchedPair pair : watched_) {
      if (touches(monitor, clearance, q, pair))
        lines.push_back(table_line({shown(monitor.separation(q, pair).distance)}, names_of(pair)));
    }
    print_section("Watched pairs within " + shown(threshold_) + " m in this posture", lines, all);
    const lw::Proximity& nearest = clearance.groups()[0];
    if (!clearance.stop()) {
      print_section("The nearest watched pair [m]",
                    {table_line({shown(nearest.distance)}, names_of(nearest.pair))});
    }
  }

  struct Survey {
    static constexpr int postures = 500;
    int clear = 0;
    std::map<lw::WatchedPair, int> stops;
  };

  /// Counts the stops of neighbours, and of the pairs that stop one of the first ten postures.
  Survey survey(const Monitor& monitor) const {
    Survey result;
    for (const lw::WatchedPair pair : watched_) {
      if (are_neighbours(pair)) result.stops[pair] = 0;
    }
    const Progress progress;
    std::mt19937 random;
    for (int trial = 0; trial < Survey::postures; ++trial) {
      if (trial % 100 == 0) progress.show("Trying postures", trial, Survey::postures);
      const Eigen::VectorXd q = random_posture(robot_, random);
      const lw::Clearance clearance = monitor.check(q);
      result.clear += clearance.stop() ? 0 : 1;
      for (const lw::WatchedPair pair : watched_) {
        if ((trial < 10 || result.stops.contains(pair)) && touches(monitor, clearance, q, pair))
          ++result.stops[pair];
      }
    }
    return result;
  }

  void print_survey(const Survey& found, bool all) const {
    const auto share = [](int count) { return shown(100.0 * count / Survey::postures) + "%"; };
    Lines neighbours, others;
    for (const auto& [pair, count] : found.stops) {
      const std::string line = table_line({share(count)}, names_of(pair));
      if (are_neighbours(pair)) {
        if (count > 0) neighbours.push_back(line);
      } else if (2 * count > Survey::postures) {
        others.push_back(line);
      }
    }
    print_section("Random postures that are clear",
                  {share(found.clear) + " of " + std::to_string(Survey::postures)});
    print_section("Neighbours that stop some of them, which you may want to ignore", neighbours,
                  all);
    print_section("Other pairs that stop most of them", others, all);
  }

  lw::Model<double, lw::Dynamic, max_joints> robot_;
  double threshold_;
  bool has_srdf_;
  std::vector<lw::IgnoredPair> inseparable_;
  lw::Scene scene_;
  std::vector<lw::WatchedPair> watched_;
};

}  // namespace inspect
