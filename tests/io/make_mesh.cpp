// Meshes from triangles, against a plain loop over those triangles. LINKWORK_MESH_SEEDS sets the
// number of seeded meshes.

#include <cstdlib>
#include <linkwork/io/make_mesh.hpp>

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/soup.hpp"

using namespace support;
using Catch::Matchers::ContainsSubstring;

namespace {

double between(const lw::Shape& first, const lw::Shape& second) {
  return support::separation(first, second).distance;
}

bool is_inside(const SeededSoup& soup, const Vector3d& point) {
  return std::abs(soup.shell.winding_number(point)) > 0.5;
}

}  // namespace

TEST_CASE("A mesh encloses its triangles and their inside, to its tolerance", "[meshes]") {
  const char* const wanted = std::getenv("LINKWORK_MESH_SEEDS");
  int near = 0, within = 0;
  for (int seed = 0; seed < (wanted != nullptr ? std::atoi(wanted) : 3 * soup_kind_count); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const double size = random.between(0.02, 0.07);
    const SeededSoup soup = random_soup(random, seed % soup_kind_count, size);
    const double tolerance = std::array{0.002, 0.001, 0.005}[static_cast<std::size_t>(seed % 3)];
    const lw::Mesh mesh = soup.drawn.mesh({.tolerance = tolerance});

    for (const Vector3d& corner : soup.drawn.corners)
      REQUIRE(between(mesh, lw::Sphere{corner, 0}) == 0);
    for (int i = 0; i < 150; ++i) {
      const Vector3d place = random.vector(3, i % 10 == 0 ? 0.3 : 1.2 * size);
      const Numbers numbers = random_shape(random, i < 100 ? sphere : i % kind_count, size / 8);
      const lw::Shape probe = moved(Isometry3d(Eigen::Translation3d(place)), numbers.shape());
      const bool is_within =
          numbers.kind != half_space && is_inside(soup, place + numbers.vector(0));
      const double exact = is_within ? -numbers.radius() : soup.drawn.distance(probe);
      const double found = between(mesh, probe);
      CAPTURE(i, exact, found);
      REQUIRE(found <= exact + 1e-15);
      if (exact <= mesh.range()) REQUIRE(found >= exact - tolerance);
      near += !is_within && exact > tolerance && exact < 0.02 ? 1 : 0;
      within += is_within ? 1 : 0;
    }
  }
  CHECK(near > 500);
  CHECK(within > 100);
}

TEST_CASE("Two meshes are as far apart as their triangles, to their tolerances", "[meshes]") {
  const Soup ring = torus(0.05, 0.008, 12, 4);
  const lw::Mesh mesh = ring.mesh();
  Random random(0);
  int linked = 0;
  for (int i = 0; i < 20; ++i) {
    const Isometry3d X = Eigen::Translation3d(Vector3d(0.05, 0, 0) + random.vector(3, 0.02)) *
                         Eigen::AngleAxisd(random.between(0.8, 2.3), Vector3d::UnitX());
    Soup other;
    other.add(ring, X);
    const double exact = ring.distance(other), found = between(mesh, moved(X, mesh));
    CHECK(found <= exact);
    CHECK(found >= exact - 2 * mesh.tolerance());
    linked += found > 0 ? 1 : 0;
  }
  CHECK(linked > 10);
}

TEST_CASE("A ball in a closed mesh touches it, and a ball in an open one does not", "[meshes]") {
  const lw::Sphere ball{{0, 0, 0}, 0.01};
  CHECK(between(cuboid({0.2, 0.3, 0.1}).mesh(), ball) <= 0);
  CHECK(between(cuboid({0.2, 0.3, 0.1}).mesh(), cuboid({0.01, 0.01, 0.01}).mesh()) == 0);
  CHECK(between(cuboid({0.2, 0.3, 0.1}, false).mesh(), ball) == Catch::Approx(0.089).margin(0.001));
  CHECK(between(cuboid({0.006, 0.006, 0.1}, false).mesh(), lw::Sphere{{0, 0, -0.09}, 0.003}) > 0);

  for (const double tolerance : {0.001, 0.002, 0.005}) {
    CAPTURE(tolerance);
    CHECK(between(pierced_ball(0.03, 0.005).mesh({.tolerance = tolerance}), ball) <= 0);
    CHECK(between(pierced_ball(0.03, 0.0103).mesh({.tolerance = tolerance}), ball) > 0.01);
  }
}

TEST_CASE("Beyond its range a mesh is no nearer than its hull", "[meshes]") {
  const Soup ring = torus(0.5, 0.02, 12, 4);
  const lw::Sphere above{{0, 0, 0.3}, 0};
  const double exact = ring.distance(above);
  CHECK(between(ring.mesh(), above) >= 0.28 - 0.002);
  CHECK(between(ring.mesh(), above) <= exact);
  CHECK(between(ring.mesh({.range = 1}), above) >= exact - 0.002);
  CHECK(between(ring.mesh({.range = infinity}), above) >= exact - 0.002);
}

TEST_CASE("A mesh may be a sliver, a line or a point", "[meshes]") {
  const Vector3d a(0.1, 0.2, 0.3), b(0.5, 0.2, 0.3);
  for (const Vector3d& c : {a, Vector3d((a + b) / 2), Vector3d(0.3, 0.2 + 1e-12, 0.3)}) {
    for (const Vector3d& end : {a, b}) {
      Soup soup;
      soup.add(a, end, c);
      const lw::Sphere ball{{0.1, 0.2, 0.35}, 0};
      CHECK(between(soup.mesh(), ball) <= 0.05);
      CHECK(between(soup.mesh(), ball) > 0.05 - 1e-5);
    }
  }
}

TEST_CASE("A mesh is scaled and mirrored, and its copies share its data", "[meshes]") {
  Soup part;
  part.add(torus(50, 10, 10, 4), Isometry3d(Eigen::Translation3d(100, 0, 0)));
  const lw::Mesh mesh = part.mesh({.scale = {-0.001, 0.001, 0.002}});
  CHECK(mesh.vertices().cols() == 40);
  CHECK(mesh.triangles().cols() == 80);
  CHECK(mesh.vertices().row(0).maxCoeff() == Catch::Approx(-0.04));
  CHECK(between(mesh, lw::HalfSpace{{0, 0, 1}, -0.05}) == Catch::Approx(0.029).margin(0.001));

  const Isometry3d X(Eigen::Translation3d(0.1, 0, 0));
  double distance = 0;
  CHECK(allocations_during([&] { distance = between(moved(X, mesh), lw::Sphere<>{}); }) == 0);
  CHECK(distance > 0.03);
  CHECK(std::isnan(between(lw::Mesh(), lw::Sphere<>{})));
}

TEST_CASE("Bad triangles and options are refused with their cause", "[meshes]") {
  Soup box = cuboid({0.1, 0.1, 0.1});
  CHECK_THROWS_WITH(Soup().mesh(), ContainsSubstring("no triangle"));
  CHECK_THROWS_WITH(box.mesh({.scale = {1, 0, 1}}), ContainsSubstring("scale"));
  for (const double bad : {0.0, -1.0, infinity, support::nan})
    CHECK_THROWS_WITH(box.mesh({.tolerance = bad}), ContainsSubstring("tolerance"));
  CHECK_THROWS_WITH(box.mesh({.range = support::nan}), ContainsSubstring("range"));
  CHECK_THROWS_WITH(box.mesh({.scale = 1e6}), ContainsSubstring("check its scale"));
  box.corners[7].y() = infinity;
  CHECK_THROWS_WITH(box.mesh(), ContainsSubstring("vertex 7"));

  const Eigen::Matrix3Xd vertices = Eigen::Matrix3d::Identity();
  for (const int bad : {-1, 3}) {
    CHECK_THROWS_WITH(lw::make_mesh(vertices, Eigen::Matrix3Xi(Eigen::Vector3i(0, 1, bad))),
                      ContainsSubstring("triangle 0"));
  }
  CHECK_THROWS_WITH(lw::make_mesh(vertices, Eigen::Matrix3Xi(3, lw::max_mesh_triangles + 1)),
                    ContainsSubstring("the most are"));
}
