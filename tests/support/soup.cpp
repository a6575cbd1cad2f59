#include "support/soup.hpp"

#include <linkwork/io/make_mesh.hpp>
#include <numbers>

namespace support {
namespace {

constexpr double whole_turn = 2 * std::numbers::pi;

Vector3d on_unit_ball(double around, double from_top) {
  return {std::cos(around) * std::sin(from_top), std::sin(around) * std::sin(from_top),
          std::cos(from_top)};
}

/// The angle of a share of a turn, such that the last column meets the first exactly.
double turned(double share) { return share == 1 ? 0 : whole_turn * share; }

Soup lumpy_ball(Random& random, double size) {
  const Vector3d waves = random.vector(3, 6);
  return sheet(12, 8, [&](double u, double v) -> Vector3d {
    const Vector3d n = on_unit_ball(v == 1 ? 0 : turned(u), whole_turn * (1 - v) / 2);
    const Vector3d exact = v == 0 ? Vector3d(0, 0, -1) : n;
    return size * (0.75 + 0.25 * std::sin(waves.dot(exact))) * exact;
  });
}

/// Turns some triangles over, repeats some, and adds some with no area.
Soup spoilt(Random& random, const Soup& soup) {
  const double turned_over = random.below(3) / 2.0;
  Soup result;
  for (int i = 0; i < std::ssize(soup.corners); i += 3) {
    const int second = random.chance(turned_over) ? 2 : 1;
    const Vector3d &a = soup.corners[i], &b = soup.corners[i + second],
                   &c = soup.corners[i + 3 - second];
    result.add(a, b, c);
    if (random.chance(0.05)) result.add(c, b, a);
    if (random.chance(0.05)) result.add(a, b, b);
  }
  return result;
}

}  // namespace

void Soup::add(const Vector3d& a, const Vector3d& b, const Vector3d& c) {
  corners.insert(corners.end(), {a, b, c});
}

void Soup::add(const Soup& other, const Isometry3d& X) {
  for (const Vector3d& p : other.corners) corners.push_back(X * p);
}

lw::Mesh Soup::mesh(const lw::MeshOptions& options) const {
  const auto count = static_cast<int>(corners.size());
  Eigen::Matrix3Xd vertices(3, count);
  Eigen::Matrix3Xi triangles(3, count / 3);
  for (int i = 0; i < count; ++i) {
    vertices.col(i) = corners[i];
    triangles(i % 3, i / 3) = i;
  }
  return lw::make_mesh(vertices, triangles, options);
}

double Soup::distance(const lw::Shape& shape) const {
  double least = infinity;
  for (int i = 0; i < std::ssize(corners); i += 3) {
    const lw::Triangle face{corners[i], corners[i + 1], corners[i + 2]};
    least = std::min(least, support::separation(face, shape).distance);
  }
  return least;
}

double Soup::distance(const Soup& other) const {
  double least = infinity;
  for (int i = 0; i < std::ssize(corners); i += 3) {
    const Vector3d &a = corners[i], &b = corners[i + 1], &c = corners[i + 2];
    const double reach = std::max((b - a).norm(), (c - a).norm());
    if (other.distance(lw::Sphere{a, reach}) < least)
      least = std::min(least, other.distance(lw::Triangle{a, b, c}));
  }
  return least;
}

/// By the formula of Van Oosterom and Strackee (1983).
double Soup::winding_number(const Vector3d& point) const {
  double sum = 0;
  for (int i = 0; i < std::ssize(corners); i += 3) {
    const auto towards = [&](int k) -> Vector3d { return (corners[i + k] - point).normalized(); };
    const Vector3d a = towards(0), b = towards(1), c = towards(2);
    sum += std::atan2(a.dot(b.cross(c)), 1 + a.dot(b) + b.dot(c) + c.dot(a));
  }
  return sum / whole_turn;
}

Soup sheet(int columns, int rows, const std::function<Vector3d(double, double)>& at) {
  const auto corner = [&](int i, int j) { return at(1.0 * i / columns, 1.0 * j / rows); };
  Soup soup;
  for (int i = 0; i < columns; ++i) {
    for (int j = 0; j < rows; ++j) {
      soup.add(corner(i, j), corner(i + 1, j), corner(i + 1, j + 1));
      soup.add(corner(i, j), corner(i + 1, j + 1), corner(i, j + 1));
    }
  }
  return soup;
}

Soup cuboid(const Vector3d& half, bool with_top) {
  Soup soup;
  for (int face = 0; face < (with_top ? 6 : 5); ++face) {
    const int axis = face / 2;
    const double sign = face % 2 == 0 ? -1 : 1;
    soup.add(sheet(1, 1, [&](double u, double v) -> Vector3d {
      Vector3d p;
      p[axis] = sign;
      p[(axis + 1) % 3] = sign * (2 * u - 1);
      p[(axis + 2) % 3] = 2 * v - 1;
      return half.cwiseProduct(p);
    }));
  }
  return soup;
}

Soup torus(double radius, double tube, int columns, int rows) {
  return sheet(columns, rows, [&](double u, double v) -> Vector3d {
    const double out = radius + tube * std::cos(turned(v));
    return {out * std::cos(turned(u)), out * std::sin(turned(u)), tube * std::sin(turned(v))};
  });
}

Soup pierced_ball(double radius, double hole) {
  const double rim = std::asin(hole / 2 / radius);
  return sheet(16, 6, [&](double u, double v) -> Vector3d {
    if (v == 0) return {0, 0, -radius};
    return radius * on_unit_ball(turned(u), std::lerp(whole_turn / 2, rim, v));
  });
}

SeededSoup random_soup(Random& random, int kind, double size) {
  const auto half = [&] {
    Vector3d lengths;
    for (double& length : lengths) length = size * random.between(0.15, 0.6);
    return lengths;
  };
  const auto turn = [&] { return Isometry3d(random.placement().linear()); };
  Soup shell, rest;
  if (kind == ring) shell = torus(0.7 * size, size * random.between(0.05, 0.3), 10, 5);
  if (kind == lumps || kind == hollow) shell = lumpy_ball(random, size);
  if (kind == hollow) rest = cuboid(half() / 3);
  for (int i = 0; kind == crossed_boxes && i < 3; ++i)
    shell.add(cuboid(half()), turn() * Eigen::Translation3d(half() / 2));
  if (kind == thin) {
    const double height = random.chance(0.3) ? 0 : size * random.between(0, 0.3);
    rest = sheet(6, 3, [&](double u, double v) -> Vector3d {
      return {size * (u - 0.5), size * (v - 0.5), height * std::sin(7 * u + 2 * v)};
    });
  }
  if (kind == bin) rest = cuboid(half() + Vector3d::Constant(0.01), false);
  if (kind == holed) rest = pierced_ball(size, random.between(0, 0.005));

  const Isometry3d X = turn();
  SeededSoup result;
  result.shell.add(kind == holed ? pierced_ball(size, 0) : shell, X);
  rest.add(shell);
  result.drawn.add(spoilt(random, rest), X);
  return result;
}

}  // namespace support
