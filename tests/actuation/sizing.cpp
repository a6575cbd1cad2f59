// Duties, motor sizing and spring design. It also defines the fixtures, which run the same
// dynamics.

#include <linkwork/model/dh.hpp>

#include "actuation/fixtures.hpp"
#include "support/random.hpp"

using namespace support;
using namespace actuation_test;

namespace actuation_test {

void check_near(int line, double actual, double expected, double tolerance) {
  CAPTURE(line, actual, expected);
  CHECK(std::abs(actual - expected) <= tolerance);
}

void check_refused(int line, const std::function<void()>& call, const char* text) {
  CAPTURE(line);
  CHECK_THROWS_MATCHES(
      call(), lw::Error,
      Catch::Matchers::Predicate<lw::Error>(
          [&](const lw::Error& e) { return std::string(e.what()).find(text) != std::string::npos; },
          text));
}

Vector vec(std::initializer_list<double> numbers) { return column(numbers); }

lw::Model<> arm_with(double payload, arm::Rotors rotors) {
  return arm::describe(payload, rotors).build();
}

lw::Model<> one_joint(lw::JointType type, double mass, double rotor_inertia) {
  const std::vector<lw::DhRow> rows{
      {.type = type, .a = 1, .body = {.mass = mass}, .rotor_inertia = rotor_inertia}};
  const bool slides = type == lw::JointType::prismatic;
  return lw::from_dh(lw::Dh::standard, rows,
                     {.gravity = slides ? lw::Xyz{0, 0, -10} : lw::Xyz{0, -10, 0}});
}

lw::Model<> hoist(double rotor_inertia) {
  return one_joint(lw::JointType::prismatic, 2, rotor_inertia);
}

lw::Duty duty_with(const lw::Model<>& model, const lw::Trajectory& motion,
                   const lw::Drives& drives) {
  return lw::duty_of(model, motion, drives);
}

lw::DriveSizing sized(const lw::Model<>& model, const lw::Trajectory& motion,
                      const lw::Drive& drive) {
  return lw::size_drives(duty_with(model, motion, lw::Drives(model, {drive})))[0];
}

}  // namespace actuation_test

namespace {

/// Ramps of 1 s and a cruise of 1 s. Over 2 m, the speed and the acceleration are 1.
[[gnu::noinline]] lw::Trajectory move(double from, double to, double dwell = 0) {
  return lw::trajectory_of({vec({from}), vec({to}), 3, 1, dwell, 10});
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
  for (int trial = 0; trial < 48; ++trial) {
    const auto push = static_cast<SpringPush>(trial % 3);
    const bool peak = trial / 3 % 2 == 0, wire = trial / 6 % 2 == 0, lossy = trial / 12 % 2 == 0;
    const double width = push == SpringPush::both ? 0.9 : 2;
    const double from = random.between(-3, 3), to = from + random.between(-width, width);
    const lw::Drive drive =
        lossy ? lw::Drive{10, 0.7, 0.02, {.viscous = 0.5, .coulomb = 1}} : lw::Drive{};
    lw::Duty work = duty(one_joint(lw::JointType::revolute, 2), move(from, to), drive);
    work +=
        duty(one_joint(lw::JointType::revolute, random.between(0.5, 4)),
             trial < 24 ? move(to, from, 1) : lw::held_postures({vec({from}), vec({to})}), drive);

    lw::SpringGoal goal{0, peak ? lw::SpringObjective::peak : lw::SpringObjective::rms, push, 200,
                        1.2};
    if (wire) goal.compensator = arm::housing;
    const auto travel = [&](double rate) {
      return wire ? std::min(1.2, lw::compensator_travel(lw::with_rate(arm::housing, rate))) : 1.2;
    };
    const auto cost = [&](const lw::DriveSizing& s) { return peak ? s.peak_torque : s.rms_torque; };
    const lw::SpringEffect best = lw::design_spring(work, goal);

    double grid = cost(best.before);
    for (int i = 1; i <= 80; ++i) {
      const double rate = 200 * i * i / 6400.0, limit = travel(rate);
      for (int j = 0; j <= 120; ++j) {
        const double free = std::min(from, to) - 1.2 + (std::abs(to - from) + 2.4) * j / 120;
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
  CHECK(helped >= 24);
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
