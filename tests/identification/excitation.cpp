// Motions that are designed for identification.

#include <linkwork/identification/excitation.hpp>

#include "real_arm.hpp"
#include "support/catch.hpp"

using namespace support;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("A designed motion keeps its limits, is clear, and beats random ones",
          "[identification]") {
  // The first four joints are enough, and keep the search short.
  RealArm arm;
  arm.spring.rate = 0;
  const auto upper_arm = [](const lw::Model<>& whole) {
    lw::Builder builder;
    lw::Frame link = builder.base();
    for (int j = 0; j < 4; ++j) {
      link = builder.add_joint(link, {.name = whole.joint_name(j),
                                      .placement = whole.joint_placement(j),
                                      .body = whole.frame_body(whole.joint_link(j)),
                                      .limits = whole.limits(j),
                                      .rotor_inertia = whole.rotor_inertia(j),
                                      .friction = whole.joint_friction(j)});
    }
    return builder.build();
  };
  const lw::Model<> file = upper_arm(arm.file);
  const lw::FittedRobot real{
      upper_arm(arm.real), {}, std::vector<lw::FrictionCurve>(4), std::vector<lw::FittedDrive>(4)};
  const lw::Monitor monitor(
      file, {.moving = {{"elbow", file.joint_link(3), lw::Sphere({0, 0, 0}, 0.1)}},
             .groups = {{"cell", 0.02, {{"wall", lw::HalfSpace({0, 1, 0}, -0.3)}}}}});
  const lw::ExcitationOptions options{.duration = 8,
                                      .period = 0.004,
                                      .max_velocity = VectorXd::Constant(4, 1.5),
                                      .max_acceleration = VectorXd::Constant(4, 4)};
  const lw::Excitation motion = lw::design_excitation(file, monitor, options);
  REQUIRE(motion.time.size() == 2001);
  CHECK(motion.q.col(0) == motion.q.col(2000));
  CHECK(motion.v.col(1).norm() + motion.v.col(1999).norm() < 2e-3);
  CHECK(motion.v.cwiseAbs().maxCoeff() <= 1.5);
  CHECK(motion.a.cwiseAbs().maxCoeff() <= 4);
  CHECK(difference((motion.q.rightCols(1999) - motion.q.leftCols(1999)) / 0.008,
                   motion.v.middleCols(1, 1999)) < 1e-3);
  CHECK(difference((motion.v.rightCols(1999) - motion.v.leftCols(1999)) / 0.008,
                   motion.a.middleCols(1, 1999)) < 1e-3);
  for (int k = 0; k < 4; ++k)
    CHECK((motion.q.row(k).minCoeff() > file.limits(k).lower &&
           motion.q.row(k).maxCoeff() < file.limits(k).upper));
  int stops = 0;
  for (const VectorXd q : motion.q.colwise()) stops += monitor.check(q).stop() ? 1 : 0;
  CHECK(stops == 0);

  const auto with_torque = [&](lw::SmoothedRecording exact) {
    exact.tau = exact.q;
    for (Eigen::Index i = 0; i < exact.q.cols(); ++i) {
      const VectorXd q = exact.q.col(i), v = exact.v.col(i), a = exact.a.col(i);
      exact.tau.col(i) = real.torque(q, v, a);
    }
    return exact;
  };
  const lw::SmoothedRecording whole = arm.motion(9, 15);
  const lw::SmoothedRecording other =
      with_torque({whole.time, whole.q.topRows(4), whole.v.topRows(4), whole.a.topRows(4)});
  const auto error_after = [&](const lw::Excitation& run, int seed) {
    return error_of(lw::identify(file, {RealArm::logged(
                                           with_torque({run.time, run.q, run.v, run.a}), seed)}),
                    other)
        .norm();
  };
  // One search can be lucky or not, so several are compared, each for another duration.
  double designed = 0, by_chance = 0;
  for (int seed = 0; seed < 6; ++seed) {
    lw::ExcitationOptions timed = options;
    timed.duration += seed;
    Random random(seed);
    lw::detail::Harmonics weights = random.vector(4 * 10, 1).reshaped(4, 10);
    for (int k = 0; k < 4; ++k) lw::detail::bring_to_rest(weights, k);
    designed += error_after(lw::design_excitation(file, timed), seed);
    by_chance += error_after(
        lw::detail::motion_of(weights, VectorXd::Ones(4), {file, timed}, 2000 + 250 * seed), seed);
  }
  CHECK(designed < 0.8 * by_chance);

  CHECK_THROWS_WITH(lw::design_excitation(file, {.start = VectorXd::Zero(4)}),
                    ContainsSubstring("outside its limits"));
  CHECK_THROWS_WITH(lw::design_excitation(file, {.max_velocity = VectorXd::Ones(3)}),
                    ContainsSubstring("has 3 numbers"));
  CHECK_THROWS_WITH(lw::design_excitation(file, {.duration = -1}), ContainsSubstring("period"));
  CHECK_THROWS_WITH(lw::design_excitation(file, monitor, {.start = column({-1.57, 1.5, 0, -1})}),
                    ContainsSubstring("clear"));
}
