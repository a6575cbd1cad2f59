// A six-axis arm whose forearm is driven through a parallelogram: eight joints, six coordinates.
// The torques are Pinocchio's, rounded to the decimals shown.

#include "support/catch.hpp"
#include "support/model_subject.hpp"
#include "support/random.hpp"

using namespace support;
using lw::deg;

namespace {

constexpr lw::Builder describe() {
  lw::Builder arm;
  const auto add = [&](lw::Frame parent, std::string_view name, double theta, double d, double a,
                       double alpha, const lw::Body& body) {
    return arm.add_dh(parent, lw::Dh::standard,
                      {.a = a, .alpha = deg(alpha), .d = d, .theta = deg(theta), .body = body},
                      name);
  };
  const lw::Frame turret = add(lw::Builder::base(), "turret", 90, 0.223, 0.0415, 90,
                               {15.943, {-0.0415, -0.1115, 0}, {0.2029, 0.2737, 0.2029}});
  lw::Frame link =
      add(turret, "shoulder", 90, 0, 0.238, 0, {2.1, {-0.119, 0, 0}, {0.001, 0.0104, 0.0104}});
  arm.add_coordinate({.name = "elevation"});
  link = add(link, "elbow", 0, 0, 0.04, 90, {4.1, {-0.04, 0, -0.0625}, {0.0079, 0.0079, 0.0051}});
  arm.add_frame(link, "lever_pin", lw::translation({-0.04, 0, -0.125}));
  link = add(link, "roll", 0, 0.30491, 0, -90, {2.63, {0, 0.24754, 0}, {0.02, 0.0074, 0.02}});
  link = add(link, "pitch", 0, 0, 0, 90, {2.75, {0, 0, 0.07815}, {0.0095, 0.0095, 0.0078}});
  add(link, "flange", 0, 0.18659, 0, 0, {0.5, {0, 0, -0.01}, {0.00033, 0.00033, 0.00063}});
  link = add(turret, "crank", 180, 0, 0.125, 0, {0.427, {-0.0625, 0, 0}, {5e-5, 58e-5, 58e-5}});
  add(link, "rod", -90, 0, 0.238, 0, {0.643, {-0.119, 0, 0}, {5e-5, 306e-5, 306e-5}});

  arm.couple("elbow", {{"elevation", 1}, {"shoulder", -1}});
  arm.couple("crank", {{"elevation", 1}});
  arm.couple("rod", {{"elbow", -1}});
  return arm;
}

constexpr auto fixed = describe().build<6, 8>();
constexpr lw::Static<fixed> fast;
constexpr lw::Payload payload{fast.frame("flange"), {25, {}, {0.18375, 0.18375, 0.18375}}};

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

  const MatrixXd X = laden.pose(x, payload.frame);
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
  const AnySubject laden = subject_of(lw::with_payload(model, payload));
  check_figures(*laden);

  const AnySubject laden_static = make_subject(lw::with_payload(fast, payload));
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
  check_same(*make_subject(fast), *arm, Random(5).state(*arm));
}
