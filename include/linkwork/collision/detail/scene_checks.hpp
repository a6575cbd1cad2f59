// Refuses a shape that is no solid, and a scene that leaves a link uncovered.
#pragma once

#include <linkwork/collision/scene.hpp>
#include <linkwork/geometry/detail/solids.hpp>
#include <linkwork/model/detail/validation.hpp>

namespace linkwork::detail {

template <class = void>
void check_orthogonal(const Check& check, const Vector3<>& a, const Vector3<>& b) {
  if (std::abs(a.dot(b)) > 1e-6 * a.norm() * b.norm()) {
    check.refuse("half-edges must be orthogonal, but the cosine between two is ",
                 a.dot(b) / (a.norm() * b.norm()));
  }
}

template <class = void>
void check_shape(const Check& check, const Shape& shape) {
  const auto finite = [&](const auto&... vectors) {
    (check.finite("every coordinate", to_vec3<double>(vectors)), ...);
  };
  if (const auto* sphere = std::get_if<Sphere<>>(&shape)) {
    finite(sphere->centre);
    check.not_negative("radius", sphere->radius);
  } else if (const auto* capsule = std::get_if<Capsule<>>(&shape)) {
    finite(capsule->a, capsule->b);
    check.not_negative("radius", capsule->radius);
  } else if (const auto* cylinder = std::get_if<Cylinder<>>(&shape)) {
    finite(cylinder->a, cylinder->b);
    check.not_negative("radius", cylinder->radius);
  } else if (const auto* convex = std::get_if<Convex>(&shape)) {
    if (!TreeAccess::placed(*convex).tree) check.refuse("it needs points, all of them finite");
  } else if (const auto* mesh = std::get_if<Mesh>(&shape)) {
    if (!TreeAccess::placed(*mesh).tree) check.refuse("the mesh is empty");
  } else if (const auto* triangle = std::get_if<Triangle<>>(&shape)) {
    finite(triangle->a, triangle->b, triangle->c);
  } else if (const auto* rectangle = std::get_if<Rectangle<>>(&shape)) {
    finite(rectangle->centre, rectangle->u, rectangle->v);
    check_orthogonal(check, rectangle->u, rectangle->v);
  } else if (const auto* box = std::get_if<Box<>>(&shape)) {
    finite(box->centre, box->u, box->v, box->w);
    check_orthogonal(check, box->u, box->v);
    check_orthogonal(check, box->v, box->w);
    check_orthogonal(check, box->w, box->u);
  } else if (const auto* half_space = std::get_if<HalfSpace<>>(&shape)) {
    finite(half_space->normal);
    check.finite("offset", half_space->offset);
    if (half_space->normal.isZero(0)) check.refuse("normal must not be zero");
  } else if (const auto* cloud = std::get_if<PointCloud>(&shape)) {
    check.not_negative("radius", cloud->radius);
    if (cloud->capacity < 1 || cloud->capacity > max_cloud_points)
      check.refuse("its capacity must be from 1 to ", max_cloud_points, ", but is ",
                   cloud->capacity);
  }
}

template <class = void>
void check_coverage(const Scene& scene) {
  const std::vector<UncoveredLink>& uncovered = scene.from_file.uncovered;
  for (const std::string& name : scene.waived) {
    if (std::ranges::count(uncovered, name, &UncoveredLink::name) == 0)
      fail("cannot waive '", name, "': it is not an uncovered link");
  }
  std::string names;
  for (const UncoveredLink& link : uncovered) {
    const auto covers = [&](const MovingShape& moving) {
      return moving.frame == link.frame && (moving.margin > 0 || has_extent(moving.shape));
    };
    if (std::ranges::count(scene.waived, link.name) == 0 &&
        std::ranges::none_of(scene.moving, covers))
      names += text(names.empty() ? "'" : ", '", link.name, "'");
  }
  if (!names.empty()) {
    fail("no shape covers the whole of ", names,
         "; give each link a shape in Scene::moving that is more than a point, or name it in "
         "Scene::waived");
  }
}

template <class = void>
void check_can_move(const Check& check, const Shape& shape) {
  if (std::holds_alternative<HalfSpace<>>(shape))
    check.refuse("a half-space cannot move with the robot");
  if (std::holds_alternative<PointCloud>(shape))
    check.refuse("a point cloud cannot move with the robot");
}

}  // namespace linkwork::detail
