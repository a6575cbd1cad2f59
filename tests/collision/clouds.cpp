// Point clouds and near pairs, against plain loops.

#include "plain_loop.hpp"
#include "simple_shapes.hpp"

using namespace support;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

namespace {

Cell ball_and_cloud(int capacity) {
  return {gantry(), tool_and_wall(ball, lw::PointCloud{capacity, 0.125}, 0.25)};
}

}  // namespace

TEST_CASE("A cloud is as near as the nearest of its points", "[collision]") {
  for (int seed = 0; seed < 90; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Cell cell =
        random_cell(random, {4, 1 + random.below(5), 1, 0.4, seed % 3 == 0 ? 0.6 : 0, true});
    const int cloud = cell.monitor().shape("cloud");
    for (const int count : {seed % 10 == 0 ? 2500 : 1 + random.below(300), 1 + seed}) {
      Eigen::Matrix3Xd points = random_points(random, count);
      if (seed % 7 == 1) points = Vector3d(points.col(0)).replicate(1, count);
      for (int i = 1; seed % 7 == 2 && i < count; i += 2)
        points.col(i) *= std::pow(10, random.between(0, 300));
      const VectorXd q = random.vector(cell.dof(), 3);
      REQUIRE(cell.set_points(cloud, points));
      check_against_plain_loop(cell, q);
      REQUIRE(cell.set_points_off_robot(cloud, points, q, random.between(0, 0.05)));
      check_against_plain_loop(cell, q);
      check_against_plain_loop(cell, random.vector(cell.dof(), 3));
    }
  }
}

TEST_CASE("A blind camera is a stop, and an empty view is not", "[collision]") {
  Cell cell = ball_and_cloud(2);
  const VectorXd q = column({0, 0, 1, 0});
  const auto is_clear = [&] {
    CHECK(cell.certify(q, q).clear() == !cell.check(q).stop());
    return !cell.check(q).stop();
  };
  CHECK_FALSE(is_clear());
  CHECK(cell.set_enabled(1, false));
  CHECK(is_clear());
  CHECK(cell.set_enabled(1, true));
  CHECK_FALSE(is_clear());
  CHECK(cell.set_points(1, Eigen::Matrix3Xd(3, 0)));
  CHECK(is_clear());
  CHECK_FALSE(cell.gradient(q, {0, 1}));

  Eigen::Matrix3Xd points = Eigen::Matrix3Xd::Constant(3, 4, std::nan(""));
  points.col(3) << 0, -infinity, 0;
  for (int finite = 0; finite <= 3; ++finite) {
    points.leftCols(finite).setZero();
    CHECK(cell.set_points(1, points) == (finite == 1 || finite == 2));
    CHECK(is_clear() == (finite == 1 || finite == 2));
  }
  CHECK_FALSE(cell.set_points_off_robot(1, points.leftCols(1), column({0}), 0.01));
  CHECK_FALSE(cell.set_points_off_robot(1, points.leftCols(1), q, -1));
  CHECK_FALSE(is_clear());
  CHECK(cell.set_points_off_robot(1, points.leftCols(1), VectorXd::Zero(4), 0));
  CHECK_FALSE(cell.check(VectorXd::Zero(4)).stop());

  CHECK_THROWS_WITH(ball_and_cloud(0), ContainsSubstring("capacity"));
  CHECK_THROWS_WITH(ball_and_cloud(lw::max_cloud_points + 1), ContainsSubstring("capacity"));
  CHECK(std::isnan(support::separation(ball, lw::PointCloud{1}).distance));
}

TEST_CASE("Points may be floats, strided or an expression", "[collision]") {
  lw::Monitor<> monitor = ball_and_cloud(2).monitor();
  const auto distance = [&] { return monitor.separation(VectorXd::Zero(4), {0, 1}).distance; };
  const std::array<float, 8> padded{9, 0, 0, -1, 0, 2, 0, -1};
  CHECK(
      monitor.set_points(1, Eigen::Map<const Eigen::Matrix4Xf>(padded.data(), 4, 2).topRows<3>()));
  CHECK(distance() == 1.75);
  CHECK(monitor.set_points(1, 3 * Eigen::MatrixXd::Identity(2, 3).transpose()));
  CHECK(distance() == 2.75);
  CHECK_FALSE(monitor.gradient(VectorXd::Zero(4), {0, 1}));
  CHECK(monitor.gradient(column({1, 0, 0, 0}), {0, 1}).value().isApprox(column({-1, 0, 0, 0})));
  CHECK(
      monitor.set_points(1, Eigen::Matrix3Xd::Constant(3, 1, std::numeric_limits<double>::max())));
  CHECK(distance() > 1e59);
  CHECK_FALSE(monitor.set_points(1, Eigen::MatrixXd::Ones(2, 1)));
}

TEST_CASE("A long slide along a wall of points takes few steps", "[collision]") {
  Cell cell = ball_and_cloud(10'000);
  Eigen::Matrix3Xd wall(3, 10'000);
  for (int i = 0; i < wall.cols(); ++i)
    wall.col(i) << (i % 100) / 50.0, std::floor(i / 100.0) / 50, 0;
  REQUIRE(cell.set_points(1, wall));
  const lw::Certificate slide = cell.certify(column({0, 1, 0.51, 0}), column({2, 1.3, 0.51, 1}));
  CHECK(slide.clear());
  CHECK(slide.evaluations < 300);
  const lw::Certificate away = cell.retreat(column({1, 1, 0.4, 0}), column({1, 1, 0.401, 0.01}));
  CHECK(away.clear());
  CHECK(away.evaluations < 10);
}

TEST_CASE("Near pairs are those of a plain loop, in order and with their gradients",
          "[collision]") {
  int gradients = 0;
  for (int seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Cell cell = random_cell(
        random, {1 + random.below(7), 1 + random.below(10),
                 1 + random.below(seed % 15 == 0 ? 100 : 6), 0.3, seed % 3 == 0 ? 0.3 : 0, true});
    for (int i = 0; i < 10; ++i) cell.change_somehow(random, random.vector(cell.dof(), 3));
    const VectorXd q = random.vector(cell.dof(), 3);
    const double range = seed % 10 == 0 ? infinity : random.between(0, 1.5);
    List<Measured> expected = cell.measure(q);
    std::erase_if(expected, [&](const Measured& entry) {
      return !(entry.distance <= range && entry.distance < infinity);
    });
    std::ranges::sort(expected, {}, &Measured::distance);

    List<lw::NearPair<>> found(static_cast<std::size_t>(random.below(12)));
    REQUIRE(cell.near_pairs(q, range, found) == std::ssize(expected));
    for (std::size_t i = 0; i < std::min(found.size(), expected.size()); ++i) {
      const auto& [pair, distance, on_moving, on_other, normal, gradient] = found[i];
      CHECK(distance == Approx(expected[i].distance).margin(1e-10).epsilon(0));
      CHECK(distance == Approx(cell.measure(q, pair).distance).margin(1e-10).epsilon(0));
      CHECK((on_other - on_moving).norm() == Approx(std::abs(distance)).margin(1e-10));
      if (!cell.gradient(q, pair)) continue;
      const VectorXd nudge = random.vector(cell.dof(), 1e-6);
      const double change =
          cell.measure(q + nudge, pair).distance - cell.measure(q - nudge, pair).distance;
      CHECK(2 * gradient.dot(nudge) == Approx(change).margin(2e-10));
      ++gradients;
    }
  }
  CHECK(gradients > 200);

  const Cell cell(gantry(), tool_and_wall(ball, table, 0));
  std::array<lw::NearPair<>, 1> one;
  CHECK(cell.near_pairs(VectorXd::Zero(4), 1, one) == 1);
  CHECK(one[0].gradient.isZero(0));
  for (const double bad : {-1.0, std::nan("")})
    CHECK(cell.near_pairs(VectorXd::Zero(4), bad, one) == -1);
  CHECK(std::isnan(one[0].distance));
}
