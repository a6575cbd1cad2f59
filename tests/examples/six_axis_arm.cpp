// The six-axis arm's figures come from Pinocchio and from closed forms, to the decimals shown.

#include "actuation/fixtures.hpp"
#include "support/random.hpp"

using namespace support;
using namespace actuation_test;

namespace {

State at_rest(const VectorXd& u) {
  return {u, VectorXd::Zero(u.size()), VectorXd::Zero(u.size()), {}};
}

/// M_ii, as the torque that a unit acceleration adds.
double inertia(const Subject& subject, const VectorXd& u, int i) {
  State x = at_rest(u);
  x.a[i] = 1;
  return subject.inverse_dynamics(x)(i) - subject.gravity_torque(x)(i);
}

Vector holding_torques(const lw::Model<>& model, const Vector& u) {
  return subject_of(model)->gravity_torque(at_rest(dense(u)));
}

}  // namespace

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
  CHECK_DIGITS(holding_torques(empty, home)[2], 10.61, 2);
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
    const auto s = lw::size_drives(duty_with(empty, motion, arm::drives_of(empty)))[i];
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
  const auto all = lw::size_drives(duty_with(model, lw::trajectory_of(together), drives), stiff);
  for (int i = 0; i < 6; ++i) {
    CAPTURE(i);
    const auto k = static_cast<std::size_t>(i);
    const lw::TrapezoidalMove lift = arm::sizing_move(i);
    const lw::Duty work = duty_with(model, lw::trajectory_of(lift), drives);
    CHECK_DIGITS(holding_torques(model, lift.from)[i], rows[i][0], 3);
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

  const auto holding = [&](int i, const Vector& u) { return holding_torques(model, u)[i]; };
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
    const double g = holding_torques(model, zero)[0];
    const lw::Trajectory lift = lw::trajectory_of({zero, vec({deg(30)}), 0.5, 0.15});
    CAPTURE(peak);
    CHECK_DIGITS(g, holding, 2);
    CHECK_DIGITS(inertia(*subject_of(model), dense(zero), 0), I, I_decimals);
    CHECK_DIGITS(sized(model, lift, {.friction = {.coulomb = 0.5}}).peak_torque, peak,
                 peak_decimals);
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
