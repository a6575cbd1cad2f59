// What the tests of springs and drives share. It is out of line, because the dynamics and Catch2's
// macros are slow to compile.
#pragma once

#include <functional>
#include <linkwork/actuation/spring_design.hpp>

#include "six_axis_arm/arm.hpp"
#include "support/catch.hpp"
#include "support/subject.hpp"

#define CHECK_NEAR(actual, expected, tolerance) check_near(__LINE__, actual, expected, tolerance)
#define CHECK_DIGITS(actual, printed, decimals) \
  CHECK_NEAR(actual, printed, 0.5 * std::pow(0.1, decimals))
#define CHECK_REFUSED(call, message) \
  check_refused(                     \
      __LINE__, [&] { static_cast<void>(call); }, message)

namespace actuation_test {

using lw::deg;
using lw::SpringPush;
using Vector = lw::SampleVector;
namespace arm = six_axis_arm;

void check_near(int line, double actual, double expected, double tolerance);
void check_refused(int line, const std::function<void()>& call, const char* text);

Vector vec(std::initializer_list<double> numbers);

lw::Model<> arm_with(double payload, arm::Rotors rotors = arm::Rotors::ignored);

/// One joint, which lifts `mass` against a gravity of 10: on a slide, or on a level arm of 1 m.
lw::Model<> one_joint(lw::JointType type, double mass, double rotor_inertia = 0);

/// 2 kg on a slide.
lw::Model<> hoist(double rotor_inertia = 0);

lw::Duty duty_with(const lw::Model<>& model, const lw::Trajectory& motion,
                   const lw::Drives& drives);

/// For a model of one joint.
lw::DriveSizing sized(const lw::Model<>& model, const lw::Trajectory& motion,
                      const lw::Drive& drive = {});

}  // namespace actuation_test
