// The monitor on robots with the meshes that they ship, each beside a table and a shelf.
#include <chrono>
#include <linkwork/collision/inseparable.hpp>
#include <linkwork/io/meshes.hpp>
#include <linkwork/kinematics/pose.hpp>
#include <memory>
#include <random>

#include "../sweep.hpp"

namespace bench {
namespace {

namespace lw = linkwork;

/// A coordinate's limits, cut to one turn.
std::pair<double, double> span_of(const lw::Model<>& model, int coordinate) {
  const lw::Limits limits = model.limits(coordinate);
  const double middle = std::clamp(0.0, limits.lower, limits.upper);
  if (limits.upper - limits.lower <= 2 * std::numbers::pi) return {limits.lower, limits.upper};
  return {std::max(limits.lower, middle - std::numbers::pi),
          std::min(limits.upper, middle + std::numbers::pi)};
}

double draw_fraction(std::mt19937& random) {
  return static_cast<double>(random()) / static_cast<double>(std::mt19937::max());
}

/// The same postures in every run and build.
std::vector<Eigen::VectorXd> trial_postures(const lw::Model<>& model) {
  std::mt19937 random;
  std::vector<Eigen::VectorXd> postures(Cell::trial_count, Eigen::VectorXd(model.dof()));
  for (Eigen::VectorXd& q : postures) {
    for (int k = 0; k < model.dof(); ++k) {
      const auto [low, high] = span_of(model, k);
      q[k] = std::lerp(low, high, draw_fraction(random));
    }
  }
  return postures;
}

/// A loop of 2 pi seconds, in which each coordinate swings over `share` of its span.
Trajectory draw_loop(const lw::Model<>& model, double share, std::mt19937& random) {
  Trajectory path = smooth_trajectory(model.dof());
  const auto dof = static_cast<std::size_t>(model.dof());
  for (std::size_t k = 0; k < dof; ++k) {
    const auto [low, high] = span_of(model, static_cast<int>(k));
    const double amplitude = share * (high - low) / 2;
    const double centre = std::lerp(low + amplitude, high - amplitude, draw_fraction(random));
    const double start = 2 * std::numbers::pi * draw_fraction(random);
    for (std::size_t state = 0; state < state_count; ++state) {
      const double phase = start + 2 * std::numbers::pi * static_cast<double>(state) / state_count;
      path.q[state * dof + k] = centre + amplitude * std::sin(phase);
      path.v[state * dof + k] = amplitude * std::cos(phase);
      path.a[state * dof + k] = -amplitude * std::sin(phase);
    }
  }
  return path;
}

/// The first loop that is clear all the way. The swings shrink slowly until there is one.
Trajectory clear_loop(const lw::Model<>& model, const lw::Monitor<>& monitor) {
  std::mt19937 random;
  for (int attempt = 0; attempt < 5000; ++attempt) {
    Trajectory path = draw_loop(model, 0.3 * std::pow(0.999, attempt), random);
    int state = 0;
    while (state < state_count && !monitor.check(State<>(path, state).q).stop()) ++state;
    if (state == state_count) return path;
  }
  throw std::runtime_error("no clear trajectory was found");
}

/// A table in front of the robot and a shelf on its left. The lengths are in units of its reach.
std::vector<lw::Obstacle> furniture(double reach) {
  const auto box = [reach](const char* name, const lw::Vector3<>& low, const lw::Vector3<>& high) {
    const Eigen::Matrix3d half = (reach * (high - low) / 2).asDiagonal();
    const lw::Vector3<> centre = reach * (low + high) / 2;
    return lw::Obstacle{name, lw::Box<>(centre, half.col(0), half.col(1), half.col(2))};
  };
  return {box("table top", {0.3, -0.5, -0.04}, {1.0, 0.5, 0}),
          box("shelf back", {-0.4, 0.83, 0}, {0.4, 0.85, 0.9}),
          box("shelf left", {-0.4, 0.55, 0}, {-0.38, 0.83, 0.9}),
          box("shelf right", {0.38, 0.55, 0}, {0.4, 0.83, 0.9}),
          box("shelf bottom", {-0.38, 0.55, 0}, {0.38, 0.83, 0.02}),
          box("shelf middle", {-0.38, 0.55, 0.44}, {0.38, 0.83, 0.46}),
          box("shelf top", {-0.38, 0.55, 0.88}, {0.38, 0.83, 0.9})};
}

/// The farthest that a frame with a shape gets from the base [m].
double reach_of(const lw::Model<>& model, const lw::RobotShapes& shapes) {
  double reach = 0;
  for (const Eigen::VectorXd& q : trial_postures(model)) {
    const auto poses = lw::poses(model, q);
    for (const lw::MovingShape& moving : shapes.shapes)
      reach = std::max(reach, poses[moving.frame].translation().norm());
  }
  return reach;
}

/// A part, and its pose in the frame that carries it.
struct MountedPart {
  Cell::Part part{};
  lw::Isometry<> X_FP = lw::Isometry<>::Identity();
};

MountedPart part_of(const lw::Shape& shape) {
  using Kind = Cell::Part::Kind;
  MountedPart result;
  auto& [part, X_FP] = result;
  if (const auto* mesh = std::get_if<lw::Mesh>(&shape)) {
    std::ranges::copy(mesh->vertices().reshaped(), std::back_inserter(part.vertices));
    std::ranges::copy(mesh->triangles().reshaped(), std::back_inserter(part.triangles));
  } else if (const auto* box = std::get_if<lw::Box<>>(&shape)) {
    part = {Kind::box, {box->u.norm(), box->v.norm(), box->w.norm()}};
    const lw::Vector3<> x = box->u.normalized(), y = box->v.normalized();
    X_FP.affine() << x, y, x.cross(y), box->centre;
  } else if (const auto* cylinder = std::get_if<lw::Cylinder<>>(&shape)) {
    const lw::Vector3<> axis = cylinder->b - cylinder->a;
    part = {Kind::cylinder, {cylinder->radius, cylinder->radius, axis.norm() / 2}};
    const lw::Vector3<> z = axis.normalized(), x = z.unitOrthogonal();
    X_FP.affine() << x, z.cross(x), z, cylinder->a + axis / 2;
  } else {
    const auto& sphere = std::get<lw::Sphere<>>(shape);
    part = {Kind::sphere, {sphere.radius, sphere.radius, sphere.radius}};
    X_FP.translation() = sphere.centre;
  }
  return result;
}

/// Fills in what coal needs to know of the cell.
void describe_cell(Cell& cell, const lw::Model<>& model, const lw::Scene& scene,
                   const lw::Monitor<>& monitor) {
  const std::vector<lw::MovingShape>& moving = scene.from_file.shapes;
  std::vector<MountedPart> parts;
  parts.reserve(static_cast<std::size_t>(monitor.shape_count()));
  for (const lw::MovingShape& shape : moving) parts.push_back(part_of(shape.shape));
  for (const lw::Obstacle& box : scene.groups[0].obstacles) parts.push_back(part_of(box.shape));

  for (std::size_t a = 0; a < parts.size(); ++a) {
    cell.parts.push_back(parts[a].part);
    for (std::size_t b = a + 1; a < moving.size() && b < parts.size(); ++b) {
      if (monitor.watches({static_cast<int>(a), static_cast<int>(b)}))
        cell.pairs[b < moving.size() ? 1 : 0].push_back({a, b});
    }
  }

  const auto posture_at = [&](const Eigen::VectorXd& q) {
    const auto poses = lw::poses(model, q);
    Cell::Posture posture(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const lw::Isometry<> X_WP =
          i < moving.size() ? poses[moving[i].frame] * parts[i].X_FP : parts[i].X_FP;
      Eigen::Matrix<double, 3, 4>::Map(posture[i].data()) = X_WP.affine();
    }
    return posture;
  };
  cell.path = clear_loop(model, monitor);
  for (int state = 0; state < state_count; ++state)
    cell.path_postures.push_back(posture_at(State<>(cell.path, state).q));
  for (const Eigen::VectorXd& q : trial_postures(model)) cell.trials.push_back(posture_at(q));
}

void enter_cell(Contest& contest, Cell& cell) {
  const auto file = lw::Urdf::load(cell.file);
  const lw::Model<> model = file.model();
  const auto start = std::chrono::steady_clock::now();
  const lw::RobotShapes shapes = lw::load_shapes(file);
  const std::chrono::duration<double> load_time = std::chrono::steady_clock::now() - start;

  lw::Scene scene{
      .groups = {{"furniture", Cell::thresholds[0], furniture(reach_of(model, shapes))}},
      .ignored = lw::inseparable_pairs(model, shapes, Cell::thresholds[1]),
      .self_collision = lw::SelfCollision{.threshold = Cell::thresholds[1]},
      .from_file = shapes};
  for (const lw::UncoveredLink& link : shapes.uncovered) scene.waived.push_back(link.name);
  const auto monitor = std::make_shared<const lw::Monitor<>>(model, scene);
  if (cell.parts.empty()) describe_cell(cell, model, scene, *monitor);

  Cell::Build build{Contender().compiler, load_time.count(), 0, lw::ShapeOptions().range};
  for (const lw::MovingShape& moving : shapes.shapes) {
    if (const auto* mesh = std::get_if<lw::Mesh>(&moving.shape))
      build.pieces += mesh->piece_count();
  }
  for (const Eigen::VectorXd& q : trial_postures(model)) {
    const lw::Clearance clearance = monitor->check(q);
    const auto groups = clearance.groups();
    build.gaps.push_back({groups[0].distance, groups[1].distance});
    build.stops.push_back({groups[0].stop, groups[1].stop});
  }
  cell.builds.push_back(build);

  const auto check = [monitor](const State<>& state, Sink& sink) {
    const lw::Clearance clearance = monitor->check(state.q);
    Sink::keep_alive(&clearance);
    sink(Eigen::Vector2d(clearance.groups()[0].distance, clearance.groups()[1].distance));
  };
  const auto certify = [monitor, next = Eigen::VectorXd(model.dof())](const State<>& state,
                                                                      Sink& sink) mutable {
    next = state.q + 0.001 * state.v;
    const lw::Certificate certificate = monitor->certify(state.q, next);
    Sink::keep_alive(&certificate);
    if (sink.recording() && certificate.verdict == lw::Verdict::undecided)
      throw std::runtime_error("a step of 1 ms is undecided");
  };
  contest.add_ours({job::check}, cell.name, "Model<>", sweep_over(cell.path, check));
  contest.add_ours({job::certify}, cell.name, "Model<>", sweep_over(cell.path, certify));
}

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  for (bench::Cell& cell : contest.cells) {
    try {
      bench::enter_cell(contest, cell);
    } catch (const std::exception& error) {
      throw std::runtime_error(cell.name + ": " + error.what());
    }
  }
}
