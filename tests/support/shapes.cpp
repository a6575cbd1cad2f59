#include "support/shapes.hpp"

namespace support {
namespace {

double to_segment(const Vector3d& p, const Vector3d& a, const Vector3d& b) {
  const Vector3d along = b - a;
  const double square = along.squaredNorm();
  const double t = square > 0 ? std::clamp(along.dot(p - a) / square, 0.0, 1.0) : 0;
  return (a + t * along - p).norm();
}

/// A sliver's normal is ill-conditioned, so this drops the point onto the longest edge's line and
/// measures to the triangle's cross-section there.
double to_triangle(const Vector3d& p, Vector3d a, Vector3d b, Vector3d c) {
  const double edges = std::min({to_segment(p, a, b), to_segment(p, b, c), to_segment(p, c, a)});
  if ((c - a).norm() > (b - a).norm()) std::swap(b, c);
  if ((c - b).norm() > (b - a).norm()) std::swap(a, c);
  if ((p - c).dot(b - a) > 0) std::swap(a, b);
  const double foot = (p - a).dot(b - a), apex = (c - a).dot(b - a);
  if (!(foot > 0 && foot <= apex)) return edges;
  return std::min(
      edges, to_segment(p, a + foot / (b - a).squaredNorm() * (b - a), a + foot / apex * (c - a)));
}

}  // namespace

int Numbers::count(int kind) { return List<int>{4, 7, 9, 9, 12, 4}[kind]; }

double Numbers::largest() const {
  double result = 0;
  for (const double x : values) result = std::max(result, std::abs(x));
  return result;
}

Numbers Numbers::scaled(double factor) const {
  Numbers result = *this;
  for (int i = kind == half_space ? 3 : 0; i < count(kind); ++i) result.values[i] *= factor;
  return result;
}

lw::Shape Numbers::shape() const {
  if (kind == sphere) return lw::Sphere{vector(0), radius()};
  if (kind == capsule) return lw::Capsule{vector(0), vector(1), radius()};
  if (kind == triangle) return lw::Triangle{vector(0), vector(1), vector(2)};
  if (kind == rectangle) return lw::Rectangle{vector(0), vector(1), vector(2)};
  if (kind == box) return lw::Box{vector(0), vector(1), vector(2), vector(3)};
  return lw::HalfSpace{vector(0), values.back()};
}

double Numbers::core_distance(const Vector3d& point) const {
  if (kind == sphere) return (point - vector(0)).norm();
  if (kind == capsule) return to_segment(point, vector(0), vector(1));
  if (kind == triangle) return to_triangle(point, vector(0), vector(1), vector(2));
  if (kind == half_space) return (vector(0).dot(point) - values.back()) / vector(0).norm();
  Vector3d rest = point - vector(0);
  for (int i = 1; i < count(kind) / 3; ++i) {
    const Vector3d edge = vector(i);
    if (edge.norm() > 0) rest -= std::clamp(rest.dot(edge) / edge.squaredNorm(), -1.0, 1.0) * edge;
  }
  return rest.norm();
}

Numbers random_shape(Random& random, int kind, double size) {
  Numbers result{kind, {}};
  const Isometry3d X = random.placement();
  for (int i = 0; i < Numbers::count(kind) / 3; ++i) {
    Vector3d v{random.between(-size, size), random.between(-size, size),
               random.between(-size, size)};
    if (kind == half_space) v = X.linear().col(2);
    if (kind >= rectangle && i > 0)
      v = X.linear().col(i - 1) * random.between(0, size) * (random.chance(0.2) ? 1e-3 : 1);
    for (const double x : v) result.values.push_back(x);
  }
  if (kind <= capsule)
    result.values.push_back(random.chance(0.3) ? 0 : random.between(0, size / 8));
  if (kind == half_space) result.values.push_back(random.between(-4 * size, 0));
  return result;
}

lw::Shape random_any_shape(Random& random, int kind, double size) {
  if (kind < kind_count) return random_shape(random, kind, size).shape();
  const Numbers frame = random_shape(random, box, size);
  if (kind == cylinder) {
    return lw::Cylinder{frame.vector(0) - frame.vector(1), frame.vector(0) + frame.vector(1),
                        frame.vector(2).norm()};
  }
  // Points within the box or on its faces, or on a curved surface.
  const bool is_round = random.chance(0.5);
  std::vector<Vector3d> points;
  for (int count = 1 + random.below(40); count > 0; --count) {
    Vector3d p = random.vector(3, 2).cwiseMax(-1).cwiseMin(1);
    if (is_round) p.normalize();
    points.emplace_back(frame.vector(0) + p.x() * frame.vector(1) + p.y() * frame.vector(2) +
                        p.z() * frame.vector(3));
  }
  return lw::Convex(points);
}

std::pair<List<Vector3d>, double> hull_points(const lw::Shape& shape) {
  if (const auto* ball = std::get_if<lw::Sphere<>>(&shape)) return {{ball->centre}, ball->radius};
  if (const auto* rod = std::get_if<lw::Capsule<>>(&shape)) return {{rod->a, rod->b}, rod->radius};
  if (const auto* face = std::get_if<lw::Triangle<>>(&shape))
    return {{face->a, face->b, face->c}, 0};
  List<Vector3d> points;
  if (const auto* hull = std::get_if<lw::Convex>(&shape)) {
    const Eigen::Matrix3Xd columns = hull->points();
    for (Eigen::Index i = 0; i < columns.cols(); ++i) points.emplace_back(columns.col(i));
    return {points, 0};
  }
  const auto* flat = std::get_if<lw::Rectangle<>>(&shape);
  const lw::Box<> solid = flat != nullptr
                              ? lw::Box{flat->centre, flat->u, flat->v, Vector3d::Zero()}
                              : std::get<lw::Box<>>(shape);
  for (int k = 0; k < 8; ++k) {
    const auto sign = [&](int bit) { return (k & bit) == 0 ? -1.0 : 1.0; };
    points.emplace_back(solid.centre + sign(1) * solid.u + sign(2) * solid.v + sign(4) * solid.w);
  }
  return {points, 0};
}

lw::Separation<> separation(const lw::Shape& first, const lw::Shape& second) {
  return lw::separation(first, second);
}

lw::Shape moved(const Isometry3d& X, const lw::Shape& shape) { return X * shape; }

}  // namespace support
