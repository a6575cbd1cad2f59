#include "support/random.hpp"

#include <array>
#include <numbers>

namespace support {

using Eigen::Isometry3d;
using Eigen::Vector3d;

double Random::between(double low, double high) {
  return low + (high - low) * 0x1p-53 * static_cast<double>(engine_() >> 11);
}

int Random::below(int count) { return static_cast<int>(between(0, count)); }

bool Random::chance(double probability) { return between(0, 1) < probability; }

VectorXd Random::vector(int count, double size) {
  VectorXd result(count);
  for (double& x : result) x = chance(0.1) ? 0 : between(-size, size);
  return result;
}

Vector3d Random::point(double size) {
  Vector3d result;
  for (double& x : result) x = chance(0.3) ? 0 : between(-size, size);
  return result;
}

Vector3d Random::axis() {
  Vector3d result{between(-2, 2), between(-2, 2), between(-2, 2)};
  if (chance(0.5)) {
    result = Vector3d::Unit(below(3));
    result *= chance(0.5) ? 1 : -1;
  }
  return result;
}

Isometry3d Random::placement() {
  const bool right_angles = chance(0.5);
  Isometry3d X = Isometry3d::Identity();
  for (int i = 0; i < 3; ++i) {
    const double angle = right_angles ? below(4) * std::numbers::pi / 2 : between(-4, 4);
    X.rotate(Eigen::AngleAxisd(angle, Vector3d::Unit(i)));
  }
  if (right_angles) {
    for (int i = 0; i < 16; ++i) X.data()[i] = std::round(X.data()[i]);
  }
  X.translation() = point(0.4);
  return X;
}

lw::Body Random::body() {
  // The inertia of four point masses.
  lw::Body result{.mass = between(0.1, 5), .com = point(0.2)};
  lw::Inertia& I = result.inertia;
  for (int i = 0; i < 4; ++i) {
    const auto [x, y, z] = std::array{between(-0.2, 0.2), between(-0.2, 0.2), between(-0.2, 0.2)};
    const double m = result.mass / 4;
    I = {I.xx + m * (y * y + z * z), I.yy + m * (x * x + z * z), I.zz + m * (x * x + y * y),
         I.xy - m * x * y,           I.xz - m * x * z,           I.yz - m * y * z};
  }
  return result;
}

void Random::align(Robot::Part& part, const Vector3d& parent_axis) {
  const List<double> tilts{0.0, 0.0, 1e-170, 1e-17, 1e-15, 1e-12, 1e-8, 1e-4};
  const double tilt = tilts[below(static_cast<int>(tilts.size()))];
  part.placement.linear() = Eigen::AngleAxisd(tilt, axis().normalized()).toRotationMatrix();
  part.axis = chance(0.5) ? parent_axis : Vector3d(-parent_axis);
  if (chance(0.2)) part.placement.translation() = 0.1 * parent_axis;  // on the same line
}

void Random::add_couplings(Robot& robot, double probability) {
  // Each follower takes the variables of lower rank as leaders, so there is no cycle, but a leader
  // may come later in the robot.
  List<Robot::Variable>& variables = robot.variables;
  List<std::size_t> ranked;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    ranked.insert(ranked.begin() + below(static_cast<int>(i) + 1), i);
  }
  for (int rank = 1; rank < std::ssize(ranked); ++rank) {
    Robot::Variable& variable = variables[ranked[rank]];
    if (variable.part < 0 || !chance(probability)) continue;
    const int first = below(rank);
    variable.leaders.push_back({ranked[first], chance(0.3) ? 1 : between(-1.5, 1.5)});
    if (first > 0 && chance(0.4))
      variable.leaders.push_back({ranked[below(first)], between(-1, 1)});
    if (chance(0.5)) variable.offset = between(-1, 1);
  }

  // A joint that stands for a free coordinate, as behind a gear.
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (variables[i].part < 0 || !variables[i].leaders.empty() || !chance(probability / 2))
      continue;
    const auto place = static_cast<std::size_t>(below(static_cast<int>(variables.size()) + 1));
    for (Robot::Variable& variable : variables) {
      for (Robot::Term& term : variable.leaders) term.leader += term.leader >= place ? 1 : 0;
    }
    variables[i].leaders.push_back({place, between(0.5, 1.5)});
    variables.insert(variables.begin() + static_cast<std::ptrdiff_t>(place),
                     {"motor_of_" + variables[i].name});
  }
}

Robot Random::robot(const Recipe& recipe) {
  Robot result;
  if (chance(0.7)) result.gravity = point(10);
  result.parts.push_back({.name = "base", .placement = placement(), .masses = {{body()}}});

  const auto next_part = [&](const std::string& kind) {
    const auto count = static_cast<int>(result.parts.size());
    return Robot::Part{.name = kind + std::to_string(count),
                       .parent = chance(recipe.branch) ? below(count) : count - 1,
                       .placement = placement()};
  };
  for (int i = 0; i < recipe.joints; ++i) {
    Robot::Part link = next_part("link");
    link.joint = chance(recipe.prismatic) ? lw::JointType::prismatic : lw::JointType::revolute;
    link.axis = axis();
    if (chance(recipe.aligned)) align(link, result.parts[link.parent].axis);
    const bool massless = chance(recipe.massless);
    if (!massless) link.masses.push_back({body(), placement()});
    if (!massless && chance(0.2)) link.masses.push_back({body()});
    result.variables.push_back(
        {"joint" + std::to_string(i), static_cast<int>(result.parts.size())});
    result.parts.push_back(link);

    if (chance(0.3)) {
      result.parts.push_back(next_part("fixed"));
      if (!massless && chance(0.5)) result.parts.back().masses.push_back({body(), placement()});
    }
  }

  if (chance(0.7)) add_couplings(result, recipe.coupled);
  if (chance(0.5)) {
    for (Robot::Variable& variable : result.variables) {
      if (variable.leaders.empty() && chance(0.7)) variable.rotor_inertia = between(0, 1);
    }
  }
  return result;
}

State Random::state(const Subject& subject) {
  const int n = subject.dof();
  const int frames = subject.frame_count();
  State x{vector(n, 3), vector(n, 2), vector(n, 5), {}};
  for (const int index : {0, frames - 1, below(frames), below(frames), below(frames)}) {
    x.loads.push_back({lw::Frame(index), vector(6, 20)});
  }
  return x;
}

}  // namespace support
