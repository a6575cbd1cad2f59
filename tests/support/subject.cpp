#include "support/subject.hpp"

#include "support/catch.hpp"

namespace support {
namespace {

template <auto Member>
MatrixXd on_frame(const Subject& subject, const State& x, lw::Frame frame) {
  return (subject.*Member)(x, frame);
}

template <auto Member>
MatrixXd on_robot(const Subject& subject, const State& x, lw::Frame /*frame*/) {
  return (subject.*Member)(x);
}

}  // namespace

const std::vector<Call>& every_call() {
  static const std::vector<Call> calls{
      // name, function, group, takes a frame, v, a, loads
      {"pose", on_frame<&Subject::pose>, Calls::main, true},
      {"poses", on_frame<&Subject::poses>, Calls::all, true},
      {"jacobian", on_frame<&Subject::jacobian>, Calls::main, true},
      {"velocity", on_frame<&Subject::velocity>, Calls::all, true, true},
      {"bias_acceleration", on_frame<&Subject::bias_acceleration>, Calls::all, true, true},
      {"joint_axes", on_robot<&Subject::joint_axes>, Calls::all},
      {"gravity_torque", on_robot<&Subject::gravity_torque>, Calls::main},
      {"inverse_dynamics", on_robot<&Subject::inverse_dynamics>, Calls::main, false, true, true},
      {"inverse_dynamics with loads", on_robot<&Subject::loaded_inverse_dynamics>, Calls::all,
       false, true, true, true},
      {"joint_wrenches", on_robot<&Subject::joint_wrenches>, Calls::all, false, true, true, true}};
  return calls;
}

void check_same(const Subject& actual, const Subject& expected, const State& x, double tolerance) {
  REQUIRE(actual.dof() == expected.dof());
  REQUIRE(actual.frame_count() == expected.frame_count());
  for (const Call& call : every_call()) {
    if (actual.calls() == Calls::main && call.group != Calls::main) continue;
    for (int index = 0; index < (call.takes_frame ? expected.frame_count() : 1); ++index) {
      const lw::Frame frame(index);
      CAPTURE(call.name, frame.index());
      CHECK(difference(call.run(actual, x, frame), call.run(expected, x, frame)) <= tolerance);
    }
  }
}

}  // namespace support
