// A monitor of a floating robot, against the distances of its shapes at their poses.

#include <linkwork/geometry/distance.hpp>

#include "floating/robots.hpp"

using namespace support;

namespace {

struct Cage {
  Flyer robot;
  lw::Capsule<> body{{-0.5, 0, 0}, {0.5, 0.1, 0}, 0.05};
  lw::Sphere<> post{{0.2, 0.1, 0}, 0.4};
  lw::Scene scene{.moving = {{"body", lw::Frame(0), body}, {"tip", last_frame(robot), body}},
                  .groups = {{"cell", 0.01, {{"post", post, 0, true}}}}};
  lw::Monitor<> monitor{robot, scene};

  double distance(const VectorXd& q) const {
    const auto X = lw::poses(robot, q);
    return std::min(lw::distance(X[lw::Frame(0)] * body, post),
                    lw::distance(X[last_frame(robot)] * body, post));
  }
  double distance(const VectorXd& q, const VectorXd& step) const {
    return distance(lw::integrate(robot, q, step));
  }
};

}  // namespace

TEST_CASE("A floating robot is checked, and certified along integrate", "[floating]") {
  int clear = 0, blocked = 0;
  for (int seed = 0; seed < 6; ++seed) {
    Random random(seed);
    const Cage cage{random_flyer(random, seed)};
    const int n = cage.robot.dof();
    for (int trial = 0; trial < 60; ++trial) {
      CAPTURE(seed, trial);
      VectorXd q = random_position(random, cage.robot), step = random.vector(n, 1.5);
      q.head(3) /= 3;
      if (trial % 3 == 0) step.head(3).setZero();
      const VectorXd end = lw::integrate(cage.robot, q, step);
      if (cage.distance(q) < 0.02) continue;
      const lw::Clearance clearance = cage.monitor.check(q);
      CHECK(std::abs(clearance.groups()[0].distance - cage.distance(q)) < 1e-12);

      const lw::Certificate proof = cage.monitor.certify(q, end, {.max_evaluations = 10'000});
      double least = infinity;
      for (int i = 0; i <= 100; ++i)
        least = std::min(least, cage.distance(q, proof.proven * i / 100 * step));
      CHECK(least > 0.01);
      CHECK(proof.verdict != lw::Verdict::undecided);
      if (!proof.clear()) CHECK(cage.distance(q, proof.proven * step) < 0.01 + 1e-9);
      ++(proof.clear() ? clear : blocked);

      // To go on for a second and stop at once is the same move.
      const VectorXd brakes = VectorXd::Constant(n, 1e12);
      const auto braking =
          cage.monitor.certify_braking(q, step, 1, brakes, {.max_evaluations = 10'000});
      CHECK(std::abs(braking.proven - proof.proven) < 1e-6);

      if (const auto gradient = cage.monitor.gradient(q, clearance.groups()[0].pair)) {
        const double slope =
            (cage.distance(q, 1e-6 * step) - cage.distance(q, -1e-6 * step)) / 2e-6;
        REQUIRE(gradient->size() == n);
        CHECK(std::abs(gradient->dot(step) - slope) < 1e-6);
      }
    }
  }
  CHECK(clear > 50);
  CHECK(blocked > 20);
}

TEST_CASE("A floating robot steers, grasps, and stops for bad input", "[floating]") {
  Random random(1);
  Cage cage{lw::load_floating(own_floating_data + "urdf-cases/box.urdf")};
  lw::Monitor<>& monitor = cage.monitor;
  VectorXd q = column({0.2, 0.1, 0.7, 0, 0, 0, 1});
  const VectorXd wanted = column({0.05, 0, -1, 0, 0, 0.3});
  for (int i = 0; i < 300; ++i) {
    const VectorXd v = monitor.steer(q, wanted),
                   next = lw::integrate(cage.robot, q, VectorXd(v / 1000));
    REQUIRE(monitor.certify(q, next).clear());
    q = next;
  }
  CHECK(q[2] < 0.6);

  for (const VectorXd& bad :
       {column({5, 5, 5, 0, 0, 0, 0}), column({5, 5, 5, 0, 0, infinity, 1}), wanted}) {
    CHECK(monitor.check(bad).stop());
    CHECK(!monitor.certify(q, bad).clear());
    CHECK(!monitor.certify(bad, q).clear());
    CHECK(!monitor.certify_braking(bad, VectorXd(0 * wanted), 0, VectorXd(VectorXd::Ones(6)))
               .clear());
  }
  CHECK(!monitor.certify_braking(q, VectorXd(0 * wanted), 0, column({1, 1, 1, 1, 0, 1})).clear());

  const lw::Frame foreign = random_flyer(random, 1).frame("base");
  CHECK(!monitor.attach(monitor.shape("post"), foreign, q));
  CHECK(monitor.attach(monitor.shape("post"), cage.robot.frame("corner_x"), q));
  CHECK_THROWS_WITH(
      lw::Monitor(cage.robot, {.moving = {{"a", foreign, cage.body}}, .groups = cage.scene.groups}),
      Catch::Matchers::ContainsSubstring("another model"));

  // A file may leave its root bare, which matters once the root moves.
  const Flyer hopper = lw::load_floating(own_floating_data + "urdf-cases/hopper.urdf");
  const lw::Scene legs{.groups = cage.scene.groups,
                       .from_file = {{{"foot", last_frame(hopper), cage.body}}}};
  CHECK_THROWS_WITH(lw::Monitor(hopper, legs),
                    Catch::Matchers::ContainsSubstring("no shape covers"));
}
