// The triangles that show a shape. Every convex shape is drawn as the hull of balls around its
// corners, which gives its radius and its margin alike.
#pragma once

#include <linkwork/geometry/shapes.hpp>
#include <linkwork/io/detail/hull.hpp>
#include <numbers>

namespace linkwork::detail {

struct Skin {
  std::vector<Vec3<double>> vertices;
  std::vector<std::array<int, 3>> faces;
};

/// Everything within `radius` of the hull of some corners.
struct Envelope {
  std::vector<Vec3<double>> corners;
  double radius = 0;
  Vec3<double> pole = unit_z;  // of the balls that are drawn

  Bounds bounds() const {
    Bounds result;
    for (const Vec3<double>& p : corners) result.add(p);
    return result.grown(radius);
  }
};

inline void add_circle(std::vector<Vec3<double>>& points, const Vec3<double>& centre,
                       const Vec3<double>& axis, double radius, int sides) {
  const auto [x, y, z] = axes_along(axis, unit_x);
  for (int i = 0; i < sides; ++i) {
    const double angle = 2 * std::numbers::pi * i / sides;
    points.push_back(centre + radius * (std::cos(angle) * y + std::sin(angle) * z));
  }
}

std::vector<Vec3<double>> points_of(const auto&... vectors) {
  return {to_vec3<double>(vectors)...};
}

/// The 2^n corners of the box with these half-edges.
inline std::vector<Vec3<double>> corners_around(const Vec3<double>& centre,
                                                const std::vector<Vec3<double>>& half_edges) {
  std::vector<Vec3<double>> corners{centre};
  for (const Vec3<double>& half : half_edges) {
    for (std::size_t i = 0, count = corners.size(); i < count; ++i) {
      corners.push_back(corners[i] + half);
      corners[i] = corners[i] - half;
    }
  }
  return corners;
}

inline Envelope envelope_of(const Sphere<>& s) { return {points_of(s.centre), s.radius}; }
inline Envelope envelope_of(const Capsule<>& s) {
  return {points_of(s.a, s.b), s.radius, to_vec3<double>(s.b - s.a)};
}
inline Envelope envelope_of(const Cylinder<>& s) {
  if (s.a == s.b) return {points_of(s.a), s.radius};
  Envelope envelope{{}, 0, to_vec3<double>(s.b - s.a)};
  for (const Vec3<double>& end : points_of(s.a, s.b))
    add_circle(envelope.corners, end, envelope.pole, s.radius, 48);
  return envelope;
}
inline Envelope envelope_of(const Triangle<>& s) { return {points_of(s.a, s.b, s.c)}; }
inline Envelope envelope_of(const Rectangle<>& s) {
  return {corners_around(to_vec3<double>(s.centre), points_of(s.u, s.v)), 0, to_vec3<double>(s.u)};
}
inline Envelope envelope_of(const Box<>& s) {
  return {corners_around(to_vec3<double>(s.centre), points_of(s.u, s.v, s.w)), 0,
          to_vec3<double>(s.u)};
}
inline Envelope envelope_of(const Convex& s) { return {columns_of(s.points())}; }
inline Envelope envelope_of(const Mesh& s) { return {columns_of(s.vertices())}; }
inline Envelope envelope_of(const HalfSpace<>&) { return {}; }
inline Envelope envelope_of(const PointCloud&) { return {}; }

inline Envelope envelope_of(const Shape& shape, double margin) {
  Envelope envelope = std::visit([](const auto& kind) { return envelope_of(kind); }, shape);
  envelope.radius += margin;
  return envelope;
}

/// Adds no face for a point or a segment without a radius. A ball has `bands` of latitude.
inline void add_envelope(Skin& skin, const Envelope& envelope, int bands) {
  std::vector<Vec3<double>> points;
  const Vec3<double> pole = unit_or(envelope.pole, unit_z);
  for (const int corner : hull_of(envelope.corners).corners) {
    for (int band = 0; band <= (envelope.radius > 0 ? bands : 0); ++band) {
      const double angle = std::numbers::pi * band / bands;
      const Vec3<double> centre = envelope.corners[static_cast<std::size_t>(corner)] +
                                  envelope.radius * std::cos(angle) * pole;
      add_circle(points, centre, pole, envelope.radius * std::sin(angle),
                 band % bands == 0 ? 1 : 2 * bands);
    }
  }

  std::vector<int> places(points.size(), -1);
  for (std::array<int, 3> face : hull_of(points).faces) {
    const auto corner = [&](std::size_t k) { return points[static_cast<std::size_t>(face[k])]; };
    const Vec3<double> u = corner(1) - corner(0), v = corner(2) - corner(0);
    if (norm(cross(u, v)) <= 1e-12 * (dot(u, u) + dot(v, v))) continue;
    for (int& index : face) {
      int& place = places[static_cast<std::size_t>(index)];
      if (place < 0) {
        place = static_cast<int>(skin.vertices.size());
        skin.vertices.push_back(points[static_cast<std::size_t>(index)]);
      }
      index = place;
    }
    skin.faces.push_back(face);
  }
}

/// A mesh's own triangles or, with a margin, its convex pieces grown by that.
inline Skin skin_of(const Mesh& mesh, double margin) {
  const auto& [tree, X] = TreeAccess::placed(mesh);
  if (margin == 0) return {columns_of(mesh.vertices()), tree->triangles};
  Skin skin;
  for (const Piece& piece : tree->pieces) {
    if (piece.children != 0) continue;
    Envelope envelope{{}, piece.radius + margin};
    for (int i = 0; i < piece.count; ++i) envelope.corners.push_back(X * tree->point(piece, i));
    add_envelope(skin, envelope, 6);
  }
  return skin;
}

/// The part of a half-space's surface that lies opposite `others`, and a little more.
inline Skin skin_of(const HalfSpace<>& half_space, double margin, const Bounds& others) {
  const double length = half_space.normal.stableNorm();
  const auto [normal, u, v] = axes_along(to_vec3<double>(half_space.normal / length), unit_x);
  const double height = dot(normal, others.centre()) - (half_space.offset / length + margin);
  const auto half_edge = [size = others.size()](const Vec3<double>& along) {
    const double width = size_of(Vec3{along.x * size.x, along.y * size.y, along.z * size.z});
    return (0.5 * width + 0.05 * norm(size)) * along;
  };
  return {corners_around(others.centre() - height * normal, {half_edge(u), half_edge(v)}),
          {{0, 1, 3}, {0, 3, 2}}};
}

/// A shape that has no surface is drawn with the radius `thin`. A half-space is cut to `others`.
inline Skin skin_of(const Shape& shape, double margin, double thin, const Bounds& others) {
  if (const auto* plane = std::get_if<HalfSpace<>>(&shape)) return skin_of(*plane, margin, others);
  Skin skin;
  if (const auto* mesh = std::get_if<Mesh>(&shape)) skin = skin_of(*mesh, margin);
  for (const double growth : {margin, margin + thin}) {
    if (!skin.faces.empty()) break;
    const Envelope envelope = envelope_of(shape, growth);
    add_envelope(skin, envelope, envelope.corners.size() <= 8 ? 16 : 6);
  }
  return skin;
}

}  // namespace linkwork::detail
