// URDF files against Pinocchio's values.

#include <linkwork/kinematics/inverse_kinematics.hpp>

#include "io/urdf_text.hpp"
#include "support/lagrangian.hpp"
#include "support/reference.hpp"

using namespace support;
using namespace urdf_text;

namespace {

/// Takes a state's records from the order of the named joints to the model's.
void reorder(Records& records, const std::vector<std::string>& joints, const lw::Model<>& model) {
  MatrixXd P = MatrixXd::Zero(model.dof(), model.dof());
  for (int i = 0; const std::string& name : joints) P(model.coordinate(name), i++) = 1;
  for (const char* key :
       {"q", "v", "a", "tau_gravity", "tau", "tau_wrench", "fd_tau", "fd_a", "mass", "coriolis"}) {
    if (records.contains(key)) records[key] = times(P, records[key]);
  }
  for (const char* key : {"mass", "coriolis"}) records[key] = times(records[key], transposed(P));
  records["jacobian"] = times(records["jacobian"], transposed(P));
}

void check_lagrangian(const Lagrangian& subject, const Records& expected, lw::Frame tip) {
  const Driven x{state_of(expected, tip), expected.at("fd_tau")};
  for (const auto& [term, key] : {std::pair{Term::mass, "mass"},
                                  {Term::coriolis, "coriolis"},
                                  {Term::kinetic, "kinetic"},
                                  {Term::potential, "potential"}}) {
    CAPTURE(term);
    CHECK(difference(subject.get(term, x), expected.at(key)) <= 1e-12);
  }
  const MatrixXd a = subject.get(Term::acceleration, x);
  if (expected.contains("fd_a")) {
    CHECK(difference(a, expected.at("fd_a")) <= 1e-12 + 1e-14 * expected.at("mass_condition")(0));
  } else {
    CHECK(a.size() == 0);
  }
}

void check_file(const std::string& stem) {
  CAPTURE(stem);
  const lw::Model<> model = load(stem + ".urdf");
  Reference reference = read_expected(stem + ".expected");
  REQUIRE(model.dof() == std::ssize(reference.joints));
  const lw::Frame tip = model.frame(reference.tip);
  for (Records& records : reference.states) {
    reorder(records, reference.joints, model);
    check_lagrangian(*lagrangian_of(model), records, tip);
  }
  check_reference(*subject_of(model), reference, tip);
}

}  // namespace

TEST_CASE("Every small URDF gives the reference values", "[urdf][reference]") {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(cases)) {
    if (entry.path().extension() != ".urdf") continue;
    check_file(cases + entry.path().stem().string());
    ++count;
  }
  CHECK(count >= 13);
}

TEST_CASE("UR5, Panda and Baxter give the reference values", "[urdf][reference]") {
  const std::filesystem::path folder = LINKWORK_ROBOT_DIR;
  if (folder.empty()) {
    WARN("Skipped: the CMake option LINKWORK_ROBOT_DIR names no folder of real robots.");
    return;
  }
  for (const char* name : {"ur5_robot", "panda", "baxter"}) check_file((folder / name).string());
}

TEST_CASE("Inverse kinematics uses a URDF's limits past pi", "[urdf]") {
  const lw::Model<> model = load(cases + "limits_past_pi.urdf");
  const lw::Frame tip = model.frame(read_expected(cases + "limits_past_pi.expected").tip);
  Eigen::Isometry3d target = Eigen::Isometry3d::Identity();
  target(1, 3) = -0.5;
  const auto found =
      lw::inverse_kinematics(model, tip, target, column({0.5}), {.weights = {1, 1, 1, 0, 0, 0}});
  REQUIRE(found.converged);
  CHECK(std::abs(found.q[0] - lw::deg(270)) <= 2e-9);  // 1e-9 m at a radius of 0.5 m
}
