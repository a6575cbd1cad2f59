// Identification, payloads and contact on a simulated arm.

#include <linkwork/collision/latch.hpp>
#include <linkwork/identification/contact_observer.hpp>
#include <linkwork/kinematics/jacobian.hpp>

#include "real_arm.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"

using namespace support;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

namespace {

void check_fit(const RealArm& arm, const lw::Identification& fit) {
  CHECK(fit.improved);
  CHECK(error_of(fit, arm.motion(9, 5)).maxCoeff() < RealArm::noise);
  for (int j = 0; j < 7; ++j) {
    CAPTURE(j);
    CHECK(fit.model.joint_friction(j).viscous ==
          Approx(arm.real.joint_friction(j).viscous).epsilon(0.1));
    CHECK(fit.model.joint_friction(j).coulomb ==
          Approx(arm.real.joint_friction(j).coulomb).epsilon(0.1));
    CHECK(fit.model.rotor_inertia(j) >= 0);
  }
  REQUIRE(std::distance(fit.springs.begin(), fit.springs.end()) == 1);
  CHECK(fit.springs.begin()->coordinate == arm.spring.coordinate);
  CHECK(fit.springs.begin()->push == arm.spring.push);
  CHECK(fit.springs.begin()->rate == Approx(arm.spring.rate).epsilon(0.1));
  for (const std::string& warning : fit.model.warnings())
    CHECK_THAT(warning, !ContainsSubstring("inertia"));
}

void add_load(const RealArm& arm, lw::SmoothedRecording& exact, const lw::Payload& payload) {
  const auto laden = lw::with_payload(arm.real, payload);
  for (Eigen::Index i = 0; i < exact.q.cols(); ++i) {
    const VectorXd q = exact.q.col(i), v = exact.v.col(i), a = exact.a.col(i);
    exact.tau.col(i) +=
        lw::inverse_dynamics(laden, q, v, a) - lw::inverse_dynamics(arm.real, q, v, a);
  }
}

}  // namespace

TEST_CASE("A fit predicts a new motion, weighs a payload and feels a push", "[identification]") {
  const RealArm arm;
  std::vector<double> done;
  const lw::Identification fit =
      lw::identify(arm.file, {RealArm::logged(arm.motion(1, 30))},
                   {.progress = [&](double share) { done.push_back(share); }});
  check_fit(arm, fit);
  CHECK(fit.warnings.empty());
  CHECK((std::ranges::is_sorted(done) && done.back() == 1));
  for (const lw::CoordinateFit& figures : fit.coordinates)
    CHECK(figures.after < figures.before / 10);
  // No torque shows the first link's mass.
  CHECK(fit.model.frame_body(arm.file.joint_link(0)).mass ==
        Approx(arm.file.frame_body(arm.file.joint_link(0)).mass).epsilon(0.05));

  const lw::Payload payload{arm.tool, {1.5, {0.03, -0.02, 0.08}, {0.004, 0.005, 0.003}}};
  lw::SmoothedRecording laden = arm.motion(2, 15);
  add_load(arm, laden, payload);
  const auto [found, uncertainty] =
      lw::identify_payload(fit, arm.tool, {RealArm::logged(laden, 1)});
  CHECK(found.body.mass == Approx(1.5).margin(0.05));
  CHECK((uncertainty > 0 && uncertainty < 0.05));
  CHECK(std::hypot(found.body.com.x - 0.03, found.body.com.y + 0.02, found.body.com.z - 0.08) <
        0.01);
  CHECK(
      lw::identify_payload(fit, arm.tool, {RealArm::logged(arm.motion(2, 15))}).payload.body.mass <
      0.05);
  CHECK_THROWS_WITH(lw::identify_payload(fit, lw::Frame(0), {RealArm::logged(laden)}),
                    ContainsSubstring("no joint moves"));

  // From 0.5 s into each second, the tool is pushed with 30 N for 0.2 s.
  lw::ContactObserver observer(fit, {RealArm::logged(arm.motion(3, 10), 2)});
  REQUIRE(observer.set_payload(found));
  const lw::Recording log = RealArm::logged(laden, 3);
  Random random(0);
  VectorXd force, q, v, tau, push;
  int false_alarms = 0;
  for (Eigen::Index i = 0; i < log.time.size(); ++i) {
    const Eigen::Index since = i % 1000 - 500;
    if (since == -500) force = 30 * random.vector(3, 1).normalized();
    push = (since >= 0 && since < 200 ? 1 : 0) *
           dense(lw::jacobian(arm.real, q = log.q.col(i), arm.tool)).topRows(3).transpose() * force;
    v = log.v.col(i);
    tau = log.tau.col(i) - push;
    const long before = allocation_count();
    const lw::Felt felt = observer.update(0.001, q, v, tau);
    REQUIRE(allocation_count() == before);
    false_alarms += felt.contact && (since < 0 || since > 300) ? 1 : 0;
    if (since != 50) continue;
    CAPTURE(i);
    CHECK(felt.contact);
    CHECK((VectorXd(felt.torque) - push).norm() < 0.2 * push.norm());
  }
  CHECK(false_alarms == 0);
}

TEST_CASE("A log may be uneven, coarse, broken by gaps and rests, and lack velocities",
          "[identification]") {
  RealArm arm;
  arm.spring.push = lw::SpringPush::positive;
  std::vector<lw::Recording> runs;
  Random random(0);
  for (const int seed : {1, 2}) {
    const lw::Recording full = RealArm::logged(arm.motion(seed, 20), seed);
    List<Eigen::Index> kept;
    for (Eigen::Index i = 0; i < full.time.size(); i += random.below(8)) {
      if (i < 9000 || i > 9700) kept.push_back(i);
    }
    lw::Recording& run = runs.emplace_back(lw::Recording{
        VectorXd(std::ssize(kept)), MatrixXd(7, std::ssize(kept)), MatrixXd(7, std::ssize(kept))});
    for (Eigen::Index i = 0; i < run.time.size(); ++i) {
      run.time[i] = 1.7e9 + full.time[kept[i]];
      run.q.col(i) = (1e4 * full.q.col(kept[i])).array().round() / 1e4;
      run.tau.col(i) = full.tau.col(kept[i]);
    }
  }
  // It rests for a minute, and friction holds a part of its weight.
  const VectorXd q = runs[0].q.col(0), zero = VectorXd::Zero(7);
  runs.push_back({VectorXd::LinSpaced(6000, 0, 60), q.replicate(1, 6000),
                  (arm.torque(q, zero, zero).array() + 0.6).matrix().replicate(1, 6000)});
  check_fit(arm, lw::identify(arm.file, runs));
}

TEST_CASE("A fit says which joints were poorly excited, and when it is no better",
          "[identification]") {
  RealArm arm;
  arm.spring.rate = 0;
  lw::SmoothedRecording exact = arm.motion(1, 12);
  exact.q.row(2).setConstant(0.3);
  exact.v.row(2).setZero();
  exact.a.row(2).setZero();
  for (Eigen::Index i = 0; i < exact.q.cols(); ++i)
    exact.tau.col(i) = arm.torque(exact.q.col(i), exact.v.col(i), exact.a.col(i));
  const lw::Identification fit = lw::identify(arm.real, {RealArm::logged(exact)});
  CHECK(fit.coordinates[2].poorly_excited);
  CHECK_FALSE(fit.coordinates[4].poorly_excited);
  CHECK(fit.model.joint_friction(2).coulomb ==
        Approx(arm.real.joint_friction(2).coulomb).epsilon(0.05));
  CHECK(fit.model.rotor_inertia(2) == Approx(0.3).epsilon(0.05));
  CHECK(fit.springs.begin() == fit.springs.end());
  CHECK_FALSE(fit.improved);
  CHECK_THAT(fit.warnings.back(), ContainsSubstring("no better"));
}

TEST_CASE("A faulty recording is refused by its name and the sample or joint", "[identification]") {
  const RealArm arm;
  const lw::Recording good = RealArm::logged(arm.motion(1, 3));
  const auto refuses = [&](const std::string& words, const auto& spoil,
                           const lw::Model<>* model = nullptr) {
    lw::Recording bad = good;
    bad.name = "monday";
    spoil(bad);
    CHECK_THROWS_WITH(lw::identify(model != nullptr ? *model : arm.file, {bad}),
                      ContainsSubstring("recording 'monday'") && ContainsSubstring(words));
  };
  const std::string second(arm.file.coordinate_name(1));
  refuses("sample 70: time runs backwards", [](lw::Recording& run) { run.time[70] = 0; });
  refuses("sample 5: tau of '" + second, [](lw::Recording& run) { run.tau(1, 5) = std::nan(""); });
  refuses("q is 3000 x 7", [](lw::Recording& run) { run.q.transposeInPlace(); });
  refuses("v is 7 x 1", [](lw::Recording& run) { run.v.setZero(7, 1); });
  refuses("in degrees", [](lw::Recording& run) { run.q /= lw::deg(1); });
  refuses("in seconds", [](lw::Recording& run) { run.time *= 1000; });
  refuses("times the rate of its q", [](lw::Recording& run) { run.v *= -1; });
  refuses("too little motion", [](lw::Recording& run) {
    run.q = run.q.col(0).replicate(1, 3000).eval(), run.v.setZero();
  });
  refuses("at least 50", [](lw::Recording& run) {
    run = {run.time.head(9), run.q.leftCols(9), run.tau.leftCols(9), {}, run.name};
  });
  lw::Builder unlimited(arm.file);
  for (int k = 0; k < 7; ++k) unlimited.set_limits(arm.file.coordinate_name(k), {});
  const lw::Model<> endless = unlimited.build();
  refuses(
      "in degrees", [](lw::Recording& run) { run.q /= lw::deg(1); }, &endless);
  CHECK_THROWS_WITH(lw::identify(arm.file, {good, {}}), ContainsSubstring("recording 1"));
  CHECK_THROWS_WITH(lw::identify(arm.file, {}), ContainsSubstring("no recording"));
}

TEST_CASE("Bad input to an observer is contact, and a push names its link", "[identification]") {
  RealArm arm;
  arm.spring.rate = 0;
  const lw::FittedRobot known{
      arm.real, {}, std::vector<lw::FrictionCurve>(7), std::vector<lw::FittedDrive>(7)};
  lw::ContactObserver observer(known, {RealArm::logged(arm.motion(1, 2))});
  const VectorXd q = column({0, 0.5, 0, -1.5, 0, 1, 0}), still = VectorXd::Zero(7),
                 held = arm.torque(q, still, still);
  const auto is_a_stop = [&](const lw::Felt& felt) {
    lw::StopLatch latch;
    CHECK_FALSE(observer.update(0.001, q, still, held).contact);
    return felt.contact && all_nan(felt.torque) && latch.observe(felt) &&
           latch.cause() == lw::StopCause::invalid_input;
  };
  for (const double dt : {0.0, -0.001, 1.0, std::nan("")})
    CHECK(is_a_stop(observer.update(dt, q, still, held)));
  CHECK(is_a_stop(observer.update(0.001, q, VectorXd(infinity * q), held)));
  CHECK(is_a_stop(observer.update(0.001, q, still, column({1}))));
  CHECK_FALSE(observer.set_payload({arm.tool, {.mass = -1}}));
  CHECK(observer.update(0.001, q, still, held).contact);
  observer.clear_payload();

  const lw::Frame forearm = arm.file.joint_link(3);
  lw::Felt felt;
  for (int i = 0; i < 100; ++i)
    felt = observer.update(0.001, q, still, VectorXd(held - column({0, 20, 0, -9, 0, 0, 0})));
  CHECK(felt.link == forearm);
  lw::StopLatch latch;
  CHECK(latch.observe(felt));
  CHECK(latch.cause() == lw::StopCause::contact);
  CHECK_THROWS_WITH(lw::ContactObserver({arm.real}, {}), ContainsSubstring("friction curve"));
}
