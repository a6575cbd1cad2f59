// The Two-Sting Rig against values that were derived independently for its invented geometry.
#include "support/catch.hpp"
#include "tsr/modes.hpp"
#include "tsr/scenarios.hpp"

namespace {

using namespace tsr;
using Catch::Matchers::ContainsSubstring;

/// Matches whatever rounds to `printed` at that many decimals.
Catch::Approx to_digits(double printed, int decimals) {
  return Catch::Approx(printed).epsilon(0).margin(0.5000001 * std::pow(10.0, -decimals));
}

struct Reading {
  double inches;
  int moving;
  int fixed;  ///< Numbered within its group.
};

void check_reading(const Cycle& cycle, Group group, const Reading& expected, int decimals = 4) {
  constexpr std::array first_of_group{7, 11, 18};
  CAPTURE(group);
  const lw::Proximity& found = cycle.nearest[group];
  CHECK(found.distance / inch == to_digits(expected.inches, decimals));
  CHECK(found.pair.moving == expected.moving);
  CHECK(found.pair.other - first_of_group[group] == expected.fixed);
}

double inches_to(const Cycle& cycle, Group group) { return cycle.nearest[group].distance / inch; }
double depth(const Cycle& cycle) { return readout(cycle.pose)[2]; }

const Cycle& before_last(const Controller& run) { return run.log()[run.log().size() - 2]; }

constexpr Readout carriage{0, 6.5, -2.5, 0, 0, 0};

}  // namespace

TEST_CASE("The rig's reference poses give their joints and distances", "[tsr]") {
  struct Row {
    Readout pose, joints;
    Reading to_wall, to_parent, to_sting;
  };
  const std::array<Row, 4> rows{
      {{{}, {0.2679, 0, 7.6623, -7.6623, 0, 0}, {16.5, 5, 1}, {3.65, 6, 3}, {3.8943, 6, 1}},
       {carriage,
        {1.2684, 9.7744, 12.5133, -12.5133, -9.7744, 0},
        {15.75, 4, 3},
        {0.25, 0, 1},
        {4.6357, 4, 1}},
       {{0, 6.5, 10, 0, 0, 0},
        {1.1603, 9.7470, -11.5370, 11.5370, -9.7470, 0},
        {10.25, 4, 1},
        {12.4998, 6, 1},
        {8.9613, 5, 1}},
       {{-3, 4, 7, 10, -8, 25},
        {-2.5623, -0.2111, 1.3323, -9.4593, 10.1106, 26.4360},
        {15.7643, 3, 1},
        {10.1132, 0, 0},
        {8.0032, 4, 1}}}};
  for (const Row& row : rows) {
    const Controller still(posture(row.pose));
    for (std::size_t i = 0; i < 6; ++i)
      CHECK(readout(still.now().q)[i] == to_digits(row.joints[i], 4));
    check_reading(still.now(), wall, row.to_wall);
    check_reading(still.now(), parent, row.to_parent);
    check_reading(still.now(), sting, row.to_sting);
  }
  const Readout at_zero = readout(pose_at(Joints::Zero()));
  for (std::size_t i = 0; i < 6; ++i) CHECK(at_zero[i] == to_digits(i == 2 ? 4 : 0, 12));
}

TEST_CASE("The rig reaches its whole work range within its limits", "[tsr]") {
  const Readout low{-8, -10, -3, -20, -20, -45}, high{6, 10, 14, 20, 20, 45};
  for (int point = 0; point < 729; ++point) {
    Readout pose{};
    int digits = point;
    for (std::size_t i = 0; i < 6; ++i, digits /= 3)
      pose[i] = low[i] + (high[i] - low[i]) * (digits % 3) / 2;
    const Readout reached = readout(pose_at(posture(pose)));
    for (std::size_t i = 0; i < 6; ++i) REQUIRE(reached[i] == to_digits(pose[i], 10));
  }
}

TEST_CASE("Scenario 1 stops the store at the pylon", "[tsr]") {
  const Controller run = play(scenario(1));
  CHECK(run.latch().cause() == lw::StopCause::too_close);
  CHECK(run.cycle() == 442);
  CHECK(depth(run.now()) == to_digits(-2.652, 3));
  check_reading(run.now(), parent, {0.0980, 0, 1});
  check_reading(before_last(run), parent, {0.1040, 0, 1});
  CHECK(inches_to(run.now(), wall) == to_digits(15.75, 2));
  CHECK(inches_to(run.now(), sting) == to_digits(4.534, 3));
}

TEST_CASE("Scenario 2 stops the head at the parent's sting", "[tsr]") {
  const Controller run = play(scenario(2));
  CHECK(run.stopped());
  CHECK(run.cycle() == 136);
  CHECK(depth(run.now()) == to_digits(2.824, 3));
  check_reading(run.now(), sting, {0.9854, 4, 1});
  check_reading(before_last(run), sting, {1.0014, 4, 1});
  CHECK(inches_to(run.now(), wall) == to_digits(16.5, 1));
  CHECK(inches_to(run.now(), parent) == to_digits(5.663, 3));

  lw::Scene without_head = tunnel();
  without_head.ignored = {{"R3", "parent sting"}};
  const lw::Clearance next = lw::Monitor(rig, without_head).check(run.now().q);
  CHECK(next.groups()[sting].pair.moving == 5);
  CHECK(next.groups()[sting].distance / inch == to_digits(1.2354, 4));
}

TEST_CASE("Scenario 3 runs to its end, and every step is certified", "[tsr]") {
  Scenario plan = scenario(3);
  const Controller run = play(plan);
  CHECK_FALSE(run.stopped());
  CHECK(run.cycle() == 1599);
  CHECK(inches_to(nearest_cycle(run.log(), wall), wall) == to_digits(10.25, 2));
  CHECK(inches_to(nearest_cycle(run.log(), parent), parent) == to_digits(0.25, 2));
  CHECK(inches_to(nearest_cycle(run.log(), sting), sting) == to_digits(3.548, 3));

  const auto nearest_wall = [&](const Cycle& cycle) {
    return run.monitor().shape_name(cycle.nearest[wall].pair.other);
  };
  CHECK(nearest_wall(run.log().front()) == "floor");
  for (const Cycle& cycle : std::span(run.log()).subspan(349)) {
    if (std::abs(depth(cycle) - 4.5) > 1e-6)
      REQUIRE(nearest_wall(cycle) == (depth(cycle) > 4.5 ? "floor" : "right wall"));
  }

  const ProofCount count = certify_steps(run);
  CHECK(count.certified == count.steps);
  CHECK(count.evaluations < count.steps);

  plan.speed = 1 * inch / cycle_time;
  const Controller fast = play(plan, Rule::certified);
  CHECK_FALSE(fast.stopped());
  CHECK(fast.cycle() == 7 + 13 + 13);
}

TEST_CASE("Scenario 4 stops the head at the floor", "[tsr]") {
  const Controller run = play(scenario(4));
  CHECK(run.stopped());
  CHECK(run.cycle() == 413);
  CHECK(depth(run.now()) == to_digits(18.26, 2));
  check_reading(run.now(), wall, {1.99, 4, 1}, 2);
}

TEST_CASE("Sampling passes through the wing, and the certificate stops short of it", "[tsr]") {
  const Controller sampled = play(through_the_wing());
  REQUIRE(sampled.cycle() == 1);
  CHECK_FALSE(sampled.stopped());
  CHECK(play(through_the_wing(), Rule::certified).latch().cause() == lw::StopCause::move_blocked);

  const Joints from = sampled.log().front().q, to = sampled.now().q;
  const lw::Certificate certificate = sampled.monitor().certify(from, to);
  const double clear_part = first_sampled_stop(sampled.monitor(), from, to);
  CHECK(certificate.verdict == lw::Verdict::blocked);
  CHECK(certificate.proven <= clear_part);
  CHECK(certificate.proven >= 0.9 * clear_part);
}

TEST_CASE("From scenario 1's stop the store may go down, but not pitch", "[tsr]") {
  const Controller run = play(scenario(1));
  const lw::Monitor<>& monitor = run.monitor();
  const Joints q = run.now().q;
  const auto moved = [&](double down, double pitch) {
    return posture({0, 6.5, depth(run.now()) + down, 0, pitch, 0});
  };

  CHECK_FALSE(monitor.gradient(q, run.latch().pair()));
  CHECK_FALSE(monitor.certify(q, moved(0.5, 0)).clear());
  for (const double size : {0.001, 0.02, 0.5}) {
    CAPTURE(size);
    CHECK(monitor.certify_retreat(q, moved(size, 0)).clear());
    CHECK_FALSE(monitor.certify_retreat(q, moved(-size, 0)).clear());
    CHECK_FALSE(monitor.certify_retreat(q, moved(0, size)).clear());
    CHECK_FALSE(monitor.certify_retreat(q, moved(0, -size)).clear());
  }

  Controller operated = run;
  CHECK_FALSE(rig_mode(operated, {.goal = store_pose(carriage)}));
  CHECK(rig_mode(operated, {.goal = store_pose(carriage), .reset = true}));
}

TEST_CASE("A grid point that pitches the store into the parent stops the rig", "[tsr]") {
  for (const double pitch : {-10.0, 10.0}) {
    const Readout point{0, 6.5, -2.5, 0, pitch, 0};
    CHECK(inches_to(Controller(posture(point)).now(), parent) < 0);

    Controller controller(posture(carriage));
    CHECK(grid_mode(controller, {{0, 6.5, 0, 0, 0, 0}, carriage, point}, inch, nominal_pressure)
              .size() == 2);
    CHECK(controller.latch().cause() == lw::StopCause::move_blocked);
    CHECK(inches_to(controller.now(), parent) > 0.1);
  }
}

TEST_CASE("The captive trajectory follows the store's equations of motion", "[tsr]") {
  Controller controller(posture(carriage));
  const std::vector<Measurement> path = cts_mode(controller, 0.4, inch, nominal_pressure);
  REQUIRE(path.size() == 201);
  CHECK_FALSE(controller.stopped());

  struct Row {
    std::size_t step;
    double x, z, pitch, to_parent;
  };
  for (const Row& row :
       {Row{27, -0.0121, -2.3038, 2.0387, 0.3647}, Row{100, -0.1747, -1.0991, 10.3029, 1.2413},
        Row{200, -0.7704, 0.8939, 7.4468, 3.3471}}) {
    const Cycle& cycle = path[row.step].cycle;
    CHECK(readout(cycle.pose)[0] == to_digits(row.x, 4));
    CHECK(readout(cycle.pose)[2] == to_digits(row.z, 4));
    CHECK(readout(cycle.pose)[4] == to_digits(row.pitch, 4));
    CHECK(inches_to(cycle, parent) == to_digits(row.to_parent, 4));
  }
  double peak = 0, sideways = 0;
  for (const Measurement& point : path) {
    const Readout pose = readout(point.cycle.pose);
    peak = std::max(peak, pose[4]);
    sideways += std::abs(pose[1] - 6.5) + std::abs(pose[3]) + std::abs(pose[5]);
  }
  CHECK(peak == to_digits(11.36, 2));
  CHECK(sideways < 1e-6);

  CHECK(
      Controller(posture({0, 6.5, -2.65, 0, 0, 0})).stopped());  // A release gap of the threshold.
}

TEST_CASE("The rig says why it stops", "[tsr]") {
  const auto reason_for = [](const Readout& goal) {
    Controller controller(posture({}));
    CHECK_FALSE(controller.move_store(store_pose(goal), inch));
    return controller.why();
  };
  CHECK_THAT(reason_for({0, 100, 0, 0, 0, 0}), ContainsSubstring("out of reach"));
  CHECK_THAT(reason_for({-20, 0, 0, 0, 0, 0}), ContainsSubstring("joint limit: X1"));
  CHECK_THAT(reason_for({0, 0, std::nan(""), 0, 0, 0}), ContainsSubstring("not finite"));

  const std::array<std::pair<double, const char*>, 6> limits{{{50, "axial"},
                                                              {200, "side"},
                                                              {200, "normal"},
                                                              {1, "rolling"},
                                                              {5, "pitching"},
                                                              {5, "yawing"}}};
  for (int i = 0; i < 6; ++i) {
    const auto [limit, name] = limits[static_cast<std::size_t>(i)];
    const auto under = [i](double load) {
      return Controller(posture({}), [=](const StorePose&) -> BalanceLoad {
        return load * BalanceLoad::Unit(i);
      });
    };
    CHECK_FALSE(under(limit).stopped());
    CHECK_THAT(under(-1.01 * limit).why(), ContainsSubstring(name));
  }
}
