// Springs and friction in a cycle.

#include <linkwork/dynamics/energy.hpp>
#include <linkwork/dynamics/forward_dynamics.hpp>
#include <unsupported/Eigen/AutoDiff>

#include "actuation/fixtures.hpp"
#include "support/allocations.hpp"

using namespace support;
using namespace actuation_test;

TEST_CASE("A spring's torque and stiffness are the slopes of its energy", "[actuation]") {
  const lw::Model<> model = hoist();
  for (const auto push : {SpringPush::both, SpringPush::positive, SpringPush::negative}) {
    const lw::Springs springs(model, {{0, 30, 0.2, push, 0.5}, {0, 4, -1}});
    const auto energy = [&](double u) { return lw::spring_energy(model, vec({u}), springs); };
    const auto torque = [&](double u) { return lw::spring_torque(model, vec({u}), springs)[0]; };
    for (const double u : {-0.9, 0.1, 0.3, 1.0}) {
      const bool engaged = push == SpringPush::both || (push == SpringPush::positive) == (u < 0.2);
      const double h = 1e-4;
      CHECK_NEAR(torque(u), (engaged ? 30 * (0.2 - u) : 0) + 4 * (-1 - u), 1e-13);
      CHECK_NEAR(torque(u), (energy(u - h) - energy(u + h)) / (2 * h), 1e-9);
      CHECK_NEAR(lw::spring_stiffness(model, vec({u}), springs)[0],
                 (torque(u - h) - torque(u + h)) / (2 * h), 1e-9);
      CHECK_NEAR(lw::spring_overtravel(model, vec({u}), springs)[0],
                 engaged ? std::max(0.0, std::abs(u - 0.2) - 0.5) : 0, 1e-15);
    }
  }
  const lw::Spring loaded = lw::with_preload({.rate = 20, .push = SpringPush::negative}, -5, 1);
  CHECK_NEAR(lw::spring_torque(loaded, 1), -5, 1e-15);
}

TEST_CASE("Springs and friction never allocate, and pass NaN on", "[actuation]") {
  const lw::Model<> model = hoist();
  const lw::Springs springs(model, {{0, 30, 0.2, SpringPush::positive}});
  const lw::Drives drives(model, {{.friction = {.viscous = 3, .coulomb = 2}}});
  for (const double u : {-0.5, support::nan, infinity, -infinity}) {
    const Vector x = vec({u});
    MatrixXd out(5, 1);
    CHECK(allocations_during([&] {
            out(0) = lw::spring_torque(model, 2 * x, springs)[0];
            out(1) = lw::spring_energy(model, x, springs);
            out(2) = lw::spring_stiffness(model, x, springs)[0];
            out(3) = lw::spring_overtravel(model, x, springs)[0];
            out(4) = lw::friction_torque(model, x, drives)[0];
          }) == 0);
    CHECK((u == -0.5 ? difference(out, column({36, 7.35, 30, 0, 3.5})) < 1e-15 : all_nan(out)));
  }
  CHECK_NEAR(lw::friction_torque(model, vec({0}), drives)[0], 0, 0);
  CHECK_NEAR(lw::friction_torque(model, vec({2}), drives)[0], -8, 0);

  const lw::Model<> other = arm_with(0);
  CHECK(std::isnan(lw::spring_torque(model, vec({0}), lw::Springs(other, {{5, 1}}))[0]));
  CHECK(std::isnan(lw::friction_torque(model, vec({0}), lw::Drives(other))[0]));
#ifdef NDEBUG
  CHECK(std::isnan(lw::spring_energy(model, vec({0, 0}), springs)));
  CHECK(std::isnan(lw::friction_torque(model, vec({0, 0}), drives)[0]));
#endif
}

TEST_CASE("Springs, drives, payloads and duties serve only their own robot", "[actuation]") {
  const auto robot = [](const char* joint, const char* link, lw::JointType type, double mass) {
    lw::Builder builder;
    builder.add_joint(lw::Builder::base(),
                      {.name = joint, .link = link, .type = type, .body = {mass}});
    if (mass > 1) builder.add_frame(lw::Builder::base(), "camera", {});
    return builder.build();
  };
  const auto slides = lw::JointType::prismatic;
  const lw::Model<> own = robot("lift", "car", slides, 1);
  const lw::Springs springs(own, {{0, 3, 2}});
  const lw::Drives drives(own, {{.friction = {.viscous = 5}}});
  const Vector one = vec({1});
  const lw::Trajectory hold = lw::held_postures({one});
  lw::Duty work = duty_with(own, hold, drives);

  const lw::Model<> rebuilt = robot("lift", "car", slides, 2);
  CHECK_NEAR(lw::spring_torque(rebuilt, one, springs)[0], 3, 0);
  CHECK_NEAR(lw::friction_torque(rebuilt, one, drives)[0], -5, 0);
  work += duty_with(rebuilt, hold, drives);
  CHECK_NEAR(lw::size_drives(work, springs)[0].peak_torque, 2 * 9.81 - 3, 1e-14);

  for (const lw::Model<>& other :
       {robot("hoist", "car", slides, 1), robot("lift", "fork", slides, 1),
        robot("lift", "car", lw::JointType::revolute, 1)}) {
    CHECK(std::isnan(lw::spring_torque(other, one, springs)[0]));
    CHECK(std::isnan(lw::spring_energy(other, one, springs)));
    CHECK(std::isnan(lw::friction_torque(other, one, drives)[0]));
    CHECK_NEAR(lw::spring_torque(other, one, lw::Springs())[0], 0, 0);
    CHECK_REFUSED(duty_with(other, hold, drives), "the drives belong to another robot");
    const lw::Duty foreign = duty_with(other, hold, lw::Drives(other));
    CHECK_REFUSED(lw::size_drives(foreign, springs), "'lift'");
    CHECK_REFUSED(work += foreign, "another robot");
  }
  const lw::Frame fork = robot("lift", "fork", slides, 1).frame("fork");
  CHECK_REFUSED(lw::duty_of(own, hold, drives, {{fork}}), "another robot");
}

template <class T>
constexpr bool lends_iterators = requires { std::declval<T>().begin(); };
static_assert(lends_iterators<const lw::Springs&> && !lends_iterators<lw::Springs>);
static_assert(std::same_as<decltype(std::declval<lw::Drives>()[0]), lw::Drive>);

TEST_CASE("Springs and drives that were moved from answer as before", "[actuation]") {
  const lw::Model<> model = hoist();
  std::pair source{lw::Springs(model, {{0, 3, 2}}),
                   lw::Drives(model, {{.friction = {.viscous = 5}}})};
  const auto target = std::move(source);
  for (const auto* parts : {&std::as_const(source), &target}) {  // NOLINT(bugprone-use-after-move)
    CHECK_NEAR(lw::spring_torque(model, vec({1}), parts->first)[0], 3, 0);
    CHECK_NEAR(lw::friction_torque(model, vec({1}), parts->second)[0], -5, 0);
  }
}

TEST_CASE("Springs and friction take float and automatic derivatives", "[actuation]") {
  const lw::Model<> model = hoist();
  const lw::Springs springs(model, {{0, 30, 0.25, SpringPush::positive, 0.5}});
  const lw::Drives drives(model, {{.friction = {.viscous = 3, .coulomb = 2}}});
  const Eigen::Vector<float, 1> single(-0.5F);
  CHECK_NEAR(lw::spring_torque(model.cast<float>(), single, springs)[0], 22.5, 0);

  using Dual = Eigen::AutoDiffScalar<Eigen::Vector<double, 1>>;
  const Eigen::Vector<Dual, 1> x(Dual(-0.5, 1, 0));
  CHECK_NEAR(lw::spring_energy(model, x, springs).derivatives()[0], -22.5, 0);
  CHECK_NEAR(lw::spring_torque(model, x, springs)[0].derivatives()[0], -30, 0);
  CHECK_NEAR(lw::spring_stiffness(model, x, springs)[0].value(), 30, 0);
  CHECK_NEAR(lw::spring_overtravel(model, x, springs)[0].derivatives()[0], -1, 0);
  CHECK_NEAR(lw::friction_torque(model, x, drives)[0].derivatives()[0], -3, 0);
}

TEST_CASE("A frictionless arm with springs keeps its energy", "[actuation]") {
  const lw::Model<> model = arm_with(0, arm::Rotors::counted);
  const lw::Springs springs(model, arm::springs_of(arm::stiff_rate));
  Vector q = vec({0, -0.6, -0.2, 0.3, 0.5, 0}), v = vec({0.5, 0, 0, 1, 0, 1});
  const auto energy = [&] {
    return lw::kinetic_energy(model, q, v) + lw::potential_energy(model, q) +
           lw::spring_energy(model, q, springs);
  };
  const double start = energy(), stored = lw::spring_energy(model, q, springs), h = 1e-4;
  double least = stored;
  for (int step = 0; step < 3000; ++step) {  // The midpoint rule.
    Vector q_at = q, v_at = v;
    for (const double dt : {h / 2, h}) {
      const auto a =
          lw::forward_dynamics(model, q_at, v_at, lw::spring_torque(model, q_at, springs)).value();
      for (int i = 0; i < 6; ++i) {
        q_at[i] = q[i] + dt * v_at[i];
        v_at[i] = v[i] + dt * a[i];
      }
    }
    q.swap(q_at);
    v.swap(v_at);
    least = std::min(least, lw::spring_energy(model, q, springs));
  }
  CHECK(least < stored / 4);
  CHECK_NEAR(energy(), start, 1e-6 * stored);
}
