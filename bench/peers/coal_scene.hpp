// A robot's scene in coal, measured by its lowest-level call with a warm-started solver per pair.
#pragma once

#include <coal/internal/shape_shape_func.h>

#include <limits>
#include <span>
#include <stdexcept>
#include <variant>

#include "../comparison/nearest.hpp"
#include "../comparison/robot.hpp"

namespace bench {

using Geometry =
    std::variant<coal::Sphere, coal::Capsule, coal::TriangleP, coal::Box, coal::Halfspace>;

struct Placed {
  Geometry geometry;
  coal::Transform3s pose = coal::Transform3s::Identity();
};

inline Placed to_coal(const Shape& shape) {
  const auto at = [&](int i) { return coal::Vec3s(shape.vectors.at(i).data()); };
  switch (shape.kind) {
    case Shape::Kind::sphere:
      return {coal::Sphere(shape.size), coal::Transform3s(at(0))};
    case Shape::Kind::capsule:
      return {coal::Capsule(shape.size, (at(1) - at(0)).norm()),
              {Eigen::Quaterniond::FromTwoVectors(coal::Vec3s::UnitZ(), at(1) - at(0)),
               coal::Vec3s((at(0) + at(1)) / 2)}};
    case Shape::Kind::triangle:
      return {coal::TriangleP(at(0), at(1), at(2))};
    case Shape::Kind::box: {
      coal::Matrix3s axes;
      axes << at(1).normalized(), at(2).normalized(), at(1).cross(at(2)).normalized();
      return {coal::Box(2 * at(1).norm(), 2 * at(2).norm(), 2 * at(3).norm()), {axes, at(0)}};
    }
    case Shape::Kind::half_space:
      return {coal::Halfspace(at(0), shape.size)};
  }
  throw std::invalid_argument("unknown kind of shape");
}

class CoalScene {
 public:
  /// The moving shapes' poses in the world.
  using Poses = std::span<const coal::Transform3s>;

  explicit CoalScene(const Robot& robot) {
    for (const Shape& shape : robot.moving) moving_.push_back(to_coal(shape));
    for (const Shape& shape : robot.obstacles) obstacles_.push_back(to_coal(shape));
    coal::DistanceRequest request;
    request.gjk_initial_guess = coal::GJKInitialGuess::CachedGuess;
    for (std::size_t i = 0; i < moving_.size(); ++i) {
      for (std::size_t k = 0; k < obstacles_.size(); ++k) {
        const Geometry &first = moving_[i].geometry, &second = obstacles_[k].geometry;
        groups_.at(robot.obstacles[k].owner)
            .push_back({i, address_of(first), address_of(second), &obstacles_[k].pose,
                        function_for(first, second), coal::GJKSolver(request)});
      }
    }
  }
  CoalScene(const CoalScene&) = delete;  // The pairs point to the shapes.

  /// A moving shape's pose in the frame of its joint.
  const coal::Transform3s& mounting(std::size_t moving) const { return moving_[moving].pose; }

  /// Measures every pair in full, and gives each group's least distance.
  Eigen::Vector3d all_distances(Poses poses) {
    Eigen::Vector3d least = Eigen::Vector3d::Constant(far);
    coal::Vec3s on_robot, on_obstacle;
    for (int group = 0; group < group_count; ++group) {
      for (Pair& pair : groups_[group]) {
        least[group] = std::min(least[group], pair.measure(poses, far, on_robot, on_obstacle));
      }
    }
    return least;
  }

  /// Starts each group with its last winner, and lets GJK give up on a pair as soon as that is
  /// proven to be farther than the nearest so far.
  Nearest nearest(Poses poses) {
    Nearest result;
    coal::Vec3s on_robot, on_obstacle;
    for (int group = 0; group < group_count; ++group) {
      std::vector<Pair>& pairs = groups_[group];
      double least = far;
      for (std::size_t n = 0, i = winners_[group]; n < pairs.size(); ++n, ++i) {
        if (i == pairs.size()) i = 0;
        const double distance = pairs[i].measure(poses, least, on_robot, on_obstacle);
        if (distance >= least) continue;
        least = distance;
        winners_[group] = i;
        result.points.col(group) << on_robot, on_obstacle;
      }
      result.distances[group] = least;
    }
    return result;
  }

 private:
  using Function = decltype(&coal::internal::ShapeShapeDistance<coal::Sphere, coal::Sphere>);

  static constexpr double far = std::numeric_limits<double>::max();

  struct Pair {
    std::size_t moving;
    const coal::CollisionGeometry* first;
    const coal::CollisionGeometry* second;
    const coal::Transform3s* second_pose;
    Function function;
    coal::GJKSolver solver;

    double measure(Poses poses, double bound, coal::Vec3s& on_first, coal::Vec3s& on_second) {
      coal::Vec3s normal;
      solver.distance_upper_bound = bound;
      return function(first, poses[moving], second, *second_pose, &solver,
                      /*compute_signed_distance=*/false, on_first, on_second, normal);
    }
  };

  static const coal::CollisionGeometry* address_of(const Geometry& geometry) {
    return std::visit([](const coal::CollisionGeometry& kind) { return &kind; }, geometry);
  }

  static Function function_for(const Geometry& moving, const Geometry& obstacle) {
    const auto choose = []<class First, class Second>(const First&, const Second&) -> Function {
      return coal::internal::ShapeShapeDistance<First, Second>;
    };
    return std::visit(choose, moving, obstacle);
  }

  std::vector<Placed> moving_;
  std::vector<Placed> obstacles_;
  std::array<std::vector<Pair>, group_count> groups_;
  std::array<std::size_t, group_count> winners_{};
};

}  // namespace bench
