// A six-axis arm whose forearm is driven through a parallelogram: eight joints, six coordinates.
// The torques are Pinocchio's, rounded to the decimals shown.

#include "six_axis_arm/arm.hpp"
#include "support/catch.hpp"
#include "support/model_subject.hpp"
#include "support/random.hpp"

using namespace support;
using lw::deg;
using six_axis_arm::describe;

namespace {

constexpr auto fixed = describe().build<6, 8>();
constexpr lw::Static<fixed> fast;
constexpr lw::Payload rated_load{fast.frame("flange"), six_axis_arm::payload(25)};

static_assert(fast.dof() == 6 && fast.joint_count() == 8 && fast.coordinate("elevation") == 2);

State at_rest(const VectorXd& u) { return {u, VectorXd::Zero(6), VectorXd::Zero(6), {}}; }

void check_figures(const Subject& laden) {
  const State x{column({deg(10), deg(-20), deg(10), deg(40), deg(50), deg(60)}),
                column({0.1, 0.2, 0.3, 0.4, 0.5, 0.6}),
                column({1, -1, 2, -2, 3, -3}),
                {}};
  const MatrixXd tau = laden.inverse_dynamics(x);
  const List<double> expected{4.8885, 34.6693, 119.4461, -28.2293, 21.2712, -0.4827};
  for (int i = 0; i < 6; ++i) CHECK(std::abs(tau(i) - expected[i]) <= 5e-5);

  const MatrixXd X = laden.pose(x, rated_load.frame);
  CHECK(difference(column({X(0, 3), X(1, 3), X(2, 3)}), column({0.000995, 0.523460, 0.667645})) <=
        5e-7);

  const MatrixXd home = laden.gravity_torque(at_rest(VectorXd::Zero(6)));
  CHECK(std::abs(home(2) - 131.152) <= 5e-4);
  CHECK(std::abs(home(4) - 48.736) <= 5e-4);
  const MatrixXd leaning = laden.gravity_torque(at_rest(column({0, deg(-30), 0, 0, 0, 0})));
  CHECK(std::abs(leaning(1) - 42.436) <= 5e-4);
}

}  // namespace

TEST_CASE("The laden parallelogram arm gives Pinocchio's torques", "[parallelogram]") {
  const lw::Model<> model = describe().build();
  const AnySubject laden = subject_of(lw::with_payload(model, rated_load));
  check_figures(*laden);

  const AnySubject laden_static = make_subject<Calls::main>(lw::with_payload(fast, rated_load));
  check_figures(*laden_static);
  check_same(*laden_static, *laden, Random(3).state(*laden));
}

TEST_CASE("The parallelogram stays closed", "[parallelogram]") {
  const AnySubject arm = subject_of(fixed);
  Random random(4);
  for (int i = 0; i < 20; ++i) {
    const State x = random.state(*arm);
    const MatrixXd rod = arm->pose(x, fixed.frame("rod"));
    const MatrixXd pin = arm->pose(x, fixed.frame("lever_pin"));
    CHECK(difference(dense(rod.col(3)), dense(pin.col(3))) <= 1e-14);
  }
}

TEST_CASE("The parallelogram arm is the same as a Static", "[parallelogram]") {
  const AnySubject arm = subject_of(fixed);
  check_same(*make_subject<Calls::main>(fast), *arm, Random(5).state(*arm));
}
