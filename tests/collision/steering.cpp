// Steering: its projection, its limits, and slides along walls.

#include <linkwork/model/builder.hpp>

#include "simple_shapes.hpp"
#include "support/catch.hpp"
#include "support/soup.hpp"

using namespace support;
using Catch::Approx;

namespace {

/// The nearest point to `start` with A x <= b, by trying every set of active rows.
std::optional<VectorXd> nearest_by_trial(const MatrixXd& A, const VectorXd& b,
                                         const VectorXd& start) {
  std::optional<VectorXd> best;
  for (unsigned set = 0; set < 1U << A.rows(); ++set) {
    VectorXd x = start;
    List<VectorXd> basis;
    for (int i = 0; i < A.rows(); ++i) {
      if ((set >> i & 1) == 0) continue;
      VectorXd z = A.row(i);
      for (const VectorXd& known : basis) z -= known.dot(z) * known;
      if (z.norm() < 1e-7) continue;
      x -= (A.row(i).dot(x) - b[i]) / z.squaredNorm() * z;
      basis.push_back(z.normalized());
    }
    if ((A * x - b).maxCoeff() < 1e-9 && (!best || (x - start).norm() < (*best - start).norm()))
      best = x;
  }
  return best;
}

struct Slide {
  VectorXd q;
  double wobble = 0;  ///< The sum of all changes of velocity.
  double last_wobble = 0;
};

/// Steers for two seconds at 1 kHz. Every step must be certified.
Slide slide(const Cell& cell, const VectorXd& start, const VectorXd& wanted) {
  Slide result{start};
  VectorXd before = wanted;
  for (int cycle = 0; cycle < 2000; ++cycle) {
    const VectorXd v = cell.steer(result.q, wanted);
    CAPTURE(cycle);
    REQUIRE(cell.certify(result.q, result.q + 0.001 * v, {.duration = 0.001}).clear());
    result.q += 0.001 * v;
    result.wobble += (v - before).norm();
    if (cycle >= 1500) result.last_wobble += (v - before).norm();
    before = v;
  }
  return result;
}

}  // namespace

TEST_CASE("The projection finds the nearest point within half-spaces, or that none is",
          "[collision]") {
  int feasible = 0;
  for (int seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int n = 1 + random.below(4), m = 1 + random.below(7);
    MatrixXd A(m, n);
    for (int i = 0; i < m; ++i) A.row(i) = random.vector(n, 1);
    if (m > 1 && seed % 4 == 0) A.row(1) = random.between(-2, 2) * A.row(0);
    const VectorXd b = random.vector(m, 1).array() + 0.5, start = random.vector(n, 5);

    lw::detail::Projection<4> projection(start.data(), n);
    const Eigen::Map<const VectorXd> x(projection.point(), n);
    bool found = true;
    for (int worst = 0, step = 0; found && (A * x - b).maxCoeff(&worst) > 1e-11; ++step) {
      REQUIRE(step < 30);
      found = projection.enforce(VectorXd(A.row(worst)).data(), b[worst]);
    }
    const std::optional<VectorXd> expected = nearest_by_trial(A, b, start);
    REQUIRE(found == expected.has_value());
    if (found) CHECK((x - *expected).norm() < 1e-7);
    feasible += found ? 1 : 0;
  }
  CHECK(feasible > 200);
  CHECK(feasible < 390);
}

TEST_CASE("Steering takes out only what would close a pair too fast", "[collision]") {
  Cell cell(gantry(), tool_and_wall(ball, table, 0.125));
  const VectorXd q = column({0, 0, 0.271, 0});  // 0.02 above the threshold and the margin
  CHECK(cell.steer(q, column({1, 0, -3, 2})).isApprox(column({1, 0, -0.2, 2}), 1e-12));
  CHECK(cell.steer(q, column({1, 0, -0.1, 2})) == column({1, 0, -0.1, 2}));
  CHECK(cell.steer(q, column({0, 0, -3, 0}), {.approach_time = 0.5})[2] == Approx(-0.04));

  const VectorXd too_close = column({0, 0, 0.2, 0});
  CHECK(cell.steer(too_close, column({0, 0, 9, 0})) == column({0, 0, 9, 0}));
  CHECK(cell.steer(too_close, VectorXd::Zero(4)).isZero(0));
  CHECK(cell.retreat(too_close, too_close + 0.001 * cell.steer(too_close, column({1, 0, -1, 0})))
            .clear());
  CHECK(cell.steer(VectorXd::Zero(4), column({0, 0, -1, 0})).isZero(0));

  REQUIRE((cell.set_speed(1, 1) && cell.set_age(1, 0.009)));
  CHECK(cell.steer(q, column({0, 0, -3, 0}))[2] == Approx(-0.1));
  CHECK(cell.steer(q, column({0, 0, infinity, 0})).hasNaN());
  CHECK(cell.steer(q, column({0, 0})).hasNaN());
  CHECK(cell.steer(q, q, {.period = 0.2}).hasNaN());
  CHECK(cell.steer(q, q, {.margin = -1}).hasNaN());
}

TEST_CASE("Steering keeps the limits of coordinates and of coupled joints", "[collision]") {
  lw::Builder builder;
  const lw::Frame first = builder.add_joint(builder.base(), {.name = "a", .limits = {-1, 1, 2}});
  const lw::Frame second = builder.add_joint(first, {.name = "b"});
  builder.add_joint(second, {.name = "sum", .limits = {-5, 3.5}});
  builder.couple("sum", {{"a", 1}, {"b", 1}}, 0.5);
  const lw::Monitor<> monitor(
      builder.build(), {.moving = {{"ball", second, ball}},
                        .groups = {{"floor", 0, {{"floor", lw::HalfSpace({0, 0, 1}, -9)}}}}});
  const auto steer = [&](const VectorXd& q, const VectorXd& wanted) {
    return VectorXd(monitor.steer(q, wanted));
  };
  CHECK(steer(column({0, 0}), column({-7, 7})).isApprox(column({-2, 7})));
  CHECK(steer(column({0.95, 0}), column({1, 0})).isApprox(column({0.5, 0})));
  CHECK(steer(column({1.5, 0}), column({1, 1})).isApprox(column({0, 1})));
  CHECK(steer(column({1.5, 0}), column({-1, 1})) == column({-1, 1}));
  CHECK(steer(column({0, 2.9}), column({1, 2})).isApprox(column({0, 1}), 1e-12));
}

TEST_CASE("A tool that is steered at a wall slides along it without chatter", "[collision]") {
  const lw::Shape tool = GENERATE(
      lw::Shape(rod), lw::Shape(lw::Box{{0, 0, 0}, {0.5, 0, 0}, {0, 0.2, 0}, {0, 0, 0.125}}),
      lw::Shape(lw::Cylinder{{-0.5, 0, 0}, {0.5, 0, 0}, 0.125}));
  const Cell cell(gantry(), tool_and_wall(tool, table, 0.02));
  // It lands on one end and comes to lie flat, where each end in turn is the nearest.
  const Slide result = slide(cell, column({-1, 0, 0.4, 0.1}), column({0.5, 0, -1, 0.1}));
  CHECK(result.q[0] == Approx(0).margin(1e-6));
  CHECK(result.q[2] == Approx(0.146).margin(1e-4));
  CHECK(result.wobble < 3);
  CHECK(result.last_wobble < 0.01);
}

TEST_CASE("A tool that is steered into the corner of one shape comes to rest or slides",
          "[collision]") {
  Cell bin(gantry(), tool_and_wall(ball, cuboid({0.4, 4, 0.3}, false).mesh(), 0.02));
  const Slide along = slide(bin, VectorXd::Zero(4), column({0.7, 0.5, -1, 0}));
  CHECK(along.q[1] == Approx(1).margin(0.01));
  CHECK(along.last_wobble < 0.05);

  Cell seen(gantry(), tool_and_wall(ball, lw::PointCloud{3}, 0.02));
  Eigen::Matrix3Xd points(3, 3);
  points << 0.1, -0.1, 0, -0.05, -0.05, 0.1, 0, 0, 0;
  REQUIRE(seen.set_points(1, points));
  const Slide caught = slide(seen, column({0.01, 0, 0.5, 0}), column({0, 0, -1, 0}));
  CHECK(caught.q[2] > 0.09);
  CHECK(caught.last_wobble < 0.01);
}

TEST_CASE("Steered steps of seeded robots are certified", "[collision]") {
  int steps = 0, refused = 0, held_back = 0;
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const Cell cell =
        random_cell(random, {3 + random.below(5), 2, 4, 0.3, seed % 4 == 0 ? 0.4 : 0, true});
    VectorXd q = random.vector(cell.dof(), 3);
    const VectorXd wanted = random.vector(cell.dof(), 1.5);
    for (int cycle = 0; cycle < 400 && !cell.check(q).stop(); ++cycle, ++steps) {
      const VectorXd v = cell.steer(q, wanted, {.period = 0.004});
      held_back += v == wanted ? 0 : 1;
      if (!cell.certify(q, q + 0.004 * v).clear()) {
        ++refused;
        break;
      }
      q += 0.004 * v;
    }
  }
  CHECK(held_back > steps / 10);
  CHECK(held_back > 1000);
  CHECK(refused == 0);
}
