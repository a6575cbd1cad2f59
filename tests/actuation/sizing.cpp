// Duties, motor sizing and spring design.

#include <linkwork/dynamics/friction.hpp>
#include <linkwork/model/dh.hpp>

#include "actuation/fixtures.hpp"
#include "support/random.hpp"

using namespace support;
using namespace actuation_test;

namespace {

/// Ramps of 1 s and a cruise of 1 s. Over 2 m, the speed and the acceleration are 1.
[[gnu::noinline]] lw::Trajectory move(double from, double to, double dwell = 0, int steps = 10) {
  return lw::trajectory_of({vec({from}), vec({to}), 3, 1, dwell, steps});
}

[[gnu::noinline]] lw::Duty duty(const lw::Model<>& model, const lw::Trajectory& motion,
                                const lw::Drive& drive = {}) {
  return duty_with(model, motion, lw::Drives(model, {drive}));
}

}  // namespace

TEST_CASE("Sizing a hoist gives the figures of a hand calculation", "[actuation]") {
  // The load is 22, 20 and 18 N in the three phases, and friction adds 1 N.
  lw::Drive drive{.ratio = 10,
                  .friction = {.coulomb = 1},
                  .rated_torque = 2.5,
                  .rated_peak_torque = 2,
                  .rated_speed = 40};
  const lw::DriveSizing up = sized(hoist(), move(0, 2, 2), drive);
  const double rms = std::sqrt((23 * 23 + 21 * 21 + 19 * 19 + 2 * 20 * 20) / 5.0);
  CHECK(difference(
            column({up.holding_torque, up.peak_torque, up.rms_torque, up.peak_speed, up.peak_power,
                    up.holding_margin, up.peak_margin, up.rms_margin, up.speed_margin}),
            column({20, 23, rms, 1, 23, 0.2, -0.15, 1 - rms / 25, 0.75})) < 1e-14);
  CHECK(!up.fits());
  CHECK(sized(hoist(), move(0, 2)).fits());

  // Losses add to the motor's work on the way up, and brake for it on the way down.
  drive.efficiency = 0.8;
  CHECK_NEAR(sized(hoist(), move(0, 2), drive).peak_torque, 23 / 0.8, 1e-13);
  CHECK_NEAR(sized(hoist(), move(2, 0), drive).peak_torque, 21 * 0.8, 1e-13);
  CHECK_NEAR(sized(hoist(), lw::held_postures({vec({0})}), drive).peak_torque, 20, 1e-13);
  CHECK_NEAR(sized(hoist(), move(0, 2), {.friction = {.viscous = 4}}).peak_torque, 26, 1e-13);

  // The rotor counts once wherever it is given, and bypasses the gear's losses.
  CHECK_NEAR(sized(hoist(3), move(0, 2), drive).peak_torque, 23 / 0.8 + 3, 1e-13);
  drive.motor_inertia = 0.03;
  CHECK_NEAR(sized(hoist(0), move(0, 2), drive).peak_torque, 23 / 0.8 + 3, 1e-13);
  CHECK_NEAR(sized(hoist(3), move(0, 2), drive).peak_torque, 23 / 0.8 + 3, 1e-13);
  CHECK_REFUSED(sized(hoist(4), move(0, 2), drive), "but the model's is 4");

  // Crowding the samples into the first ramp changes nothing.
  lw::Trajectory uneven = move(0, 2);
  uneven.erase(uneven.begin() + 12, uneven.begin() + 21);
  CHECK_NEAR(sized(hoist(), uneven).rms_torque, std::sqrt((22 * 22 + 20 * 20 + 18 * 18) / 3.0),
             1e-13);

  const lw::Model<> model = hoist();
  const lw::Frame tool = model.frame("tool");
  const lw::Duty range =
      lw::duty_of(model, move(0, 2), lw::Drives(model), {{tool}, {tool, {.mass = 3}}});
  CHECK_NEAR(lw::size_drives(range)[0].peak_torque, 55, 1e-13);
  const lw::DriveSizing solid =
      lw::size_drives(range, {model, {{0, 1, 0, SpringPush::both, 1.5}}})[0];
  CHECK_NEAR(solid.spring_overtravel, 0.5, 1e-15);
  CHECK(!solid.fits());
  CHECK_REFUSED(lw::duty_of(model, move(0, 2), lw::Drives(model), {{tool, {.mass = -3}}}),
                "payload on 'tool': mass must not be negative, but is -3");
}

TEST_CASE("Each figure is that of the worst payload", "[actuation]") {
  // The spring carries 35 N, so the empty hoist is the worst going down, and 3 kg going up.
  const lw::Model<> model = hoist();
  const lw::Drives drives(model, {{.efficiency = 0.8, .friction = {.coulomb = 9}}});
  const lw::Springs spring(model, {{0, 1e-6, 3.5e7}});
  const std::vector<lw::Payload> payloads{{model.frame("tool"), {.mass = 1}},
                                          {model.frame("tool"), {.mass = 3}},
                                          {model.frame("tool")}};
  const auto figures = [&](const lw::Duty& work) {
    const lw::DriveSizing s = lw::size_drives(work, spring)[0];
    return column({s.rms_torque, s.holding_torque, s.peak_torque, s.peak_power});
  };
  std::vector<lw::Duty> moves;
  for (const lw::Trajectory& motion : {move(0, 2), move(2, 0, 3)}) {
    VectorXd worst = VectorXd::Zero(4);
    for (const lw::Payload& payload : payloads) {
      const VectorXd alone = figures(lw::duty_of(model, motion, drives, {payload}));
      for (int i = 0; i < 4; ++i) worst[i] = std::max(worst[i], alone[i]);
    }
    moves.push_back(lw::duty_of(model, motion, drives, payloads));
    CHECK(difference(figures(moves.back()), worst) < 1e-14);
  }

  // Joined moves count once each, by their time, and each with its own worst payload.
  const double up = figures(moves[0])[0], down = figures(moves[1])[0];
  lw::Duty& sum = moves[0] += moves[1];
  CHECK_NEAR(figures(sum)[0], std::sqrt((3 * up * up + 6 * down * down) / 9), 1e-13);
  sum += sum;
  CHECK_NEAR(figures(sum)[0], std::sqrt((3 * up * up + 6 * down * down) / 9), 1e-13);
}

TEST_CASE("Sizing adds the friction of the joints, coupled ones included", "[actuation]") {
  lw::Builder builder;
  const auto slide = lw::JointType::prismatic;
  for (const char* name : {"a", "b", "between"}) {
    builder.add_joint(lw::Builder::base(),
                      {.name = name, .type = slide, .friction = {.viscous = 3, .coulomb = 5}});
  }
  builder.couple("between", {{"a", 2}, {"b", -1}});
  const lw::Model<> model = builder.build();
  const lw::Drives drives(model, {{.efficiency = 0.5, .friction = {.coulomb = 7}}, {}});
  const Vector zero = vec({0, 0}), v = vec({1, 0});
  const auto sizing = [&](const lw::Trajectory& motion) {
    return lw::size_drives(duty_with(model, motion, drives));
  };

  // Even b, which stands still, must hold against the joint between them.
  const auto cruise = sizing({{0, zero, v, zero}, {1, v, v, zero}});
  const auto joints = lw::friction_torque(model, v);
  CHECK_NEAR(cruise[0].peak_torque, (7 - joints[0]) / 0.5, 1e-13);
  CHECK_NEAR(cruise[1].peak_torque, joints[1], 1e-13);

  // Dry friction counts from the instant at which a move starts.
  const auto start = sizing({{0, zero, zero, v}, {1e-20, zero, vec({1e-20, 0}), v}});
  CHECK_NEAR(start[0].rms_torque, (7 + 5 + 2 * 5) / 0.5, 1e-13);
  CHECK_NEAR(start[1].rms_torque, 5, 1e-13);
}

TEST_CASE("The default sampling follows every turn", "[actuation]") {
  // A crank needs 20 N m when level. It starts upright, and turns too slowly for inertia to count.
  const auto check_crank = [](const lw::Model<>& model, double to, double ratio, double start) {
    const auto s = sized(model, lw::trajectory_of({vec({start}), vec({start + to}), 1e9, 1e6}));
    CHECK_NEAR(s.holding_torque / ratio, 20, 0.01);
    CHECK_NEAR(s.peak_torque / ratio, 20, 0.01);
    CHECK_NEAR(s.rms_torque / ratio, 20 / std::sqrt(2), 0.05);
  };
  const lw::Model<> crank = one_joint(lw::JointType::revolute, 2);
  for (const double turns : {25, -50}) check_crank(crank, turns * deg(360), 1, deg(90));

  // Through a gear, the coordinate itself hardly moves.
  lw::Builder geared;
  geared.add_coordinate({.name = "input"});
  geared.add_joint(lw::Builder::base(),
                   {.name = "crank", .axis = {0, 1, 0}, .body = {20 / 9.81, {0, 0, 1}}});
  geared.couple("crank", {{"input", 1000}});
  check_crank(geared.build(), deg(9), 1000, 0);

  check_crank(crank, -(1e6 + 0.37) * deg(360), 1, 0);

  // Steps that are given stay as they are, even where they miss the load.
  const lw::Trajectory coarse =
      lw::trajectory_of({vec({deg(90)}), vec({deg(810)}), 2e6, 1e6, 0, 1});
  CHECK(coarse.size() == 4);
  CHECK_NEAR(sized(crank, coarse).holding_torque, 0, 1e-12);
}

TEST_CASE("A move of very many turns meets its worst posture, or is refused", "[actuation]") {
  // Two cranks in series need 20 sin(q0) + 10 sin(q0 + q1) N m at the first joint.
  lw::Builder builder;
  const lw::Frame inner = builder.add_joint(
      lw::Builder::base(), {.name = "inner", .axis = {0, 1, 0}, .body = {20 / 9.81, {0, 0, 1}}});
  builder.add_joint(inner, {.name = "outer", .axis = {0, 1, 0}, .body = {10 / 9.81, {0, 0, 1}}});
  const lw::Model<> cranks = builder.build();
  const auto spin = [&](double start, double turns0, double turns1) {
    const auto to = vec({turns0 * deg(360), start + turns1 * deg(360)});
    const lw::Trajectory move = lw::trajectory_of({vec({0, start}), to, 1e12, 5e11});
    return lw::size_drives(lw::duty_of(cranks, move, lw::Drives(cranks)))[0];
  };

  // The outer crank drifts past the inner one, and they line up only once.
  const auto drifting = spin(1, 1e6, 1);
  CHECK_NEAR(drifting.holding_torque, 30, 0.02);

  // In step, they never line up: 20 sin(q) + 10 sin(2 q) is at most 15 sqrt(3).
  const auto locked = spin(0, 1e6, 1e6);
  CHECK_NEAR(locked.holding_torque, 15 * std::sqrt(3), 0.02);
  CHECK_NEAR(locked.rms_torque, std::sqrt(250), 0.01);

  CHECK_REFUSED(spin(0, 1e6, 1e6 / std::sqrt(2)), "20,000 turns");
  CHECK_REFUSED(spin(0, 1e18, 0), "20,000 turns");

  // The peak of power is at the end of the ramp, and at the angle that lifts the crank.
  const lw::Model<> crank = one_joint(lw::JointType::revolute, 2);
  const auto fast = sized(crank, lw::trajectory_of({vec({0}), vec({1e6 * deg(360)}), 2e4, 1e4}));
  const double speed = 100 * deg(360),
               inertia = lw::inverse_dynamics(crank, vec({deg(90)}), vec({0}), vec({1}))[0];
  CHECK_NEAR(fast.peak_power / speed, 20 + inertia * speed / 1e4, 0.01);
}

TEST_CASE("No odd duty makes a small motor fit", "[actuation]") {
  for (const double scale : {1e-200, 1e200}) {
    const lw::DriveSizing s = sized(one_joint(lw::JointType::prismatic, 2 * scale), move(0, 2));
    CHECK_NEAR(s.rms_torque / scale, sized(hoist(), move(0, 2)).rms_torque, 1e-13);
  }

  // The gear's losses lower a load that the motor cannot hold.
  CHECK(!sized(hoist(), move(2, 0), {.efficiency = 0.5, .rated_peak_torque = 15}).fits());

  // A ramp too short to show in the duration still has to stop the load.
  const lw::Trajectory abrupt = lw::trajectory_of({vec({1e20}), vec({0}), 1e20, 0.1, 0, 2});
  CHECK_NEAR(sized(hoist(), abrupt).peak_torque, 40, 1e-13);

  // Two springs overflow, and their sum is NaN.
  const lw::Springs huge(hoist(), {{0, 1e300, 1e300}, {0, 1e300, -1e300}});
  CHECK(!lw::size_drives(duty(hoist(), move(0, 2)), huge)[0].fits());

  lw::Duty first = duty(hoist(), move(0, 2));
  lw::Duty second = std::move(first);
  CHECK_REFUSED(lw::size_drives(first), "moved from");  // NOLINT(bugprone-use-after-move)
  CHECK_REFUSED(second += first, "moved from");
  CHECK_REFUSED(first += second, "moved from");
}

TEST_CASE("Bad springs, drives and moves are refused by name", "[actuation]") {
  const lw::Model<> model = hoist();
  const Vector zero = vec({0});
  CHECK_REFUSED(lw::Springs(model, {{1, 1}}), "no coordinate of index 1");
  CHECK_REFUSED(lw::Springs(model, {{0, -2}}), "'joint1': rate must not be negative, but is -2");
  CHECK_REFUSED(lw::Springs(model, {{.travel = 0}}), "travel must be positive");
  CHECK_REFUSED(lw::with_preload({.rate = 1, .push = SpringPush::positive}, -1, 0), "against");
  CHECK_REFUSED(lw::with_preload({.rate = 1, .travel = 1}, 2, 0), "the travel is 1");
  CHECK_REFUSED(lw::coil_rate(arm::housing.coil), "wire diameter must be positive");
  CHECK_REFUSED(lw::compensator_travel(lw::with_rate(arm::housing, 1e4)), "leaves no travel");
  CHECK_REFUSED(lw::Drives(model, {{.ratio = 0}}), "'joint1': ratio must be positive, but is 0");
  CHECK_REFUSED(lw::Drives(model, {{.efficiency = 0}}), "efficiency must be in (0, 1]");
  CHECK_REFUSED(lw::Drives(model, {{.efficiency = 1.5}}), "but is 1.5");
  CHECK_REFUSED(lw::Drives(model, {{}, {}}), "there are 2 drives");
  CHECK_REFUSED(lw::trajectory_of({zero, zero, 1, 0.6}), "two ramps of 0.6 s do not fit in 1 s");
  CHECK_REFUSED(lw::trajectory_of({zero, zero, 1, 0}), "ramp time must be positive");
  CHECK_REFUSED(lw::trajectory_of({zero, vec({0, 0}), 1, 0.5}), "to has 2");
  CHECK_REFUSED(lw::trajectory_of({zero, zero, 1, 0.5, 0, -1}), "steps must not be negative");
  CHECK_REFUSED(duty(model, {}), "must take time");
  CHECK_REFUSED(duty(model, {{1, zero, zero, zero}, {0, zero, zero, zero}}), "time goes back");
  CHECK_REFUSED(duty(model, {{0, zero, zero}}), "a has 0 coordinates, not 1");
  CHECK_REFUSED(duty(model, lw::held_postures({vec({infinity})})), "q must be finite");

  lw::Duty lift = duty(model, move(0, 2));
  CHECK_REFUSED(lift += duty(model, move(0, 2), {.ratio = 2}), "differs between the duties");
  CHECK_REFUSED(lw::design_spring(lift, {.travel = 2}), "max_rate must be finite");
  CHECK_REFUSED(lw::design_spring(lift, {.max_rate = 9, .travel = 0.9}), "cannot cover the duty");
  CHECK_REFUSED(lw::design_spring(lift, {.coordinate = 1}), "no coordinate of index 1");
}

TEST_CASE("The designed spring is no worse than a fine grid search", "[actuation]") {
  Random random(11);
  int helped = 0;
  for (int trial = 0; trial < 24; ++trial) {
    const auto push = static_cast<SpringPush>(trial % 3);
    const bool peak = trial / 3 % 2 == 0, wire = trial / 6 % 2 == 0, lossy = trial / 12 % 2 == 0;
    const double width = push == SpringPush::both ? 0.9 : 2;
    const double from = random.between(-3, 3), to = from + random.between(-width, width);
    const lw::Drive drive =
        lossy ? lw::Drive{10, 0.7, 0.02, {.viscous = 0.5, .coulomb = 1}} : lw::Drive{};
    lw::Duty work = duty(one_joint(lw::JointType::revolute, 2), move(from, to, 0, 4), drive);
    work += duty(one_joint(lw::JointType::revolute, random.between(0.5, 4)),
                 trial % 5 < 3 ? move(to, from, 1, 4) : lw::held_postures({vec({from}), vec({to})}),
                 drive);

    lw::SpringGoal goal{0, peak ? lw::SpringObjective::peak : lw::SpringObjective::rms, push, 200,
                        1.2};
    if (wire) goal.compensator = arm::housing;
    const auto travel = [&](double rate) {
      return wire ? std::min(1.2, lw::compensator_travel(lw::with_rate(arm::housing, rate))) : 1.2;
    };
    const auto cost = [&](const lw::DriveSizing& s) { return peak ? s.peak_torque : s.rms_torque; };
    const lw::SpringEffect best = lw::design_spring(work, goal);

    double grid = cost(best.before);
    for (int i = 1; i <= 40; ++i) {
      const double rate = 200 * i * i / 1600.0, limit = travel(rate);
      for (int j = 0; j <= 80; ++j) {
        const double free = std::min(from, to) - 1.2 + (std::abs(to - from) + 2.4) * j / 80;
        const auto s =
            lw::detail::size_axis(lw::detail::axis_of(work, 0), {{0, rate, free, push, limit}});
        if (s.spring_overtravel == 0) grid = std::min(grid, cost(s));
      }
    }
    CAPTURE(trial);
    CHECK(cost(best.after) <= grid * (1 + 1e-9));
    CHECK_NEAR(best.after.spring_overtravel, 0, 0);
    if (best.spring.rate > 0) {
      CHECK_NEAR(best.spring.travel, travel(best.spring.rate), 1e-15);
      ++helped;
    }
  }
  CHECK(helped >= 12);
}

TEST_CASE("The design finds the best of several minima that a lossy gear makes", "[actuation]") {
  // Each row is a position, a speed and an acceleration, and how long they last. A dense grid
  // search gave the best springs; a descent alone ends about 6% above them.
  const auto check = [](const lw::Drive& drive, const lw::Spring& best,
                        std::initializer_list<std::array<double, 4>> rows) {
    lw::Trajectory motion;
    double time = 0;
    for (const auto& [q, v, a, lasts] : rows) {
      motion.push_back({time, vec({q}), vec({v}), vec({a})});
      motion.push_back({time += lasts, vec({q}), vec({v}), vec({a})});
    }
    const lw::Duty work = duty(hoist(), motion, drive);
    const lw::SpringGoal goal{0, lw::SpringObjective::rms, best.push, 1e30, best.travel};
    CHECK(lw::design_spring(work, goal).after.rms_torque <=
          lw::spring_effect(work, best).after.rms_torque);
  };
  check({1, 0.2, 21.3}, {0, 7.9, 0.999, SpringPush::positive, 0.6},
        {{0.9, 1, -1.1, 0.1}, {0.8, 1, -1.6, 1.5}, {0.7, 1, 0.2, 0.1}, {0.4, 1, -3.3, 1}});
  check({1, 0.3, 17.6}, {0, 8.9, 0.89, SpringPush::both, 2},
        {{0.8, -1, -3.2, 0.7},
         {1, 1, -2.8, 2.7},
         {0.5, -1, 4.1, 1.1},
         {0.9, -1, -3.1, 1.6},
         {0, 1, -1.7, 2.7}});
}

TEST_CASE("Neither a loose bound nor the units change the designed spring", "[actuation]") {
  for (int trial = 0; trial < 4; ++trial) {
    const auto design = [&](double scale, double max_rate, double travel) {
      const lw::Duty work = duty(one_joint(lw::JointType::revolute, 2 * scale), move(0.6, 1.4));
      const auto objective = trial % 2 == 0 ? lw::SpringObjective::peak : lw::SpringObjective::rms;
      const auto push = trial < 2 ? SpringPush::both : SpringPush::positive;
      return lw::design_spring(work, {0, objective, push, max_rate, travel}).spring;
    };
    const lw::Spring close = design(1, 30, 2);
    for (const double scale : {1.0, 1e-170}) {
      const lw::Spring loose = design(scale, 1e300, scale == 1 ? 1e300 : 2);
      CHECK_NEAR(loose.rate / scale, close.rate, 1e-5);
      CHECK_NEAR(loose.free_position, close.free_position, 1e-6);
    }
  }
}

TEST_CASE("A spring's saving and over-compensation are reported", "[actuation]") {
  // Against 20 N, a spring of 10 N/m that is free at 3 m is too strong below 1 m.
  std::vector<Vector> postures;
  for (const double u : {2.0, 0.0, 1.5, 0.5}) postures.push_back(vec({u}));
  const lw::Duty held = duty(hoist(), lw::held_postures(postures));
  const lw::SpringEffect effect = lw::spring_effect(held, {0, 10, 3});
  REQUIRE(effect.overcompensated.size() == 1);
  CHECK_NEAR(effect.overcompensated[0].lower, 0, 0);
  CHECK_NEAR(effect.overcompensated[0].upper, 0.5, 0);
  CHECK_NEAR(effect.overcompensation, 10, 1e-13);
  CHECK_NEAR(effect.peak_saving, 0.5, 1e-14);
  CHECK_NEAR(effect.rms_saving, 1 - std::sqrt(62.5) / 20, 1e-14);

  // That is also the best within a travel of 3 m. One that can only pull down is of no use.
  const lw::Spring best = lw::design_spring(held, {.max_rate = 1e6, .travel = 3}).spring;
  CHECK_NEAR(best.rate, 10, 1e-7);
  CHECK_NEAR(best.free_position, 3, 1e-7);
  const lw::SpringGoal down{.push = SpringPush::negative, .max_rate = 100, .travel = 3};
  CHECK_NEAR(lw::design_spring(held, down).spring.rate, 0, 0);
}
