// coal on the cells: on the triangles, on one hull for each mesh, and on all pairs of hulls.
#include <coal/BVH/BVH_model.h>
#include <coal/distance_func_matrix.h>

#include <algorithm>
#include <limits>
#include <memory>

#include "../comparison/sweep.hpp"

namespace bench {
namespace {

using Geometry = std::shared_ptr<coal::CollisionGeometry>;
using Poses = std::vector<coal::Transform3s>;
using Kind = Cell::Part::Kind;

/// Gives coal a mesh in one of its forms.
using Form = Geometry (*)(const Cell::Part&);

std::vector<coal::Vec3s> vertices_of(const Cell::Part& part) {
  std::vector<coal::Vec3s> vertices;
  for (std::size_t i = 0; i < part.vertices.size(); i += 3)
    vertices.emplace_back(&part.vertices[i]);
  return vertices;
}

Geometry hull_of(const Cell::Part& part) {
  auto points = std::make_shared<std::vector<coal::Vec3s>>(vertices_of(part));
  return Geometry(coal::ConvexBase::convexHull(points, static_cast<unsigned>(points->size()),
                                               /*keepTriangles=*/true, "Qt"));
}

template <class Volume>
Geometry tree_of(const Cell::Part& part) {
  std::vector<coal::Triangle> triangles;
  for (auto corner = part.triangles.begin(); corner != part.triangles.end(); corner += 3)
    triangles.emplace_back(corner[0], corner[1], corner[2]);
  auto tree = std::make_shared<coal::BVHModel<Volume>>();
  tree->beginModel();
  tree->addSubModel(vertices_of(part), triangles);
  tree->endModel();
  return tree;
}

Geometry geometry_of(const Cell::Part& part, Form form) {
  const auto [x, y, z] = part.half_size;
  if (part.kind == Kind::mesh) return form(part);
  if (part.kind == Kind::sphere) return std::make_shared<coal::Sphere>(x);
  if (part.kind == Kind::cylinder) return std::make_shared<coal::Cylinder>(x, 2 * z);
  return std::make_shared<coal::Box>(2 * x, 2 * y, 2 * z);
}

std::vector<Poses> poses_of(const std::vector<Cell::Posture>& postures) {
  std::vector<Poses> result;
  for (const Cell::Posture& posture : postures) {
    Poses& poses = result.emplace_back();
    for (const auto& X : posture) poses.emplace_back(coal::Matrix3s(&X[0]), coal::Vec3s(&X[9]));
  }
  return result;
}

/// Each pair keeps its solver, and with it the direction of its last result.
class CoalCell {
 public:
  CoalCell(const Cell& cell, Form form, coal::GJKVariant variant) {
    request_.enable_signed_distance = false;
    request_.gjk_initial_guess = coal::GJKInitialGuess::CachedGuess;
    request_.gjk_variant = variant;
    for (const Cell::Part& part : cell.parts) {
      parts_.push_back(geometry_of(part, form));
      parts_.back()->computeLocalAABB();
    }
    const coal::DistanceFunctionMatrix functions;
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      for (auto [a, b] : cell.pairs[group]) {
        // coal takes a tree first.
        const bool swap = !is_tree(a) && is_tree(b);
        const std::size_t first = swap ? b : a, second = swap ? a : b;
        groups_[group].push_back(
            {a, b, first, second,
             functions.distance_matrix[parts_[first]->getNodeType()][parts_[second]->getNodeType()],
             coal::GJKSolver(request_)});
      }
    }
  }

  /// Measures every pair in full.
  Eigen::Vector2d all_pairs(const Poses& poses) {
    Eigen::Vector2d least(far, far);
    for (int group = 0; group < 2; ++group) {
      for (Pair& pair : groups_[group])
        least[group] = std::min(least[group], measure(pair, poses, far));
    }
    return least;
  }

  /// Measures each group's last winner, then the others in the order of a cheap bound for as long
  /// as one can win.
  Eigen::Vector2d nearest(const Poses& poses) {
    centres_.clear();
    for (std::size_t i = 0; i < parts_.size(); ++i)
      centres_.push_back(poses[i].transform(parts_[i]->aabb_center));
    return {nearest_of(0, poses), nearest_of(1, poses)};
  }

 private:
  static constexpr double far = std::numeric_limits<double>::max();

  struct Pair {
    std::size_t moving, other;
    std::size_t first, second;  // The same two, in the order of `function`.
    coal::DistanceFunctionMatrix::DistanceFunc function;
    coal::GJKSolver solver;
  };

  bool is_tree(std::size_t part) const { return parts_[part]->getObjectType() == coal::OT_BVH; }

  /// The lesser of the pair's distance and `limit`. GJK and the walk through the trees both give up
  /// on whatever is proven to be farther.
  double measure(Pair& pair, const Poses& poses, double limit) {
    result_.min_distance = pair.solver.distance_upper_bound = limit;
    pair.function(parts_[pair.first].get(), poses[pair.first], parts_[pair.second].get(),
                  poses[pair.second], &pair.solver, request_, result_);
    return result_.min_distance;
  }

  /// The distance from one part's bounding sphere to the other's bounding box.
  double sphere_to_box(std::size_t sphere, std::size_t box, const Poses& poses) const {
    const coal::Vec3s centre = poses[box].inverseTransform(centres_[sphere]);
    const coal::AABB& bounds = parts_[box]->aabb_local;
    return (centre - centre.cwiseMax(bounds.min_).cwiseMin(bounds.max_)).norm() -
           parts_[sphere]->aabb_radius;
  }

  double nearest_of(std::size_t group, const Poses& poses) {
    std::vector<Pair>& pairs = groups_[group];
    if (pairs.empty()) return far;
    double least = measure(pairs[winners_[group]], poses, far);
    order_.clear();
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      double bound = sphere_to_box(pairs[i].moving, pairs[i].other, poses);
      if (bound < least)
        bound = std::max(bound, sphere_to_box(pairs[i].other, pairs[i].moving, poses));
      if (bound < least && i != winners_[group]) order_.emplace_back(bound, i);
    }
    std::ranges::sort(order_);
    for (const auto& [bound, i] : order_) {
      if (bound >= least || least <= 0) break;
      const double distance = measure(pairs[i], poses, least);
      if (distance < least) winners_[group] = i;
      least = distance;
    }
    return least;
  }

  coal::DistanceRequest request_;
  coal::DistanceResult result_;
  std::vector<Geometry> parts_;
  std::array<std::vector<Pair>, 2> groups_;
  std::array<std::size_t, 2> winners_{};
  std::vector<coal::Vec3s> centres_;
  std::vector<std::pair<double, std::size_t>> order_;
};

void enter_cell(Contest& contest, Cell& cell) {
  CoalCell reference(cell, tree_of<coal::OBBRSS>, coal::DefaultGJK);
  for (const Poses& poses : poses_of(cell.trials)) {
    const Eigen::Vector2d gaps = reference.nearest(poses);
    cell.true_gaps.push_back({gaps[0], gaps[1]});
  }

  const auto path = std::make_shared<std::vector<Poses>>(poses_of(cell.path_postures));
  const auto enter = [&](const char* call, const char* way, Form form, coal::GJKVariant variant,
                         Eigen::Vector2d (CoalCell::*measure)(const Poses&)) {
    const auto scene = std::make_shared<CoalCell>(cell, form, variant);
    contest.contenders.push_back({.entry = {call},
                                  .robot = cell.name,
                                  .library = "coal " COAL_VERSION,
                                  .form = way,
                                  .tolerance = 1e-5,
                                  .sweep = sweep_of([=](Eigen::Index state, Sink& sink) {
                                    sink((*scene.*measure)((*path)[state]));
                                  })});
  };
  enter(job::triangles, "RSS", tree_of<coal::RSS>, coal::DefaultGJK, &CoalCell::nearest);
  enter(job::triangles, "OBBRSS", tree_of<coal::OBBRSS>, coal::DefaultGJK, &CoalCell::nearest);
  for (const auto& [way, variant] : {std::pair("plain GJK", coal::DefaultGJK),
                                     std::pair("Nesterov's GJK", coal::NesterovAcceleration),
                                     std::pair("Polyak's GJK", coal::PolyakAcceleration)}) {
    enter(job::hulls, way, hull_of, variant, &CoalCell::nearest);
    enter(job::all_hulls, way, hull_of, variant, &CoalCell::all_pairs);
  }
}

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  for (bench::Cell& cell : contest.cells) bench::enter_cell(contest, cell);
}
