// The collision shapes of each link.
#pragma once

#include "progress.hpp"
#include "robot.hpp"

namespace inspect {

inline std::string described(const lw::Shape& shape) {
  if (const auto* mesh = std::get_if<lw::Mesh>(&shape)) {
    return "mesh, triangles: " + std::to_string(mesh->triangles().cols()) +
           ", convex pieces: " + std::to_string(mesh->piece_count());
  }
  if (const auto* box = std::get_if<lw::Box<>>(&shape)) {
    return "box, " + shown(2 * box->u.norm()) + " x " + shown(2 * box->v.norm()) + " x " +
           shown(2 * box->w.norm());
  }
  const auto rod = [](const auto& s) {
    return "radius " + shown(s.radius) + ", length " + shown((s.b - s.a).norm());
  };
  if (const auto* cylinder = std::get_if<lw::Cylinder<>>(&shape))
    return "cylinder, " + rod(*cylinder);
  if (const auto* capsule = std::get_if<lw::Capsule<>>(&shape)) return "capsule, " + rod(*capsule);
  if (const auto* sphere = std::get_if<lw::Sphere<>>(&shape))
    return "sphere, radius " + shown(sphere->radius);
  return "convex shape";
}

inline lw::RobotShapes shapes_of(const lw::Urdf& file, lw::ShapeOptions options) {
  const Progress progress;
  options.progress = [&](const lw::ShapeProgress& now) {
    if (now.done < now.total)
      progress.show("Making the mesh " + now.file.filename().string(), now.done + 1, now.total);
  };
  return lw::load_shapes(file, options);
}

inline void print_shapes(const lw::RobotShapes& shapes, bool all) {
  Lines lines, names;
  for (const lw::MovingShape& moving : shapes.shapes)
    lines.push_back(moving.name + "  " + described(moving.shape));
  for (const lw::UncoveredLink& link : shapes.uncovered) names.push_back(link.name);
  print_section("Each link's shapes, with lengths in m", lines, all);
  print_section("Collision shapes: " + std::to_string(shapes.shapes.size()) +
                    ". Links that they do not cover",
                names, all);
  if (!shapes.warnings.empty()) print_section("Warnings about the shapes", shapes.warnings, all);
}

}  // namespace inspect
