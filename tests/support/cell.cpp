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

/// A cylinder's distance is iterated in the library, but to a point it has a closed form.
double to_point(const lw::Shape& shape, const Vector3d& p) {
  const auto* can = std::get_if<lw::Cylinder<>>(&shape);
  if (can == nullptr || can->a == can->b)
    return support::separation(shape, lw::Sphere{p, 0}).distance;
  const Vector3d axis = (can->b - can->a).normalized(), w = p - (can->a + can->b) / 2;
  return std::hypot(std::max(std::abs(w.dot(axis)) - (can->b - can->a).norm() / 2, 0.0),
                    std::max(w.cross(axis).norm() - can->radius, 0.0));
}

/// The plain loop moves a cylinder's two ends, and their rounding tilts a thin disc.
double tilt_of(const lw::Shape& shape) {
  const auto* can = std::get_if<lw::Cylinder<>>(&shape);
  return can == nullptr || can->a == can->b ? 0 : 4e-15 * can->radius / (can->b - can->a).norm();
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
    : robot_(robot), scene_(scene), model_(model_of(robot)), monitor_(model_, scene) {
  for (const auto& [name, frame, shape, margin] : scene.moving)
    items_.push_back({name, shape, margin, frame, -1});
  for (const lw::ObstacleGroup& group : scene.groups) {
    for (const auto& [name, shape, margin, graspable] : group.obstacles)
      items_.push_back({name, shape, margin, {}, static_cast<int>(thresholds_.size()), graspable});
    thresholds_.push_back(group.threshold);
  }
  if (scene.self_collision) thresholds_.push_back(scene.self_collision->threshold);
  for (const auto& [first, second] : scene.ignored) {
    const int a = monitor_.shape(first), b = monitor_.shape(second);
    ignored_.insert({std::min(a, b), std::max(a, b)});
  }
  list_pairs();
}

Cell::Cell(const Cell&) = default;
Cell::~Cell() = default;

bool Cell::is_watched(int first, int second) const {
  const Item &a = items_[first], &b = items_[second];
  if (!a.enabled || !b.enabled ||
      ignored_.contains({std::min(first, second), std::max(first, second)}))
    return false;
  if (!a.moves() || !b.moves()) return a.moves() || b.moves();
  const int i = link_of(robot_, a.frame.index()), j = link_of(robot_, b.frame.index());
  if (!scene_.self_collision || i == j) return false;
  const bool adjacent = link_of(robot_, robot_.parts[std::max(i, j)].parent) == std::min(i, j);
  return !(adjacent && scene_.self_collision->ignore_adjacent && !a.graspable && !b.graspable);
}

void Cell::list_pairs() {
  pairs_.clear();
  for (int i = 0; i < std::ssize(items_); ++i) {
    for (int j = 0; items_[i].moves() && j < std::ssize(items_); ++j) {
      const Item &a = items_[i], &b = items_[j];
      if ((b.moves() && j <= i) || !is_watched(i, j)) continue;
      const auto is_iterated = [](const Item& item) {
        return item.described.index() >= cylinder && !item.is_cloud();
      };
      const int group = b.moves() ? static_cast<int>(scene_.groups.size()) : b.group;
      pairs_.push_back({{i, j},
                        group,
                        0,
                        0,
                        (is_iterated(a) || is_iterated(b) ? 2e-11 : 0) + tilt_of(a.described) +
                            tilt_of(b.described)});
    }
  }
}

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

int Cell::near_pairs(const VectorXd& q, double range, std::span<lw::NearPair<>> pairs) const {
  return in_cycle([&] { return monitor_.near_pairs(q, range, pairs); });
}

VectorXd Cell::steer(const VectorXd& q, const VectorXd& wanted,
                     const lw::SteeringOptions& options) const {
  return in_cycle([&] { return monitor_.steer(q, wanted, options); });
}

bool Cell::set_speed(int obstacle, double speed) {
  if (!in_cycle([&] { return monitor_.set_speed(obstacle, speed); })) return false;
  items_[obstacle].speed = speed;
  return true;
}

bool Cell::set_age(int obstacle, double age) {
  if (!in_cycle([&] { return monitor_.set_age(obstacle, age); })) return false;
  items_[obstacle].age = age;
  return true;
}

bool Cell::set_enabled(int shape, bool enabled) {
  if (!in_cycle([&] { return monitor_.set_enabled(shape, enabled); })) return false;
  items_[shape].enabled = enabled;
  list_pairs();
  return true;
}

bool Cell::set_ignored(int first, int second, bool ignored) {
  if (!in_cycle([&] { return monitor_.set_ignored(first, second, ignored); })) return false;
  const lw::WatchedPair pair{std::min(first, second), std::max(first, second)};
  ignored_.erase(pair);
  if (ignored) ignored_.insert(pair);
  list_pairs();
  return true;
}

bool Cell::attach(int part, lw::Frame frame, const VectorXd& q) {
  if (!in_cycle([&] { return monitor_.attach(part, frame, q); })) return false;
  place(q);
  items_[part].held = moved(Isometry3d(lw::poses(model_, q)[frame].inverse()), items_[part].placed);
  items_[part].frame = frame;
  list_pairs();
  return true;
}

bool Cell::detach(int part, const VectorXd& q) {
  if (!in_cycle([&] { return monitor_.detach(part, q); })) return false;
  place(q);
  items_[part].frame = {};
  list_pairs();
  return true;
}

bool Cell::set_points(int cloud, const Eigen::Matrix3Xd& points) {
  if (!in_cycle([&] { return monitor_.set_points(cloud, points); })) return false;
  items_[cloud].points = points;
  return true;
}

bool Cell::set_points_off_robot(int cloud, const Eigen::Matrix3Xd& points, const VectorXd& q,
                                double margin) {
  if (!in_cycle([&] { return monitor_.set_points_off_robot(cloud, points, q, margin); }))
    return false;
  place(q);
  for (auto p : (items_[cloud].points = points).colwise()) {
    for (const Item& item : items_) {
      if (item.moves() && item.enabled &&
          support::separation(item.placed, lw::Sphere{Vector3d(p), 0}).distance <=
              margin + item.margin)
        p.setConstant(infinity);
    }
  }
  return true;
}

void Cell::change_somehow(Random& random, const VectorXd& q) {
  const int count = static_cast<int>(items_.size()), own = monitor_.moving_count();
  const int any = random.below(count), obstacle = own + random.below(count - own);
  const Item& item = items_[obstacle];
  bool good = true;
  switch (random.below(8)) {
    case 0:
      good = set_enabled(any, random.chance(0.7));
      break;
    case 1:
      if (any != obstacle && (any < own || item.graspable))
        good = set_ignored(obstacle, any, random.chance(0.4));
      if (any > 0 && any < own)
        good = good && set_ignored(random.below(any), any, random.chance(0.4));
      break;
    case 2:
      good = set_speed(obstacle, random.chance(0.3) ? 0 : random.between(0, 2)) &&
             set_age(obstacle, random.chance(0.5) ? 0 : 0.033);
      break;
    case 3:
      good = set_margin(any, random.between(0, 0.02));
      break;
    case 4:
      if (item.graspable) good = detach(obstacle, q);
      [[fallthrough]];
    case 5:
      if (item.is_cloud()) good = set_points(obstacle, random_points(random, random.below(40)));
      if (!item.is_cloud() && !item.moves() && random.chance(0.5))
        good = set_pose(obstacle, random.placement());
      break;
    default:
      if (item.graspable) good = attach(obstacle, lw::Frame(random.below(model_.frame_count())), q);
  }
  if (!good) throw std::logic_error("a good change was refused");
}

Cell Cell::rebuilt() const {
  lw::Scene scene{.groups = scene_.groups, .self_collision = scene_.self_collision};
  if (scene.self_collision) scene.self_collision->ignore_adjacent = false;
  for (lw::ObstacleGroup& group : scene.groups) group.obstacles.clear();
  for (int i = 0; i < std::ssize(items_); ++i) {
    const Item& item = items_[i];
    if (!item.enabled) continue;
    if (!item.moves()) {
      scene.groups[static_cast<std::size_t>(item.group)].obstacles.push_back(
          {item.name, item.placed, item.margin});
      continue;
    }
    scene.moving.push_back({item.name, item.frame, item.held, item.margin});
    for (int j = 0; j < std::ssize(items_); ++j) {
      if (j != i && items_[j].enabled && !is_watched(i, j))
        scene.ignored.push_back({item.name, items_[j].name});
    }
  }
  Cell fresh(robot_, scene);
  for (const Item& item : items_) {
    if (!item.enabled || item.moves()) continue;
    const int number = fresh.monitor_.shape(item.name);
    if (item.is_cloud()) fresh.set_points(number, item.points);
    fresh.set_speed(number, item.speed);
    fresh.set_age(number, item.age);
  }
  return fresh;
}

void Cell::place(const VectorXd& q) const {
  const auto poses = lw::poses(model_, q);
  for (const Item& item : items_) {
    if (item.moves()) item.placed = moved(poses[item.frame], item.held);
  }
}

double Cell::distance(const lw::Shape& shape, int other) const {
  const Item& item = items_[other];
  if (!item.is_cloud()) return support::separation(shape, item.placed).distance - item.margin;
  double least = infinity;
  for (const Vector3d p : item.points.colwise()) {
    if (p.allFinite() && p.cwiseAbs().maxCoeff() < 1e50)
      least = std::min(least, to_point(shape, p) - std::get<lw::PointCloud>(item.described).radius);
  }
  return least - item.margin;
}

const List<Measured>& Cell::measure(const VectorXd& q) const {
  place(q);
  for (Measured& entry : pairs_) {
    const Item &a = items_[entry.pair.moving], &b = items_[entry.pair.other];
    const double drift = b.moves() || duration == 0 ? 0 : b.speed * (b.age + duration);
    entry.distance = distance(a.placed, entry.pair.other) - a.margin;
    entry.slack = entry.distance - thresholds_[entry.group] - drift;
  }
  return pairs_;
}

Eigen::Matrix3Xd random_points(Random& random, int count) {
  const Isometry3d X = random.placement();
  const Vector3d size(random.between(0, 2), random.between(0, 2), random.chance(0.5) ? 0 : 1);
  Eigen::Matrix3Xd points(3, count);
  for (int i = 0; i < count; ++i) {
    points.col(i) = X * Vector3d(random.vector(3, 1).cwiseProduct(size));
    if (i > 0 && random.chance(0.1)) points.col(i) = points.col(random.below(i));
    if (i > 0 && random.chance(0.1))
      points(random.below(3), i) = random.chance(0.5) ? infinity : std::nan("");
  }
  return points;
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
    scene.groups.back().obstacles.back().graspable =
        recipe.changes && shape.index() != half_space && random.chance(0.8);
    if (i > 0 && random.chance(0.3))
      scene.ignored.push_back({name, "moving" + std::to_string(random.below(recipe.moving))});
  }
  if (random.chance(0.5)) scene.self_collision = {threshold(), random.chance(0.5)};
  if (recipe.moving > 2) scene.ignored.push_back({"moving1", "moving2"});
  if (!recipe.changes) return {robot, scene};
  scene.groups.back().obstacles.push_back({"cloud", lw::PointCloud{5000, margin()}, margin()});
  Cell cell(robot, scene);
  cell.set_points(cell.monitor().shape("cloud"), random_points(random, random.below(40)));
  return cell;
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
