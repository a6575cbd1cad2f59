#include "support/cell.hpp"

#include <linkwork/kinematics/pose.hpp>
#include <stdexcept>

#include "support/allocations.hpp"
#include "support/soup.hpp"

namespace support {
namespace {

auto in_cycle(const auto& call) {
  const long before = allocation_count();
  auto result = call();
  if (allocation_count() != before) throw std::logic_error("a per-cycle call allocated");
  return result;
}

/// The part whose joint moves this one last, or 0 for the base.
int link_of(const Robot& robot, int part) {
  while (part > 0 && !robot.parts[part].joint) part = robot.parts[part].parent;
  return part;
}

bool watches_own(const Robot& robot, const lw::Scene& scene, lw::Frame first, lw::Frame second) {
  const int a = link_of(robot, first.index()), b = link_of(robot, second.index());
  if (!scene.self_collision || a == b) return false;
  const bool adjacent = link_of(robot, robot.parts[std::max(a, b)].parent) == std::min(a, b);
  return !(adjacent && scene.self_collision->ignore_adjacent);
}

/// The meshes are made once, and are more than their hulls at any distance.
lw::Shape iterated_shape(Random& random, double size) {
  static const List<lw::Mesh> meshes = [] {
    const lw::MeshOptions options{.tolerance = 0.02, .range = infinity};
    Random own(0);
    return List<lw::Mesh>{torus(0.3, 0.04, 7, 3).mesh(options),
                          cuboid({0.5, 0.4, 0.3}, false).mesh(options),
                          random_soup(own, crossed_boxes, 0.4).drawn.mesh(options)};
  }();
  if (random.chance(0.5)) return random_any_shape(random, cylinder + random.below(2), size);
  const lw::Mesh& mesh = meshes[random.below(3)];
  return moved(random.placement(), mesh);
}

}  // namespace

Cell::Cell(const Robot& robot, const lw::Scene& scene)
    : model_(model_of(robot)), monitor_(model_, scene) {
  const auto self = static_cast<int>(scene.groups.size());
  for (const auto& [name, frame, shape, margin] : scene.moving)
    items_.push_back({name, shape, margin, frame, self});
  for (const lw::ObstacleGroup& group : scene.groups) {
    for (const auto& [name, shape, margin] : group.obstacles)
      items_.push_back({name, shape, margin, {}, static_cast<int>(thresholds_.size())});
    thresholds_.push_back(group.threshold);
  }
  if (scene.self_collision) thresholds_.push_back(scene.self_collision->threshold);

  for (int i = 0; i < std::ssize(scene.moving); ++i) {
    for (int j = i + 1; j < std::ssize(items_); ++j) {
      const Item &a = items_[i], &b = items_[j];
      bool watched = b.group != self || watches_own(robot, scene, a.frame, b.frame);
      for (const auto& [first, second] : scene.ignored) {
        if (std::minmax(first, second) == std::minmax(a.name, b.name)) watched = false;
      }
      const bool is_iterated = std::max(a.described.index(), b.described.index()) >= cylinder;
      if (watched) pairs_.push_back({{i, j}, b.group, 0, 0, is_iterated ? 2e-11 : 0});
    }
  }
}

Cell::~Cell() = default;

lw::Clearance Cell::check(const VectorXd& q) const {
  return in_cycle([&] { return monitor_.check(q); });
}

lw::Certificate Cell::certify(const VectorXd& q0, const VectorXd& q1,
                              const lw::ProofOptions& options) const {
  return in_cycle([&] { return monitor_.certify(q0, q1, options); });
}

lw::Certificate Cell::retreat(const VectorXd& q0, const VectorXd& q1,
                              const lw::ProofOptions& options) const {
  return in_cycle([&] { return monitor_.certify_retreat(q0, q1, options); });
}

lw::BrakingCertificate Cell::brake(const VectorXd& q, const VectorXd& v, double reaction_time,
                                   const VectorXd& deceleration) const {
  return in_cycle([&] { return monitor_.certify_braking(q, v, reaction_time, deceleration); });
}

std::optional<VectorXd> Cell::gradient(const VectorXd& q, lw::WatchedPair pair) const {
  const auto result = in_cycle([&] { return monitor_.gradient(q, pair); });
  if (!result) return std::nullopt;
  return VectorXd(*result);
}

bool Cell::set_pose(int obstacle, const Isometry3d& X) {
  if (!in_cycle([&] { return monitor_.set_pose(obstacle, X); })) return false;
  items_[obstacle].placed = moved(X, items_[obstacle].described);
  return true;
}

bool Cell::set_margin(int shape, double margin) {
  if (!in_cycle([&] { return monitor_.set_margin(shape, margin); })) return false;
  items_[shape].margin = margin;
  return true;
}

const List<Measured>& Cell::measure(const VectorXd& q) const {
  const auto poses = lw::poses(model_, q);
  for (int i = 0; i < monitor_.moving_count(); ++i)
    items_[i].placed = moved(poses[items_[i].frame], items_[i].described);
  for (Measured& entry : pairs_) {
    const Item &a = items_[entry.pair.moving], &b = items_[entry.pair.other];
    entry.distance = support::separation(a.placed, b.placed).distance - a.margin - b.margin;
    entry.slack = entry.distance - thresholds_[entry.group];
  }
  return pairs_;
}

Measured Cell::measure(const VectorXd& q, lw::WatchedPair pair) const {
  for (const Measured& entry : measure(q)) {
    if (entry.pair == pair) return entry;
  }
  throw std::logic_error("that pair is not watched");
}

Cell random_cell(Random& random, const CellRecipe& recipe) {
  const Robot robot = random.robot({.joints = recipe.joints, .branch = 0.2});
  const auto parts = static_cast<int>(robot.parts.size());
  const auto margin = [&] { return random.chance(0.5) ? 0 : random.between(0, 0.02); };
  const auto threshold = [&] { return random.chance(0.2) ? 0 : random.between(0, 0.03); };
  const auto shape_of = [&](int kind, double size) {
    const bool is_iterated = recipe.iterated > 0 && random.chance(recipe.iterated);
    return is_iterated ? iterated_shape(random, size) : random_shape(random, kind, size).shape();
  };

  lw::Scene scene;
  for (int i = 0; i < recipe.moving; ++i) {
    const int kind = random.chance(recipe.polytopes) ? triangle + random.below(3) : random.below(2);
    const lw::Frame frame(i == 0 ? parts - 1 : random.below(parts));
    const double size = random.chance(0.2) ? 2 : 0.3;
    scene.moving.push_back({"moving" + std::to_string(i), frame, shape_of(kind, size), margin()});
  }
  for (int i = 0; i < recipe.obstacles; ++i) {
    if (i == 0 || random.chance(std::min(0.3, 2.4 / recipe.obstacles)))
      scene.groups.push_back({"group" + std::to_string(i), threshold()});
    const std::string name = "obstacle" + std::to_string(i);
    const Isometry3d X = random.placement();
    const lw::Shape shape = moved(X, shape_of(random.below(kind_count), 0.8));
    scene.groups.back().obstacles.push_back({name, shape, margin()});
    if (i > 0 && random.chance(0.3))
      scene.ignored.push_back({name, "moving" + std::to_string(random.below(recipe.moving))});
  }
  if (random.chance(0.5)) scene.self_collision = {threshold(), random.chance(0.5)};
  if (recipe.moving > 2) scene.ignored.push_back({"moving1", "moving2"});
  return {robot, scene};
}

Robot gantry() {
  Robot robot;
  robot.parts.push_back({.name = "base"});
  for (int i = 0; i < 4; ++i) {
    robot.parts.push_back({.name = "link" + std::to_string(i),
                           .parent = i,
                           .joint = i < 3 ? lw::JointType::prismatic : lw::JointType::revolute,
                           .axis = Vector3d::Unit(i < 3 ? i : 1)});
    robot.variables.push_back({"joint" + std::to_string(i), i + 1});
  }
  return robot;
}

lw::Scene tool_and_wall(const lw::Shape& tool, const lw::Shape& wall, double threshold) {
  lw::Scene scene;
  scene.moving.push_back({"tool", gantry_tip, tool});
  scene.groups.push_back({"room", threshold});
  scene.groups.back().obstacles.push_back({"wall", wall});
  return scene;
}

}  // namespace support
