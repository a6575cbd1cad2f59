// coal's side of the comparison: the rig's 91 distances by its lowest-level call, with one
// warm-started solver for each pair. linkwork only supplies the scene and places the moving shapes
// beforehand, so coal is not charged for kinematics.
#include <coal/internal/shape_shape_func.h>

#include <linkwork/kinematics/pose.hpp>
#include <memory>
#include <stdexcept>

#include "../comparison/sweep.hpp"
#include "../support/rig_path.hpp"
#include "tsr/rig.hpp"

namespace bench {
namespace {

namespace lw = linkwork;

using Geometry =
    std::variant<coal::Sphere, coal::Capsule, coal::TriangleP, coal::Box, coal::Halfspace>;

struct Placed {
  Geometry geometry;
  coal::Transform3s pose = coal::Transform3s::Identity();
};

Placed to_coal(const lw::Shape& shape) {
  if (const auto* s = std::get_if<lw::Sphere<>>(&shape)) {
    return {coal::Sphere(s->radius), coal::Transform3s(coal::Vec3s(s->centre))};
  }
  if (const auto* s = std::get_if<lw::Capsule<>>(&shape)) {
    const coal::Vec3s along = s->b - s->a;
    if (along.isZero(0)) return to_coal(lw::Sphere(s->a, s->radius));
    return {coal::Capsule(s->radius, along.norm()),
            {Eigen::Quaterniond::FromTwoVectors(coal::Vec3s::UnitZ(), along),
             coal::Vec3s((s->a + s->b) / 2)}};
  }
  if (const auto* s = std::get_if<lw::Triangle<>>(&shape))
    return {coal::TriangleP(s->a, s->b, s->c)};
  if (const auto* s = std::get_if<lw::Rectangle<>>(&shape)) {
    coal::Matrix3s axes;
    axes << s->u.normalized(), s->v.normalized(), s->u.cross(s->v).normalized();
    return {coal::Box(2 * s->u.norm(), 2 * s->v.norm(), 0), {axes, coal::Vec3s(s->centre)}};
  }
  if (const auto* s = std::get_if<lw::HalfSpace<>>(&shape))
    return {coal::Halfspace(s->normal, s->offset)};
  throw std::invalid_argument("the rig has a kind of shape that this comparison lacks");
}

using Distance = decltype(&coal::internal::ShapeShapeDistance<coal::Sphere, coal::Sphere>);

template <class Moving>
Distance distance_from(const Geometry& obstacle) {
  return std::visit(
      []<class Fixed>(const Fixed&) -> Distance {
        return coal::internal::ShapeShapeDistance<Moving, Fixed>;
      },
      obstacle);
}

const coal::CollisionGeometry* address_of(const Geometry& geometry) {
  return std::visit([](const coal::CollisionGeometry& kind) { return &kind; }, geometry);
}

class Rig {
 public:
  Rig() {
    const lw::Scene scene = tsr::tunnel();
    const Trajectory path = rig_trajectory();
    moving_count_ = scene.moving.size();
    for (int index = 0; index < state_count; ++index) {
      for (const lw::MovingShape& moving : scene.moving) {
        moving_.push_back(
            to_coal(lw::pose(tsr::rig, State<>(path, index).q, moving.frame) * moving.shape));
      }
    }
    std::vector<Eigen::Index> groups;
    for (const lw::ObstacleGroup& group : scene.groups) {
      for (const lw::Obstacle& obstacle : group.obstacles) {
        obstacles_.push_back(to_coal(obstacle.shape));
        groups.push_back(&group - scene.groups.data());
      }
    }
    for (std::size_t i = 0; i < moving_count_; ++i) {
      for (std::size_t k = 0; k < obstacles_.size(); ++k) add_pair(i, obstacles_[k], groups[k]);
    }
  }

  /// The least distance of each group.
  Eigen::Vector3d measure(Eigen::Index state) {
    const Placed* const now = &moving_[static_cast<std::size_t>(state) * moving_count_];
    Eigen::Vector3d least = Eigen::Vector3d::Constant(std::numeric_limits<double>::infinity());
    coal::Vec3s on_moving, on_obstacle, normal;
    for (Pair& pair : pairs_) {
      const double distance =
          pair.distance(pair.first, now[pair.moving].pose, pair.second, *pair.second_pose,
                        &pair.solver, false, on_moving, on_obstacle, normal);
      least[pair.group] = std::min(least[pair.group], distance);
    }
    return least;
  }

 private:
  struct Pair {
    std::size_t moving;
    Eigen::Index group;
    const coal::CollisionGeometry* first;
    const coal::CollisionGeometry* second;
    const coal::Transform3s* second_pose;
    Distance distance;
    coal::GJKSolver solver;
  };

  void add_pair(std::size_t moving, const Placed& obstacle, Eigen::Index group) {
    const Geometry& geometry = moving_[moving].geometry;
    coal::DistanceRequest request;
    request.gjk_initial_guess = coal::GJKInitialGuess::CachedGuess;
    pairs_.push_back({moving, group, address_of(geometry), address_of(obstacle.geometry),
                      &obstacle.pose,
                      std::holds_alternative<coal::Sphere>(geometry)
                          ? distance_from<coal::Sphere>(obstacle.geometry)
                          : distance_from<coal::Capsule>(obstacle.geometry),
                      coal::GJKSolver(request)});
  }

  std::size_t moving_count_ = 0;
  std::vector<Placed> moving_;  // state by state
  std::vector<Placed> obstacles_;
  std::vector<Pair> pairs_;
};

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  using namespace bench;
  const auto sweep = [rig = std::make_shared<Rig>()](Mode mode, std::vector<double>& record) {
    Sink sink(mode, record);
    for (int index = 0; index < state_count; ++index) sink(rig->measure(index + sink.delay()));
  };
  contest.contenders.push_back({.call = "91 distances",
                                .robot = "rig",
                                .library = "coal " COAL_VERSION,
                                .form = "internal::ShapeShapeDistance",
                                .sweep = sweep});
}
