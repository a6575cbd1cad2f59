// The arm of Hur Jae-Gwan, "A Study on the Manipulator Robot Applied to a Gravity Compensator", MSc
// thesis, Korea Maritime University, 2010. docs/six-axis-arm.md says which numbers are assumed.
//
// The forearm is driven through a parallelogram: eight joints, six coordinates. The third is the
// forearm's elevation, which is the shoulder's angle plus the elbow's. At zero the upper arm is
// vertical and the forearm points along +y. A negative shoulder angle leans forward.
#pragma once

#include <array>
#include <linkwork/actuation/compensator.hpp>
#include <linkwork/actuation/drives.hpp>
#include <linkwork/actuation/spring.hpp>
#include <linkwork/actuation/trajectory.hpp>
#include <linkwork/model/builder.hpp>

namespace six_axis_arm {

namespace lw = linkwork;
using lw::deg;

/// The coordinates, which the thesis calls axes 0 to 5.
enum Axis : int { turret, shoulder, elevation, roll, pitch, flange };

/// The thesis sizes each motor's peak against its rated torque, so that is both ratings here.
constexpr lw::Drive servo(double torque, double ratio, double motor_inertia) {
  return {.ratio = ratio,
          .motor_inertia = motor_inertia,
          .friction = {.coulomb = 0.5},
          .rated_torque = torque,
          .rated_peak_torque = torque,
          .rated_speed = lw::rpm(3000)};
}

inline constexpr std::array servos{
    servo(0.64, 8000.0 / 30, 1.4e-5), servo(0.64, 4800.0 / 20, 1.4e-5),
    servo(0.64, 5120.0 / 22, 1.4e-5), servo(0.32, 4400.0 / 9, 0.8e-5),
    servo(0.64, 2400.0 / 22, 1.4e-5), servo(0.32, 100, 0.3e-5)};

/// The thesis leaves the rotors' inertia out.
enum class Rotors { ignored, counted };

/// A cube of side 0.21 m, centred on the flange.
constexpr lw::Body payload(double mass) {
  const double moment = mass * 0.21 * 0.21 / 6;
  return {.mass = mass, .inertia = {moment, moment, moment}};
}

inline constexpr double rated_payload = 25;  // [kg]

/// Standard DH rows. Each frame has its joint's name, so the tool's is "flange".
constexpr lw::Builder describe(double payload_mass = 0, Rotors rotors = Rotors::ignored) {
  lw::Builder arm;
  const auto rotor = [&](Axis axis) {
    return rotors == Rotors::counted ? lw::reflected_inertia(servos[std::size_t(axis)]) : 0;
  };
  const auto add = [&](lw::Frame parent, std::string_view name, const lw::DhRow& row) {
    return arm.add_dh(parent, lw::Dh::standard, row, name);
  };
  const lw::Frame hub = add(lw::Builder::base(), "turret",
                            {.a = 0.0415,
                             .alpha = deg(90),
                             .d = 0.223,
                             .theta = deg(90),
                             .body = {15.943, {-0.0415, -0.1115, 0}, {0.2029, 0.2737, 0.2029}},
                             .rotor_inertia = rotor(turret)});
  lw::Frame link = add(hub, "shoulder",
                       {.a = 0.238,
                        .theta = deg(90),
                        .body = {2.1, {-0.119, 0, 0}, {0.001, 0.0104, 0.0104}},
                        .rotor_inertia = rotor(shoulder)});
  arm.add_coordinate({.name = "elevation", .rotor_inertia = rotor(elevation)});
  link = add(link, "elbow",
             {.a = 0.04,
              .alpha = deg(90),
              .body = {4.1, {-0.04, 0, -0.0625}, {0.0079, 0.0079, 0.0051}},
              .limits = {.lower = deg(-60), .upper = deg(60)}});
  arm.add_frame(link, "lever_pin", lw::translation({-0.04, 0, -0.125}));
  link = add(link, "roll",
             {.alpha = deg(-90),
              .d = 0.30491,
              .body = {2.63, {0, 0.24754, 0}, {0.02, 0.0074, 0.02}},
              .rotor_inertia = rotor(roll)});
  link = add(link, "pitch",
             {.alpha = deg(90),
              .body = {2.75, {0, 0, 0.07815}, {0.0095, 0.0095, 0.0078}},
              .rotor_inertia = rotor(pitch)});
  link = add(link, "flange",
             {.d = 0.18659,
              .body = {0.5, {0, 0, -0.01}, {0.00033, 0.00033, 0.00063}},
              .rotor_inertia = rotor(flange)});
  arm.add_body(link, payload(payload_mass));

  link =
      add(hub, "crank",
          {.a = 0.125, .theta = deg(180), .body = {0.427, {-0.0625, 0, 0}, {5e-5, 58e-5, 58e-5}}});
  add(link, "rod",
      {.a = 0.238, .theta = deg(-90), .body = {0.643, {-0.119, 0, 0}, {5e-5, 306e-5, 306e-5}}});
  arm.couple("elbow", {{"elevation", 1}, {"shoulder", -1}});
  arm.couple("crank", {{"elevation", 1}});
  arm.couple("rod", {{"elbow", -1}});
  return arm;
}

/// The drives, which take their rotors from the model.
inline lw::Drives drives_of(const lw::Model<>& arm) {
  std::vector<lw::Drive> drives(servos.begin(), servos.end());
  for (lw::Drive& drive : drives) drive.motor_inertia = 0;
  return {arm, drives};
}

/// The housing of both compensators. The wire sets the rate.
inline constexpr lw::Compensator housing{
    .count = 4,
    .radius = 0.06,
    .free_arc = deg(80),
    .coil = {
        .mean_diameter = 0.02, .active_turns = 10, .total_turns = 12, .shear_modulus = 79.3e9}};

/// The thesis's weakest and strongest springs, from their torque at 30 degrees [N m/rad].
inline constexpr double soft_rate = 6.5 / deg(30);
inline constexpr double stiff_rate = 34.36 / deg(30);

/// The shoulder's spring, slack when upright, and the forearm's, preloaded by 30 degrees when
/// level.
inline std::vector<lw::Spring> springs_of(double rate) {
  const double travel = lw::compensator_travel(lw::with_rate(housing, rate));
  return {{shoulder, rate, 0, lw::SpringPush::positive, travel},
          {elevation, rate, deg(30), lw::SpringPush::positive, travel}};
}

/// One axis lifts its load through 30 degrees while the others hold.
inline lw::TrapezoidalMove sizing_move(int axis) {
  lw::SampleVector from = lw::SampleVector::Zero(6);
  if (axis == shoulder) from[shoulder] = deg(-30);
  if (axis == roll) from[roll] = from[pitch] = deg(90);
  lw::SampleVector to = from;
  to[axis] += deg(axis == roll ? -30 : 30);
  return {.from = from, .to = to, .duration = 0.5, .ramp_time = 0.15};
}

}  // namespace six_axis_arm
