// The planar two-link arm of the textbooks: M, the Christoffel symbols and g beside their closed
// forms, then a free swing that should keep its energy.
#include <cstdio>
#include <linkwork/linkwork.hpp>

namespace lw = linkwork;

namespace {

constexpr double m1 = 2, m2 = 1;        // masses [kg]
constexpr double l1 = 1, l2 = 0.8;      // lengths [m]
constexpr double lc1 = 0.5, lc2 = 0.4;  // from each joint to its link's centre of mass [m]
constexpr double I1 = 0.2, I2 = 0.1;    // about the centres of mass [kg m^2]
constexpr double g = 9.81;              // along -y [m/s^2]

// A standard DH frame lies at the far end of its link.
constexpr std::array rows{
    lw::DhRow{.a = l1,
              .body = {.mass = m1, .com = {lc1 - l1, 0, 0}, .inertia = {.yy = I1, .zz = I1}}},
    lw::DhRow{.a = l2,
              .body = {.mass = m2, .com = {lc2 - l2, 0, 0}, .inertia = {.yy = I2, .zz = I2}}}};
constexpr auto arm = lw::from_dh(lw::Dh::standard, rows, {.gravity = {0, -g, 0}});

/// Prints the table and returns its largest difference.
double compare_with_closed_forms(const Eigen::Vector2d& q) {
  const auto M = lw::mass_matrix(arm, q);
  const auto gravity = lw::gravity_torque(arm, q);
  lw::Christoffel symbols(arm);
  lw::christoffel_symbols(arm, q, symbols);

  double worst = 0;
  const auto row = [&worst](const char* name, double computed, double closed_form) {
    std::printf("%-18s %18.14f %18.14f\n", name, computed, closed_form);
    const double difference = std::abs(computed - closed_form);
    if (!(difference <= worst)) worst = difference;
  };
  const double coupling = m2 * l1 * lc2;
  const double M22 = m2 * lc2 * lc2 + I2;
  const double h = -coupling * std::sin(q[1]);
  const double g2 = m2 * lc2 * g * std::cos(q[0] + q[1]);

  std::printf("%-18s %18s %18s\n", "", "linkwork", "closed form");
  row("M(0, 0)", M(0, 0), m1 * lc1 * lc1 + I1 + m2 * l1 * l1 + 2 * coupling * std::cos(q[1]) + M22);
  row("M(0, 1)", M(0, 1), M22 + coupling * std::cos(q[1]));
  row("M(1, 1)", M(1, 1), M22);
  row("symbols(0, 0, 1)", symbols(0, 0, 1), h);
  row("symbols(0, 1, 0)", symbols(0, 1, 0), h);
  row("symbols(0, 1, 1)", symbols(0, 1, 1), h);
  row("symbols(1, 0, 0)", symbols(1, 0, 0), -h);
  row("g(0)", gravity[0], (m1 * lc1 + m2 * l1) * g * std::cos(q[0]) + g2);
  row("g(1)", gravity[1], g2);
  return worst;
}

/// Lets the arm swing from rest, by Runge-Kutta steps. Returns the largest change of energy [J].
double swing(const Eigen::Vector2d& q, double duration, double step) {
  using State = Eigen::Vector4d;  // q, then v
  const auto rate = [](const State& x) {
    State dx;
    dx << x.tail<2>(),
        lw::forward_dynamics(arm, x.head<2>(), x.tail<2>(), Eigen::Vector2d::Zero()).value();
    return dx;
  };
  const auto energy = [](const State& x) {
    return lw::kinetic_energy(arm, x.head<2>(), x.tail<2>()) +
           lw::potential_energy(arm, x.head<2>());
  };

  State x{q[0], q[1], 0, 0};
  const double start = energy(x);
  double drift = 0;
  for (long tick = 0; tick < std::lround(duration / step); ++tick) {
    const State k1 = rate(x);
    const State k2 = rate(x + step / 2 * k1);
    const State k3 = rate(x + step / 2 * k2);
    const State k4 = rate(x + step * k3);
    x += step / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
    drift = std::max(drift, std::abs(energy(x) - start));
  }
  std::printf("%4.1f ms steps: the energy of %.4f J drifts by at most %.1e J in %.0f s\n",
              1e3 * step, start, drift, duration);
  return drift;
}

}  // namespace

int main() {
  const Eigen::Vector2d q(lw::deg(30), lw::deg(60));
  std::printf("At q = (30, 60) degrees. The other four symbols are zero.\n\n");
  const double difference = compare_with_closed_forms(q);

  std::printf("\nReleased from there. The drift is the integrator's, so it falls with the step.\n");
  swing(q, 10, 1e-3);
  const double drift = swing(q, 10, 1e-4);
  return difference < 1e-13 && drift < 1e-8 ? 0 : 1;
}
