// A robot, a scene and their monitor, beside a plain loop over all pairs. The monitor's calls are
// compiled once, and throw std::logic_error if they allocate.
#pragma once

#include <linkwork/collision/monitor.hpp>

#include "support/shapes.hpp"

namespace support {

struct Measured {
  lw::WatchedPair pair;
  int group = 0;
  double distance = 0;  ///< Less the margins.
  double slack = 0;     ///< Less the threshold too.
  double doubt = 0;     ///< Both are too small by at most this, where the distance is iterated.
};

class Cell {
 public:
  Cell(const Robot& robot, const lw::Scene& scene);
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

  // These change the monitor and the plain loop alike.
  bool set_pose(int obstacle, const Isometry3d& X);
  bool set_margin(int shape, double margin);
  double margin(int shape) const { return items_[shape].margin; }

  /// Every watched pair in order, by the plain loop. The next call overwrites the list.
  const List<Measured>& measure(const VectorXd& q) const;
  Measured measure(const VectorXd& q, lw::WatchedPair pair) const;

  /// A shape where the last measure() found it.
  const lw::Shape& placed(int shape) const { return items_[shape].placed; }

 private:
  struct Item {
    std::string name;
    lw::Shape described;
    double margin;
    lw::Frame frame;
    int group;
    mutable lw::Shape placed = described;
  };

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
};

/// With thin obstacles, long tools, margins, ignored pairs and sometimes self-collision.
Cell random_cell(Random& random, const CellRecipe& recipe);

/// Slides along x, y and z, then pitches about y. The last link is `gantry_tip`.
Robot gantry();
inline constexpr lw::Frame gantry_tip{4};

/// The shape "tool" on the gantry's tip, and "wall" in the group "room".
lw::Scene tool_and_wall(const lw::Shape& tool, const lw::Shape& wall, double threshold);

}  // namespace support
