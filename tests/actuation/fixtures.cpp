#include "actuation/fixtures.hpp"

#include <linkwork/actuation/sizing.hpp>
#include <linkwork/model/dh.hpp>

namespace actuation_test {

using support::column;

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
