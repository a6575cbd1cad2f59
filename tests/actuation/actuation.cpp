// Springs, drives, sizing and spring design. One file, so that the dynamics compile once.
// The six-axis arm's figures come from Pinocchio and from closed forms, to the decimals shown.

#include <linkwork/actuation/spring_design.hpp>
#include <linkwork/dynamics/energy.hpp>
#include <linkwork/dynamics/forward_dynamics.hpp>
#include <linkwork/model/dh.hpp>
#include <unsupported/Eigen/AutoDiff>

#include "six_axis_arm/arm.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

using namespace support;
using lw::deg;
using lw::SpringPush;
using Vector = lw::SampleVector;
namespace arm = six_axis_arm;

#define CHECK_NEAR(actual, expected, tolerance) check_near(__LINE__, actual, expected, tolerance)
#define CHECK_DIGITS(actual, printed, decimals) \
  CHECK_NEAR(actual, printed, 0.5 * std::pow(0.1, decimals))
#define CHECK_REFUSED(call, message) \
  check_refused(                     \
      __LINE__, [&] { static_cast<void>(call); }, message)

namespace {

// Out of line, because each of Catch2's macros is slow to compile.
[[gnu::noinline]] void check_near(int line, double actual, double expected, double tolerance) {
  CAPTURE(line, actual, expected);
  CHECK(std::abs(actual - expected) <= tolerance);
}

[[gnu::noinline]] void check_refused(int line, const std::function<void()>& call,
                                     const char* text) {
  CAPTURE(line);
  CHECK_THROWS_MATCHES(
      call(), lw::Error,
      Catch::Matchers::Predicate<lw::Error>(
          [&](const lw::Error& e) { return std::string(e.what()).find(text) != std::string::npos; },
          text));
}

[[gnu::noinline]] Vector vec(std::initializer_list<double> numbers) { return column(numbers); }

[[gnu::noinline]] lw::Model<> arm_with(double payload, arm::Rotors rotors = arm::Rotors::ignored) {
  return arm::describe(payload, rotors).build();
}

/// One joint, which lifts `mass` against a gravity of 10: on a slide, or on a level arm of 1 m.
[[gnu::noinline]] lw::Model<> one_joint(lw::JointType type, double mass, double rotor_inertia = 0) {
  const std::vector<lw::DhRow> rows{
      {.type = type, .a = 1, .body = {.mass = mass}, .rotor_inertia = rotor_inertia}};
  const bool slides = type == lw::JointType::prismatic;
  return lw::from_dh(lw::Dh::standard, rows,
                     {.gravity = slides ? lw::Xyz{0, 0, -10} : lw::Xyz{0, -10, 0}});
}

lw::Model<> hoist(double rotor_inertia = 0) {
  return one_joint(lw::JointType::prismatic, 2, rotor_inertia);
}

/// Ramps of 1 s and a cruise of 1 s. Over 2 m, the speed and the acceleration are 1.
[[gnu::noinline]] lw::Trajectory move(double from, double to, double dwell = 0) {
  return lw::trajectory_of({vec({from}), vec({to}), 3, 1, dwell, 10});
}

[[gnu::noinline]] lw::Duty duty(const lw::Model<>& model, const lw::Trajectory& motion,
                                const lw::Drive& drive = {}) {
  return lw::duty_of(model, motion, lw::Drives(model, {drive}));
}

[[gnu::noinline]] lw::DriveSizing sized(const lw::Model<>& model, const lw::Trajectory& motion,
                                        const lw::Drive& drive = {}) {
  return lw::size_drives(duty(model, motion, drive))[0];
}

State at_rest(const VectorXd& u) { return {u, VectorXd::Zero(6), VectorXd::Zero(6), {}}; }

/// M_ii, as the torque that a unit acceleration adds.
double inertia(const Subject& subject, const VectorXd& u, int i) {
  State x = at_rest(u);
  x.a[i] = 1;
  return subject.inverse_dynamics(x)(i) - subject.gravity_torque(x)(i);
}

}  // namespace

TEST_CASE("A spring's torque and stiffness are the slopes of its energy", "[actuation]") {
  const lw::Model<> model = hoist();
  for (const auto push : {SpringPush::both, SpringPush::positive, SpringPush::negative}) {
    const lw::Springs springs(model, {{0, 30, 0.2, push, 0.5}, {0, 4, -1}});
    const auto energy = [&](double u) { return lw::spring_energy(model, vec({u}), springs); };
    const auto torque = [&](double u) { return lw::spring_torque(model, vec({u}), springs)[0]; };
    for (const double u : {-0.9, 0.1, 0.3, 1.0}) {
      const bool engaged = push == SpringPush::both || (push == SpringPush::positive) == (u < 0.2);
      const double h = 1e-4;
      CHECK_NEAR(torque(u), (engaged ? 30 * (0.2 - u) : 0) + 4 * (-1 - u), 1e-13);
      CHECK_NEAR(torque(u), (energy(u - h) - energy(u + h)) / (2 * h), 1e-9);
      CHECK_NEAR(lw::spring_stiffness(model, vec({u}), springs)[0],
                 (torque(u - h) - torque(u + h)) / (2 * h), 1e-9);
      CHECK_NEAR(lw::spring_overtravel(model, vec({u}), springs)[0],
                 engaged ? std::max(0.0, std::abs(u - 0.2) - 0.5) : 0, 1e-15);
    }
  }
  const lw::Spring loaded = lw::with_preload({.rate = 20, .push = SpringPush::negative}, -5, 1);
  CHECK_NEAR(lw::spring_torque(loaded, 1), -5, 1e-15);
}

TEST_CASE("Springs and friction never allocate, and pass NaN on", "[actuation]") {
  const lw::Model<> model = hoist();
  const lw::Springs springs(model, {{0, 30, 0.2, SpringPush::positive}});
  const lw::Drives drives(model, {{.coulomb_friction = 2, .viscous_friction = 3}});
  for (const double u : {-0.5, support::nan, infinity, -infinity}) {
    const Vector x = vec({u});
    MatrixXd out(5, 1);
    CHECK(allocations_during([&] {
            out(0) = lw::spring_torque(model, 2 * x, springs)[0];
            out(1) = lw::spring_energy(model, x, springs);
            out(2) = lw::spring_stiffness(model, x, springs)[0];
            out(3) = lw::spring_overtravel(model, x, springs)[0];
            out(4) = lw::friction_torque(model, x, drives)[0];
          }) == 0);
    CHECK((u == -0.5 ? difference(out, column({36, 7.35, 30, 0, 3.5})) < 1e-15 : all_nan(out)));
  }
  CHECK_NEAR(lw::friction_torque(model, vec({0}), drives)[0], 0, 0);
  CHECK_NEAR(lw::friction_torque(model, vec({2}), drives)[0], -8, 0);

  const lw::Model<> other = arm_with(0);
  CHECK(std::isnan(lw::spring_torque(model, vec({0}), lw::Springs(other, {{5, 1}}))[0]));
  CHECK(std::isnan(lw::friction_torque(model, vec({0}), lw::Drives(other))[0]));
#ifdef NDEBUG
  CHECK(std::isnan(lw::spring_energy(model, vec({0, 0}), springs)));
  CHECK(std::isnan(lw::friction_torque(model, vec({0, 0}), drives)[0]));
#endif
}

TEST_CASE("Springs and friction take float and automatic derivatives", "[actuation]") {
  const lw::Model<> model = hoist();
  const lw::Springs springs(model, {{0, 30, 0.25, SpringPush::positive, 0.5}});
  const lw::Drives drives(model, {{.coulomb_friction = 2, .viscous_friction = 3}});
  const Eigen::Vector<float, 1> single(-0.5F);
  CHECK_NEAR(lw::spring_torque(model.cast<float>(), single, springs)[0], 22.5, 0);

  using Dual = Eigen::AutoDiffScalar<Eigen::Vector<double, 1>>;
  const Eigen::Vector<Dual, 1> x(Dual(-0.5, 1, 0));
  CHECK_NEAR(lw::spring_energy(model, x, springs).derivatives()[0], -22.5, 0);
  CHECK_NEAR(lw::spring_torque(model, x, springs)[0].derivatives()[0], -30, 0);
  CHECK_NEAR(lw::spring_stiffness(model, x, springs)[0].value(), 30, 0);
  CHECK_NEAR(lw::spring_overtravel(model, x, springs)[0].derivatives()[0], -1, 0);
  CHECK_NEAR(lw::friction_torque(model, x, drives)[0].derivatives()[0], -3, 0);
}

TEST_CASE("A frictionless arm with springs keeps its energy", "[actuation]") {
  const lw::Model<> model = arm_with(0, arm::Rotors::counted);
  const lw::Springs springs(model, arm::springs_of(arm::stiff_rate));
  Vector q = vec({0, -0.6, -0.2, 0.3, 0.5, 0}), v = vec({0.5, 0, 0, 1, 0, 1});
  const auto energy = [&] {
    return lw::kinetic_energy(model, q, v) + lw::potential_energy(model, q) +
           lw::spring_energy(model, q, springs);
  };
  const double start = energy(), stored = lw::spring_energy(model, q, springs), h = 1e-4;
  double least = stored;
  for (int step = 0; step < 3000; ++step) {  // The midpoint rule.
    Vector q_at = q, v_at = v;
    for (const double dt : {h / 2, h}) {
      const auto a =
          lw::forward_dynamics(model, q_at, v_at, lw::spring_torque(model, q_at, springs)).value();
      for (int i = 0; i < 6; ++i) {
        q_at[i] = q[i] + dt * v_at[i];
        v_at[i] = v[i] + dt * a[i];
      }
    }
    q.swap(q_at);
    v.swap(v_at);
    least = std::min(least, lw::spring_energy(model, q, springs));
  }
  CHECK(least < stored / 4);
  CHECK_NEAR(energy(), start, 1e-6 * stored);
}

TEST_CASE("Sizing a hoist gives the figures of a hand calculation", "[actuation]") {
  // The load is 22, 20 and 18 N in the three phases, and friction adds 1 N.
  lw::Drive drive{.ratio = 10,
                  .coulomb_friction = 1,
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
  CHECK_NEAR(sized(hoist(), move(0, 2), {.viscous_friction = 4}).peak_torque, 26, 1e-13);

  // The rotor counts once wherever it is given, and bypasses the gear's losses.
  CHECK_NEAR(sized(hoist(3), move(0, 2), drive).peak_torque, 23 / 0.8 + 3, 1e-13);
  drive.rotor_inertia = 0.03;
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
    const lw::Drive drive = lossy ? lw::Drive{10, 0.7, 0.02, 1, 0.5} : lw::Drive{};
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

TEST_CASE("The six-axis arm's kinematics match their closed forms", "[actuation][six_axis_arm]") {
  const lw::Model<> model = arm_with(0);
  const AnySubject subject = subject_of(model);
  const lw::Frame tool = model.frame("flange");
  const MatrixXd home = subject->pose(at_rest(VectorXd::Zero(6)), tool);
  const State x = at_rest(column({deg(10), deg(-20), deg(10), deg(40), deg(50), deg(60)}));
  const MatrixXd X = subject->pose(x, tool);
  for (int i = 0; i < 3; ++i) {
    CHECK_NEAR(home(i, 3), vec({0, 0.533, 0.501})[i], 1e-15);
    CHECK_DIGITS(X(i, 3), vec({0.000995, 0.523460, 0.667645})[i], 6);
    CHECK_DIGITS(X(i, 2), vec({0.392695, 0.608557, 0.689528})[i], 6);
  }

  Random random(12);
  for (int trial = 0; trial < 10; ++trial) {
    const VectorXd u = random.vector(6, 3);
    MatrixXd J = subject->jacobian(at_rest(u), tool);
    double det = 1;  // By Givens rotations, which keep it.
    for (int j = 0; j < 6; ++j) {
      for (int i = j + 1; i < 6; ++i) {
        const double angle = std::atan2(J(i, j), J(j, j)), c = std::cos(angle), s = std::sin(angle);
        for (int k = j; k < 6; ++k) {
          const double top = J(j, k);
          J(j, k) = c * top + s * J(i, k);
          J(i, k) = c * J(i, k) - s * top;
        }
      }
      det *= J(j, j);
    }
    const double a2 = 0.238, a3 = 0.04, d4 = 0.30491, q3 = u[2] - u[1];
    const double rho = 0.0415 - a2 * std::sin(u[1]) - a3 * std::sin(u[2]) + d4 * std::cos(u[2]);
    CHECK_NEAR(det, -a2 * rho * (d4 * std::cos(q3) - a3 * std::sin(q3)) * std::sin(u[4]), 1e-15);
  }
}

TEST_CASE("The six-axis arm's springs and drives match their tables", "[actuation][six_axis_arm]") {
  for (const auto& [rate, kappa, k, wire, travel, forearm] :
       {std::array{arm::soft_rate, 12.41, 0.862, 1.62, 61.4, -31.4},
        std::array{arm::stiff_rate, 65.62, 4.557, 2.46, 51.8, -21.8}}) {
    const lw::Compensator built = lw::with_rate(arm::housing, rate);
    CHECK_DIGITS(lw::compensator_rate(built), kappa, 2);
    CHECK_DIGITS(lw::coil_rate(built.coil) / 1000, k, 3);
    CHECK_DIGITS(built.coil.wire_diameter * 1000, wire, 2);
    CHECK_NEAR(lw::solid_length(built.coil), 12 * built.coil.wire_diameter, 0);
    const auto springs = arm::springs_of(rate);
    CHECK_DIGITS((springs[0].free_position - springs[0].travel) / deg(1), -travel, 1);
    CHECK_DIGITS((springs[1].free_position - springs[1].travel) / deg(1), forearm, 1);
  }
  const lw::Model<> empty = arm_with(0);
  const Vector home = vec({0, 0, 0, 0, 0, 0});
  CHECK_DIGITS(lw::gravity_torque(empty, home)[2], 10.61, 2);
  CHECK_DIGITS(lw::spring_torque(empty, home, {empty, arm::springs_of(arm::stiff_rate)})[2], 34.36,
               2);

  const lw::TrajectorySample edge = lw::trajectory_of(arm::sizing_move(0))[50];
  CHECK_DIGITS(edge.v[0], 1.496, 3);
  CHECK_DIGITS(edge.a[0], 9.973, 3);
  const List<std::array<double, 4>> rows{{170.67, 2, 3810, 0.996}, {153.6, 1, 3429, 0.806},
                                         {148.95, 2, 3325, 0.758}, {156.4, 1, 6984, 1.912},
                                         {69.82, 2, 1558, 0.167},  {32, 0, 1429, 0.030}};
  for (std::size_t i = 0; i < 6; ++i) {
    CAPTURE(i);
    const auto [output, decimals, speed, reflected] = rows[i];
    const lw::Trajectory motion = lw::trajectory_of(arm::sizing_move(static_cast<int>(i)));
    const auto s = lw::size_drives(lw::duty_of(empty, motion, arm::drives_of(empty)))[i];
    CHECK_DIGITS(s.peak_torque / (1 - s.peak_margin), output, decimals);
    CHECK_DIGITS(3000 * (1 - s.speed_margin), speed, 0);
    CHECK_DIGITS(lw::reflected_inertia(arm::servos[i]), reflected, 3);
  }
}

TEST_CASE("The six-axis arm's sizing matches Pinocchio's", "[actuation][six_axis_arm]") {
  const lw::Model<> model = arm_with(arm::rated_payload);
  const AnySubject subject = subject_of(model);
  const lw::Drives drives = arm::drives_of(model);
  const lw::Springs soft(model, arm::springs_of(arm::soft_rate));
  const lw::Springs stiff(model, arm::springs_of(arm::stiff_rate));
  const List<std::array<double, 5>> rows{
      {0, 8.2673, 82.95, 82.95, 82.95},          {42.436, 2.0337, 63.22, 56.72, 28.86},
      {131.152, 6.8666, 200.13, 193.64, 170.96}, {-48.736, 1.1038, 60.24, 60.24, 60.24},
      {48.736, 1.0964, 60.17, 60.17, 60.17},     {0, 0.1844, 2.34, 2.34, 2.34}};
  lw::TrapezoidalMove together = arm::sizing_move(0);
  together.to.setConstant(deg(30));
  const auto all = lw::size_drives(lw::duty_of(model, lw::trajectory_of(together), drives), stiff);
  for (int i = 0; i < 6; ++i) {
    CAPTURE(i);
    const auto k = static_cast<std::size_t>(i);
    const lw::TrapezoidalMove lift = arm::sizing_move(i);
    const lw::Duty work = lw::duty_of(model, lw::trajectory_of(lift), drives);
    CHECK_DIGITS(lw::gravity_torque(model, lift.from)[i], rows[i][0], 3);
    CHECK_DIGITS(inertia(*subject, dense(lift.from), i), rows[i][1], 4);
    CHECK_DIGITS(lw::size_drives(work)[k].peak_torque, rows[i][2], 2);
    CHECK_DIGITS(lw::size_drives(work, soft)[k].peak_torque, rows[i][3], 2);
    const lw::DriveSizing s = lw::size_drives(work, stiff)[k];
    CHECK_DIGITS(s.peak_torque, rows[i][4], 2);
    CHECK((s.holding_margin > 0 && (s.peak_margin < 0) == (i == arm::elevation)));
    CHECK_DIGITS(all[k].peak_torque, vec({82.95, 73.60, 195.26, 5.78, 86.21, 5.44})[i], 2);
  }

  // The forearm's 170.96 is from this closed form, at the very end of the first ramp. Pinocchio's
  // figure is 170.95, which the torque passes 0.1 ms earlier.
  const double alpha = deg(30) / (0.35 * 0.15), u3 = alpha * 0.15 * 0.15 / 2;
  const double load = 131.152 * std::cos(u3) - 9.81 * 30.88 * 0.04 * std::sin(u3) + 6.8666 * alpha;
  CHECK_DIGITS(load + 0.5 - arm::stiff_rate * (deg(30) - u3), rows[2][4], 2);

  const auto holding = [&](int i, const Vector& u) { return lw::gravity_torque(model, u)[i]; };
  CHECK_DIGITS(holding(1, vec({0, deg(-90), 0, 0, 0, 0})), 84.87, 2);
  CHECK_DIGITS(holding(1, vec({0, deg(-45), 0, 0, 0, 0})), 60.01, 2);
  CHECK_DIGITS(inertia(*subject, column({0, deg(-30), 0, 0, 0, 0}), 0), 12.33, 2);
}

TEST_CASE("Uniform bars give the corrected hand sizing", "[actuation][six_axis_arm]") {
  // Each axis alone, with what it moves as thin bars and points along x, and gravity along -y.
  const auto bar = [](double m, double l) {
    return lw::Body{m, {l / 2, 0, 0}, {0, m * l * l / 12, m * l * l / 12}};
  };
  const auto point = [](double m, double l) { return lw::Body{m, {l, 0, 0}}; };
  const auto tube = [](double m, double outer, double inner) {
    const double I = m * (outer * outer + inner * inner) / 2;
    return lw::Body{m, {}, {I / 2, I / 2, I}};
  };
  const auto check = [](std::initializer_list<lw::Body> bodies, bool upright, double holding,
                        double I, int I_decimals, double peak, int peak_decimals) {
    lw::Builder builder;
    const lw::Frame link = builder.add_joint(
        lw::Builder::base(), {.name = "axis", .placement = lw::rotation_x(upright ? 0 : deg(90))});
    for (const lw::Body& body : bodies) builder.add_body(link, body);
    const lw::Model<> model = builder.build();
    const Vector zero = vec({0});
    const double g = lw::gravity_torque(model, zero)[0];
    const lw::Trajectory lift = lw::trajectory_of({zero, vec({deg(30)}), 0.5, 0.15});
    CAPTURE(peak);
    CHECK_DIGITS(g, holding, 2);
    CHECK_DIGITS(lw::inverse_dynamics(model, zero, zero, vec({1}))[0] - g, I, I_decimals);
    CHECK_DIGITS(sized(model, lift, {.coulomb_friction = 0.5}).peak_torque, peak, peak_decimals);
  };
  const double l3 = 0.4915, l5 = 0.238, l7 = 0.125, l8 = 0.18659;
  const lw::Body spin{.inertia = arm::payload(25).inertia};
  check(
      {tube(9.321, 0.117, 0.0973), tube(6.622, 0.162, 0.1544), bar(5.88, l3), point(25, l3), spin},
      true, 0, 6.97, 2, 70.0, 1);
  check({point(5.88 + 4.1 + 25, l5), bar(2.1 + 0.643, l5)}, false, 84.87, 2.033, 3, 105.7, 1);
  check({bar(5.88, l3), point(25, l3), bar(4.1 + 0.427, -l7), point(0.643, -l7), spin}, false,
        131.15, 6.730, 3, 198.8, 1);
  check({bar(3.25, l8), point(25, l8), spin}, false, 48.74, 1.092, 3, 60.1, 1);
  check({arm::payload(25)}, true, 0, 0.184, 3, 2.33, 2);
}
