// Cylinders and convex shapes, on pairs that are built to be a known distance apart.
// LINKWORK_ITERATED_PAIRS sets the number of pairs, and prints the worst errors.

#include <cstdlib>
#include <functional>
#include <iostream>
#include <map>

#include "support/catch.hpp"
#include "support/shapes.hpp"

using namespace support;

namespace {

constexpr double epsilon = std::numeric_limits<double>::epsilon();

// How much too small a distance may be, for shapes of size 1. It is more within the near gap.
constexpr double documented_error = 1e-9, documented_near_error = 1e-8, near_gap = 1e-3;

/// A shape, and its furthest points along any unit vector. Where several are equally far, it gives
/// one from their midst.
struct Known {
  lw::Shape shape;
  std::function<Vector3d(const Vector3d&)> furthest;
};

Vector3d mean_of_furthest(const List<Vector3d>& points, const Vector3d& n) {
  double top = -infinity, count = 0;
  for (const Vector3d& p : points) top = std::max(top, n.dot(p));
  Vector3d sum = Vector3d::Zero();
  for (const Vector3d& p : points) {
    if (n.dot(p) < top) continue;
    sum += p;
    ++count;
  }
  return sum / count;
}

Known known(Random& random, int kind) {
  const lw::Shape shape = random_any_shape(random, kind, 1);
  if (const auto* can = std::get_if<lw::Cylinder<>>(&shape)) {
    return {shape, [c = *can](const Vector3d& n) -> Vector3d {
              const Vector3d axis = (c.b - c.a).normalized();
              const Vector3d outward = axis.cross(n.cross(axis));
              return mean_of_furthest({c.a, c.b}, n) +
                     (outward.norm() > 4 * epsilon ? c.radius : 0) * outward.normalized();
            }};
  }
  const auto [corners, radius] = hull_points(shape);
  return {shape, [points = corners, r = radius](const Vector3d& n) -> Vector3d {
            return mean_of_furthest(points, n) + r * n;
          }};
}

/// Placing a cylinder rounds its ends, which tilts the rim of a short one.
double moved_by_rounding(const lw::Shape& shape) {
  const auto* can = std::get_if<lw::Cylinder<>>(&shape);
  return can != nullptr ? 4 * epsilon * can->radius / (can->b - can->a).norm() : 0;
}

}  // namespace

TEST_CASE("Iterated distances match pairs built to be that far apart", "[distances]") {
  const char* const wanted = std::getenv("LINKWORK_ITERATED_PAIRS");
  std::map<std::pair<int, int>, std::pair<double, double>> worst;
  Random random(0);
  for (int i = 0; i < (wanted != nullptr ? std::atoi(wanted) : 8000); ++i) {
    const int first_kind = cylinder + i % 2, second_kind = i / 2 % any_kind_count;
    const Known first = known(random, first_kind);

    // Seeded shapes often lie along the axes, so these normals meet whole faces and edges.
    Vector3d n = Vector3d::Unit(random.below(3));
    if (random.chance(0.7))
      n += random.vector(3, std::pow(10, std::min(0.5, random.between(-9, 9))));
    n.normalize();
    const double exact = random.chance(0.1) ? 0 : std::pow(10, random.between(-9, 0.5));
    const Vector3d across = first.furthest(n) + exact * n;

    lw::Shape second = lw::HalfSpace{-n, -n.dot(across)};
    if (second_kind != half_space) {
      const Known other = known(random, second_kind);
      second = moved(Isometry3d(Eigen::Translation3d(across - other.furthest(-n))), other.shape);
    }
    const bool swap = random.chance(0.5);
    const lw::Separation<> found =
        swap ? support::separation(second, first.shape) : support::separation(first.shape, second);
    const double size = 1 + across.cwiseAbs().maxCoeff(), error = (found.distance - exact) / size;
    CAPTURE(i, first_kind, second_kind, exact, error);
    auto& [apart, near] = worst[std::minmax(first_kind, second_kind)];
    double& most = exact < near_gap ? near : apart;
    most = std::max(most, -error);
    CHECK(error <= moved_by_rounding(second));
    CHECK(-error <= (exact < near_gap ? documented_near_error : documented_error));
    CHECK((found.on_first + found.distance * found.normal - found.on_second).norm() <= 1e-14);
    for (const auto& [point, shape] : {std::pair(found.on_first, swap ? second : first.shape),
                                       std::pair(found.on_second, swap ? first.shape : second)})
      CHECK(support::separation(lw::Sphere{point, 0}, shape).distance <= 1e-4);
  }
  if (wanted == nullptr) return;
  for (const auto& [kinds, errors] : worst) {
    std::cout << kinds.first << ' ' << kinds.second << ": " << errors.first << " / "
              << errors.second << '\n';
  }
}

TEST_CASE("A cylinder has flat ends, and is solid", "[distances]") {
  const lw::Cylinder disc{{0, 0, -0.01}, {0, 0, 0.01}, 0.5};
  const auto from = [&](double x, double z) {
    return lw::distance(disc, lw::Sphere{{x, 0, z}, 0});
  };
  CHECK(from(0.2, 0.05) == Catch::Approx(0.04));
  CHECK(from(0.53, 0.05) == Catch::Approx(0.05));
  CHECK(from(0.6, 0) == Catch::Approx(0.1));
  CHECK(from(0.2, 0) == 0);
  CHECK(lw::distance(lw::HalfSpace<>{}, disc) == Catch::Approx(-0.01));

  const lw::Cylinder<float> can{{0, 0, 0}, {0, 0, 1}, 0.25F};
  CHECK(lw::distance(can, lw::Sphere<float>{{0, 1, 0.5F}, 0.25F}) == Catch::Approx(0.5));
}

TEST_CASE("A convex shape takes a matrix or a vector of points", "[distances]") {
  const Eigen::Matrix3Xd corners = Eigen::Matrix3d::Identity();
  const lw::Convex face{corners};
  const lw::Convex same{std::vector<Vector3d>{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  CHECK(face.points() == same.points());
  CHECK(lw::distance(face, lw::Sphere<>{}) == Catch::Approx(1 / std::sqrt(3.0)));
}

TEST_CASE("A bad cylinder or convex shape gives NaN", "[distances]") {
  const Vector3d lost(0, support::nan, 0), far(infinity, 0, 0), near(1, 0, 0);
  for (const lw::Shape& bad : List<lw::Shape>{
           lw::Cylinder{near, lost, 1}, lw::Cylinder{far, near, 1}, lw::Cylinder{near, -near, -1},
           lw::Convex(), lw::Convex(std::vector<Vector3d>()), lw::Convex(std::vector{near, lost})})
    CHECK(std::isnan(support::separation(bad, lw::Sphere<>{}).distance));
}
