// A robot, a scene and their monitor, beside a plain loop over all pairs. The monitor's calls are
// compiled once, and throw std::logic_error if they allocate.
#pragma once

#include <linkwork/collision/monitor.hpp>
#include <set>

#include "support/shapes.hpp"

namespace support {

struct Measured {
  lw::WatchedPair pair;
  int group = 0;
  double distance = 0;  ///< Less the margins.
  double slack = 0;     ///< Less the threshold too, and all that the obstacle can drift.
  double doubt = 0;     ///< Both are too small by at most this, where the distance is iterated.
};

class Cell {
 public:
  Cell(const Robot& robot, const lw::Scene& scene);
  Cell(const Cell&);
  Cell& operator=(const Cell&) = delete;
  ~Cell();

  int dof() const { return model_.dof(); }
  const lw::Monitor<>& monitor() const { return monitor_; }

  lw::Clearance check(const VectorXd& q) const;
  lw::Certificate certify(const VectorXd& q0, const VectorXd& q1,
                          const lw::ProofOptions& options = {}) const;
  lw::Certificate retreat(const VectorXd& q0, const VectorXd& q1,
                          const lw::ProofOptions& options = {}) const;
  lw::BrakingCertificate brake(const VectorXd& q, const VectorXd& v, double reaction_time,
                               const VectorXd& deceleration) const;
  std::optional<VectorXd> gradient(const VectorXd& q, lw::WatchedPair pair) const;
  int near_pairs(const VectorXd& q, double range, std::span<lw::NearPair<>> pairs) const;
  VectorXd steer(const VectorXd& q, const VectorXd& wanted,
                 const lw::SteeringOptions& options = {}) const;

  // These change the monitor and the plain loop alike.
  bool set_pose(int obstacle, const Isometry3d& X);
  bool set_margin(int shape, double margin);
  bool set_speed(int obstacle, double speed);
  bool set_age(int obstacle, double age);
  bool set_enabled(int shape, bool enabled);
  bool set_ignored(int first, int second, bool ignored);
  bool attach(int part, lw::Frame frame, const VectorXd& q);
  bool detach(int part, const VectorXd& q);
  bool set_points(int cloud, const Eigen::Matrix3Xd& points);
  bool set_points_off_robot(int cloud, const Eigen::Matrix3Xd& points, const VectorXd& q,
                            double margin);
  double margin(int shape) const { return items_[shape].margin; }

  /// Makes one seeded change of any kind, at the posture q.
  void change_somehow(Random& random, const VectorXd& q);

  /// A cell that has had no change but its clouds' points and its speeds, in the state of this one.
  /// Attached parts are moving shapes there. It needs a watched pair.
  Cell rebuilt() const;

  /// The time for which the plain loop lets obstacles drift, besides their age. If it is 0, none
  /// drifts.
  double duration = 0;

  /// Every watched pair in order, by the plain loop. The next call overwrites the list.
  const List<Measured>& measure(const VectorXd& q) const;
  Measured measure(const VectorXd& q, lw::WatchedPair pair) const;

  /// A shape where the last measure() found it.
  const lw::Shape& placed(int shape) const { return items_[shape].placed; }

  /// From any shape to one of the scene's, with its margin, where the last measure() found it.
  double distance(const lw::Shape& shape, int other) const;

 private:
  struct Item {
    std::string name;
    lw::Shape described;
    double margin;
    lw::Frame frame;
    int group;
    bool graspable = false;
    lw::Shape held = described;  ///< In its frame, if it has one.
    mutable lw::Shape placed = described;
    bool enabled = true;
    double speed = 0, age = 0;
    Eigen::Matrix3Xd points = {};

    bool moves() const { return frame.index() >= 0; }
    bool is_cloud() const { return std::holds_alternative<lw::PointCloud>(described); }
  };

  bool is_watched(int first, int second) const;
  void list_pairs();
  void place(const VectorXd& q) const;

  Robot robot_;
  lw::Scene scene_;
  std::set<lw::WatchedPair> ignored_;
  lw::Model<> model_;
  lw::Monitor<> monitor_;
  List<Item> items_;
  List<double> thresholds_;
  mutable List<Measured> pairs_;
};

struct CellRecipe {
  int joints = 5;
  int moving = 5;
  int obstacles = 6;
  double polytopes = 0.4;  ///< The chance that a moving shape is no sphere or capsule.
  double iterated = 0;     ///< The chance that any shape is a cylinder, a convex shape or a mesh.
  bool changes = false;    ///< Whether most obstacles are graspable, and one more is a cloud.
};

/// With thin obstacles, long tools, margins, ignored pairs and sometimes self-collision.
Cell random_cell(Random& random, const CellRecipe& recipe);

/// In a slab or a sheet, with repeated points and columns that are not finite.
Eigen::Matrix3Xd random_points(Random& random, int count);

/// Slides along x, y and z, then pitches about y. The last link is `gantry_tip`.
Robot gantry();
inline constexpr lw::Frame gantry_tip{4};

/// The shape "tool" on the gantry's tip, and "wall" in the group "room".
lw::Scene tool_and_wall(const lw::Shape& tool, const lw::Shape& wall, double threshold);

}  // namespace support
