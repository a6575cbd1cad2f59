// The controller example against its simulated arm.

#include <linkwork/geometry/distance.hpp>
#include <linkwork/kinematics/pose.hpp>

#include "controller/commissioning.hpp"
#include "controller/simulation.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/stack.hpp"

using namespace control;

namespace {

/// Stands between the controller and the arm, and sees what really happens.
struct Rig final : Hardware {
  explicit Rig(bool with_post, double expected_mass = 10, double real_mass = 10)
      : scene(workcell(with_post)),
        plant(real_mass),
        controller(scene, pick_and_carry(), expected_mass, plant.read().q) {}

  Reading read() noexcept override {
    Reading reading = plant.read();
    if (spoil != nullptr) std::exchange(spoil, nullptr)(reading);
    return reading;
  }

  void write(const Command& command) noexcept override {
    if (cycles_left-- == 0) return;  // The next run() carries on, so leave the brakes open.
    torques_finite = torques_finite && command.torque.allFinite();
    plant.write(command);
    for (const lw::MovingShape& part : scene.moving) {
      const lw::Shape placed = lw::pose(arm, q(), part.frame) * part.shape;
      for (const lw::Obstacle& obstacle : scene.groups[0].obstacles) {
        nearest = std::min(nearest, lw::distance(placed, obstacle.shape));
      }
    }
  }

  /// Returns the worst tracking error.
  double run_for(int cycles) {
    std::vector<Sample> log(static_cast<std::size_t>(cycles));
    cycles_left = cycles;
    CHECK(support::allocations_during([&] { run(controller, *this, log, false); }) == 0);
    CHECK(torques_finite);
    return std::ranges::max(log, {}, &Sample::tracking_error).tracking_error;
  }

  const Joints& q() const { return plant.truth().q; }
  double speed() const { return plant.truth().v.cwiseAbs().maxCoeff(); }
  double to_goal() const { return (q() - pick_and_carry().back().q).cwiseAbs().maxCoeff(); }

  lw::Scene scene;
  Simulation plant;
  Controller controller;
  void (*spoil)(Reading&) = nullptr;
  int cycles_left = 0;
  bool torques_finite = true;
  double nearest = 1;
};

}  // namespace

TEST_CASE("The controller carries its payload to the goal", "[controller]") {
  Rig rig(false);
  rig.run_for(1000);
  CHECK_FALSE(rig.plant.truth().holding);
  CHECK(rig.run_for(3000) < 1e-3);
  CHECK(rig.plant.truth().holding);
  CHECK(rig.controller.finished());
  CHECK(rig.to_goal() < 1e-3);
  CHECK(rig.speed() < 1e-6);
}

TEST_CASE("The controller stops for a payload that it was not told of", "[controller]") {
  Rig rig(false, 0, 10);
  rig.run_for(2000);
  CHECK(rig.controller.latch().reason() == "the arm has left its path");
  CHECK(rig.speed() == 0);
}

TEST_CASE("The controller stops for a push on its route, and for nothing else", "[controller]") {
  Rig rig(false, 10, 10.2);
  Simulation unladen(0);
  rig.controller.stop_on_contact(learn_free_motion(unladen));
  const int cycle = GENERATE(500, 1600, 3500);
  rig.plant.push_at(cycle, {0, 40, 0});
  rig.run_for(cycle);
  CHECK_FALSE(rig.controller.latch().stopped());
  rig.run_for(50);
  CHECK(rig.controller.latch().cause() == lw::StopCause::contact);
}

TEST_CASE("At its goal the controller gives way like a spring", "[controller]") {
  Rig rig(false);
  rig.controller.give_way_at_goal();
  rig.plant.push_at(4000, {0, 40, 0});
  rig.run_for(6000);
  CHECK_FALSE(rig.controller.latch().stopped());
  const lw::Vector6<> moved = lw::pose_error(lw::pose(arm, rig.q(), flange),
                                             lw::pose(arm, pick_and_carry().back().q, flange));
  // The spring balances the push, but for the 0.5 N m that dry friction holds on each axis.
  lw::Vector6<> unbalanced;
  unbalanced.head<3>() = lw::Vector3<>(0, 40, 0) - linear_stiffness * moved.head<3>();
  unbalanced.tail<3>() = -angular_stiffness * moved.tail<3>();
  CHECK((lw::jacobian(arm, rig.q(), flange).transpose() * unbalanced).cwiseAbs().maxCoeff() < 0.51);
  CHECK(moved[1] > 0.015);
  CHECK(rig.speed() < 1e-3);
}

TEST_CASE("One bad reading brings the arm to rest for good", "[controller]") {
  using Limits = std::numeric_limits<double>;
  const std::array<void (*)(Reading&), 4> faults{[](Reading& r) { r.q[1] = Limits::quiet_NaN(); },
                                                 [](Reading& r) { r.v[5] = Limits::quiet_NaN(); },
                                                 [](Reading& r) { r.q[0] = Limits::infinity(); },
                                                 [](Reading& r) { r.v[2] = Limits::max(); }};
  const int cycle = GENERATE(500, 1600);  // at full speed, without and with the payload
  const std::size_t fault = GENERATE(0U, 1U, 2U, 3U);
  CAPTURE(cycle, fault);
  Rig rig(false);
  rig.run_for(cycle);
  REQUIRE(rig.speed() > 0.99 * max_speed);
  const Joints at_fault = rig.q();

  rig.spoil = faults[fault];
  rig.run_for(100);
  CHECK(rig.controller.latch().stopped());
  CHECK(rig.speed() == 0);
  CHECK((rig.q() - at_fault).norm() < 0.05);

  const Joints at_rest = rig.q();
  rig.run_for(100);
  CHECK(rig.q() == at_rest);
  CHECK(rig.plant.truth().holding == (cycle == 1600));
}

TEST_CASE("The controller waits clear of an obstacle until it is gone", "[controller]") {
  Rig rig(true);
  const int post = rig.controller.monitor().shape("post");
  CHECK(rig.run_for(4000) < 1e-3);
  CHECK(rig.controller.slowed_by().other == post);
  CHECK(rig.speed() < 1e-3);
  CHECK(std::abs(rig.nearest - safety_distance) < 1e-3);  // the tracking error, at under 1 m
  CHECK(rig.to_goal() > 0.1);

  Eigen::Isometry3d X = Eigen::Isometry3d::Identity();
  SECTION("It goes on when the obstacle moves away") {
    X.translation().x() = -2;
    REQUIRE(rig.controller.monitor().set_pose(post, X));
    rig.run_for(1500);
    CHECK(rig.controller.finished());
    CHECK(rig.to_goal() < 1e-3);
  }
  SECTION("It latches a stop when the obstacle's place is unknown") {
    X.translation().x() = std::nan("");
    REQUIRE_FALSE(rig.controller.monitor().set_pose(post, X));
    rig.run_for(10);
    CHECK(rig.controller.latch().cause() == lw::StopCause::invalid_input);
  }
}

TEST_CASE("A cycle of the controller fits in the documented stack", "[controller]") {
  if (!support::can_measure_stack()) return;
  Rig rig(true);
  rig.run_for(3000);
  REQUIRE(rig.controller.slowed_by().moving >= 0);
  CHECK(support::stack_used_by([&] { rig.controller.cycle(rig.plant.read()); }) < 64'000);
}
