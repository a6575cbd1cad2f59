// A short program for .ci/toolchains: torques, sines, and what a NaN does to them and to a monitor.
// Flags may fold this file's own comparisons, so it makes and tests odd numbers by their bits.

#include <linkwork/linkwork.hpp>
#if defined(WITH_URDF)
#include <linkwork/io/urdf.hpp>
#endif

namespace lw = linkwork;

namespace {

int failures = 0;

void check(bool passed, const char* claim) {
  if (!passed) std::printf("FAILED: %s\n", claim);
  failures += passed ? 0 : 1;
}

constexpr std::uint64_t infinity_bits = 0x7ff0'0000'0000'0000, nan_bits = 0x7ff8'0000'0000'0000;

double from_bits(std::uint64_t bits) {
  const volatile std::uint64_t unknown = bits;
  return std::bit_cast<double>(+unknown);
}

bool is_nan(double x) {
  const volatile auto bits = std::bit_cast<std::uint64_t>(x);
  return bits << 1 > infinity_bits << 1;
}

bool within(double actual, double expected, double tolerance) {
  return !is_nan(actual) && std::abs(actual - expected) <= tolerance;
}

// The README's arm.
constexpr std::array rows{
    lw::DhRow{.alpha = lw::deg(90), .d = 0.3, .body = {.mass = 4, .inertia = {.02, .02, .02}}},
    lw::DhRow{.a = 0.5, .body = {.mass = 2, .com = {-0.25, 0, 0}}}};
constexpr auto arm = lw::from_dh(lw::Dh::standard, rows);
constexpr lw::Frame tool = arm.frame("tool");

void check_torques() {
  const Eigen::Vector2d q(0.1, 0.5), v(1, 0), a(0, 2);
  const double m = 2, r = 0.25, c = std::cos(q[1]), s = std::sin(q[1]);
  const double elbow = m * r * r * (a[1] + s * c * v[0] * v[0]) + m * 9.81 * r * c;
  check(within(lw::inverse_dynamics(arm, q, v, a)[1], elbow, 1e-14), "the README's torque");
  for (const std::uint64_t bits : {nan_bits, infinity_bits}) {
    const Eigen::Vector2d bad(0, from_bits(bits));
    check(is_nan(lw::inverse_dynamics(arm, bad, v, a)[1]), "a bad angle gives NaN");
    check(is_nan(lw::inverse_dynamics(arm, q, v, bad)[1]), "a bad acceleration gives NaN");
  }
}

template <class T>
void check_sines(double tolerance) {
  const auto model = arm.cast<T>();
  for (const double angle : {0.3, -2.0, 4.0, 999.0, -9.9e5, 1e12}) {
    const Eigen::Vector2<T> q(static_cast<T>(angle), 0);
    const auto X = lw::pose(model, q, tool);
    check(within(X(0, 0), std::cos(double{q[0]}), tolerance), "the cosine");
    check(within(X(1, 0), std::sin(double{q[0]}), tolerance), "the sine");
  }
}

void check_monitor() {
  lw::Scene scene;
  scene.moving.push_back({"hand", tool, lw::Sphere<>{{0, 0, 0}, 0.05}});
  scene.groups.push_back({"room", 0.01, {{"floor", lw::HalfSpace<>{{0, 0, 1}, 0}}}});
  const lw::Monitor monitor(arm, scene);
  const Eigen::Vector2d up(0.1, 0.5), down(0.1, -1);
  check(!monitor.check(up).stop(), "the raised hand is clear");
  check(monitor.check(down).stop(), "the lowered hand stops");
  check(monitor.certify(up, up * 2).clear(), "a move upward is clear");
  for (const std::uint64_t bits : {nan_bits, infinity_bits}) {
    for (int joint = 0; joint < 2; ++joint) {
      Eigen::Vector2d bad = up;
      bad[joint] = from_bits(bits);
      check(monitor.check(bad).stop(), "a bad angle stops");
      check(!monitor.certify(up, bad).clear(), "a bad goal is not clear");
      check(!monitor.certify(bad, up).clear(), "a bad start is not clear");
      check(!monitor.certify_retreat(down, bad).clear(), "a bad retreat is not clear");
      check(!monitor.certify_braking(up, bad, 0.01, up).clear(), "a bad speed is not clear");
      check(!monitor.certify_braking(up, up, 0.01, bad).clear(), "a bad brake is not clear");
    }
    check(!monitor.certify_braking(up, up, from_bits(bits), up).clear(),
          "a bad delay is not clear");

    const int floor = monitor.shape("floor");
    lw::Monitor spoilt = monitor;
    check(!spoilt.set_margin(floor, from_bits(bits)) && spoilt.check(up).stop(),
          "a bad margin stops");
    for (int column = 0; column < 4; ++column) {
      Eigen::Isometry3d X = Eigen::Isometry3d::Identity();
      X(0, column) = from_bits(bits);
      spoilt = monitor;
      check(!spoilt.set_pose(floor, X) && spoilt.check(up).stop(), "a bad pose stops");
    }
  }
}

void check_urdf() {
#if defined(WITH_URDF)
  const auto pendulum = lw::Urdf::parse(R"(<robot name="pendulum"><link name="base"/>
    <joint name="pivot" type="continuous">
      <parent link="base"/><child link="bob"/><axis xyz="0 -1 0"/></joint>
    <link name="bob"><inertial><origin xyz="2.5e-1 0 0"/><mass value="1.5"/>
      <inertia ixx=".01" iyy=".01" izz=".01" ixy="0" ixz="0" iyz="0"/></inertial></link></robot>)");
  const auto tau = lw::gravity_torque(pendulum.model(), Eigen::VectorXd::Zero(1));
  check(within(tau[0], 1.5 * 9.81 * 0.25, 1e-14), "a URDF's torque");
#endif
}

}  // namespace

int main() {
  check_torques();
  check_sines<double>(1e-15);
  check_sines<float>(3e-7);
  check_monitor();
  check_urdf();
  return failures;
}
