// The shapes' types, and input that the reference cases lack.

#include "support/shapes.hpp"

#include "support/allocations.hpp"
#include "support/catch.hpp"

using namespace support;

namespace {

bool is_nan(const lw::Separation<>& s) {
  return std::isnan(s.distance) && std::isnan(s.on_first.x()) && std::isnan(s.on_second.y()) &&
         std::isnan(s.normal.z());
}

double between(const lw::Shape& a, const lw::Shape& b) {
  return support::separation(a, b).distance;
}

}  // namespace

TEMPLATE_TEST_CASE("Shapes deduce their scalar from Eigen expressions", "[geometry]", float,
                   double) {
  using T = TestType;
  using Vector = Eigen::Vector3<T>;
  const Vector u = Vector::UnitX(), v = Vector::UnitY(), w = Vector::UnitZ();
  const lw::Sphere ball{5 * w, 0.5};
  const lw::Capsule rod{3 * w - u, 3 * w + u, 0.25};
  const lw::Triangle fin{-u - v, u - v, v};
  const lw::Rectangle plate{Vector::Zero(), u, 2 * v};
  const lw::Box block{-w, u, v, 2 * w};
  const lw::HalfSpace floor{2 * w, -4};
  static_assert(std::same_as<decltype(ball), const lw::Sphere<T>>);
  static_assert(std::same_as<decltype(lw::distance(fin, plate)), T>);
  static_assert(noexcept(lw::separation(rod, block)));
  static_assert(!lw::detail::ShapePair<lw::HalfSpace<T>, lw::HalfSpace<T>>);

  const auto is_near = [](T actual, double expected) {
    return std::abs(static_cast<double>(actual) - expected) <=
           8 * static_cast<double>(std::numeric_limits<T>::epsilon());
  };
  CHECK(is_near(lw::distance(ball, rod), 1.25));
  CHECK(is_near(lw::distance(fin, rod), 2.75));
  CHECK(is_near(lw::distance(rod, plate), 2.75));
  CHECK(is_near(lw::distance(floor, block), -1));
  CHECK(lw::distance(plate, block) == 0);

  Eigen::Transform<T, 3, Eigen::Isometry> X = Eigen::Transform<T, 3, Eigen::Isometry>::Identity();
  X.translation() = w;
  CHECK(is_near(lw::distance(X * floor, ball), 5.5));

  const long allocations = allocation_count();
  const auto s = lw::separation(block, ball);
  CHECK(allocation_count() == allocations);
  CHECK(is_near(s.distance, 3.5));
  CHECK(is_near(s.on_first.z(), 1));
  CHECK(is_near(s.on_second.z(), 4.5));
  CHECK(is_near(s.normal.z(), 1));
}

TEST_CASE("A distance in float is that in double, rounded", "[geometry]") {
  Random random(2);
  for (int i = 0; i < 200; ++i) {
    Numbers a = random_shape(random, capsule, 1), b = random_shape(random, triangle, 1);
    for (Numbers* numbers : {&a, &b}) {
      for (double& x : numbers->values) x = std::round(x * 0x1p20) / 0x1p20;  // exact in float
    }
    const auto single = [](const Vector3d& p) { return Eigen::Vector3f(p.cast<float>()); };
    const lw::Capsule rod{single(a.vector(0)), single(a.vector(1)), static_cast<float>(a.radius())};
    const lw::Triangle fin{single(b.vector(0)), single(b.vector(1)), single(b.vector(2))};
    const double expected = between(a.shape(), b.shape());
    CHECK(std::abs(static_cast<double>(lw::distance(rod, fin)) - expected) <=
          0x1p-24 * std::abs(expected) + 1e-14);
  }
}

TEST_CASE("A non-finite number in any field gives NaN", "[geometry]") {
  Random random(3);
  for (int kind = 0; kind < kind_count; ++kind) {
    for (int other = 0; other < kind_count; ++other) {
      const lw::Shape good = random_shape(random, other, 1).shape();
      for (int field = 0; field < Numbers::count(kind); ++field) {
        for (const double bad : {support::nan, infinity, -infinity}) {
          CAPTURE(kind, other, field, bad);
          Numbers spoilt = random_shape(random, kind, 1);
          spoilt.values[field] = bad;
          CHECK(is_nan(support::separation(spoilt.shape(), good)));
          CHECK(is_nan(support::separation(good, spoilt.shape())));
        }
      }
    }
  }
}

TEST_CASE("Shapes that mean nothing give NaN", "[geometry]") {
  const lw::Sphere ball{{0, 0, 1}, 0.5};
  CHECK(is_nan(support::separation(ball, lw::Sphere{{0, 0, 9}, -1})));
  CHECK(is_nan(support::separation(ball, lw::Sphere{{0, 0, 1e200}, 1})));
  CHECK(is_nan(support::separation(ball, lw::HalfSpace{{0, 0, 0}, 1})));
  CHECK(is_nan(support::separation(lw::HalfSpace<>{}, lw::HalfSpace<>{})));
}

TEST_CASE("A transform that is not rigid gives NaN, and no shape of another size", "[geometry]") {
  Random random(5);
  const lw::Sphere far{{0, 0, 9}, 0.5};
  const auto scaled = [](double scale) { return Eigen::Affine3d(Eigen::Scaling(1.0, scale, 1.0)); };
  for (int kind = 0; kind < kind_count; ++kind) {
    const lw::Shape shape = random_shape(random, kind, 1).shape();
    CAPTURE(kind);
    CHECK(between(scaled(1) * shape, far) == between(shape, far));
    for (const double scale : {0.0, 0.99, 1000.0})
      CHECK(is_nan(support::separation(scaled(scale) * shape, far)));
  }
}

TEST_CASE("A mirror reflects a shape", "[geometry]") {
  const Eigen::Affine3d mirror(Eigen::Scaling(1.0, -1.001, 1.0));
  CHECK((mirror * lw::Sphere({1, 2, 3}, 1)).centre.isApprox(Eigen::Vector3d(1, -2, 3), 1e-14));
}

TEST_CASE("A half-space's normal may have any length", "[geometry]") {
  for (const double x : {5e-324, 1e-320, 1e-200, 1.0, 1e200, 1.7e308}) {
    CAPTURE(x);
    const double distance = between(lw::Sphere{{1, 1, 0}, 0}, lw::HalfSpace{{x, x, 0}, 0});
    CHECK(std::abs(distance - std::sqrt(2.0)) <= 1e-15);
  }
}

TEST_CASE("A needle of a triangle ends at its tip", "[geometry]") {
  Random random(4);
  double worst = 0;
  for (int i = 0; i < 20'000; ++i) {
    const Numbers ends = random_shape(random, capsule, 1);
    const Vector3d base = 0.01 * ends.vector(0), tip = ends.vector(1);
    const Vector3d beside = base + random.below(3) * 1e-16 * random_shape(random, 0, 1).vector(0);
    const Vector3d beyond = tip + random.between(0.1, 3) * (tip - base);
    const double distance = between(lw::Sphere{beyond, 0}, lw::Triangle{base, beside, tip});
    worst = std::max(worst, std::abs(distance - (beyond - tip).norm()));
  }
  CHECK(worst <= 1e-14);
}
