// The terms of task-space control and the regressor, against reference values and identities.

#include <filesystem>
#include <linkwork/dynamics/inverse_inertia.hpp>
#include <linkwork/dynamics/regressor.hpp>
#include <linkwork/io/urdf.hpp>
#include <linkwork/kinematics/jacobian.hpp>
#include <linkwork/kinematics/pose_error.hpp>

#include "robots/ur5.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/reference.hpp"

using namespace support;
using Eigen::Isometry3d;

namespace {

const std::string floating_data = LINKWORK_TEST_DATA "/floating/";

struct Terms {
  MatrixXd rate, local, local_v, Y, parameters;
  std::optional<MatrixXd> inverse, inertia;
};

template <class M>
Terms terms_of(const M& model, const State& x, lw::Frame frame) {
  using S = typename M::Scalar;
  const Eigen::VectorX<S> q = x.q.cast<S>(), v = x.v.cast<S>(), a = x.a.cast<S>();
  Eigen::MatrixX<S> Y(model.dof(), 10 * model.joint_count());
  const long before = allocation_count();
  const auto rate = lw::jacobian_rate(model, q, v, frame),
             local = lw::local_jacobian(model, q, frame);
  const auto local_v = lw::local_velocity(model, q, v, frame);
  const auto inverse = lw::mass_inverse(model, q);
  const auto inertia = lw::task_inertia(model, q, frame);
  const auto parameters = lw::inertial_parameters(model);
  lw::regressor(model, q, v, a, Y);
  const long allocations = allocation_count() - before;
  CHECK(allocations == 0);
  return {dense(rate),
          dense(local),
          dense(local_v),
          dense(Y),
          dense(parameters),
          inverse ? std::optional(dense(*inverse)) : std::nullopt,
          inertia ? std::optional(dense(*inertia)) : std::nullopt};
}

void check_terms(const std::string& urdf, const std::string& expected) {
  CAPTURE(urdf);
  const lw::Model<> model = lw::load_urdf(urdf);
  const Reference reference = read_expected(expected);
  for (int k = 0; k < model.dof(); ++k)
    REQUIRE(model.coordinate_name(k) == reference.joints.at(static_cast<std::size_t>(k)));
  for (const Records& state : reference.states) {
    const Terms terms = terms_of(model, {state.at("q"), state.at("v"), state.at("a"), {}},
                                 model.frame(reference.tip));
    CHECK(difference(terms.parameters, reference.header.at("parameters")) < 1e-11);
    CHECK(difference(terms.Y, state.at("regressor")) < 1e-11);
    CHECK(difference(terms.rate, state.at("jacobian_rate")) < 1e-11);
    REQUIRE(terms.inverse.has_value() == state.contains("mass_inverse"));
    if (terms.inverse) CHECK(difference(*terms.inverse, state.at("mass_inverse")) < 1e-8);
    if (state.contains("task_inertia"))
      CHECK(difference(terms.inertia.value(), state.at("task_inertia")) < 1e-8);
    if (model.dof() < 6) CHECK_FALSE(terms.inertia);
  }
}

}  // namespace

TEST_CASE("The control terms match the reference", "[dynamics][reference]") {
  check_terms(floating_data + "urdf-cases/hopper.urdf", floating_data + "control/hopper.expected");
  check_terms(LINKWORK_TEST_DATA "/dynamics/urdf-cases/massless_leaf.urdf",
              floating_data + "control/massless_leaf.expected");
  if (const std::string robots = LINKWORK_ROBOT_DIR;
      std::filesystem::exists(robots + "/../../floating")) {
    check_terms(robots + "/ur5_robot.urdf", robots + "/../../floating/control/ur5.expected");
    check_terms(robots + "/panda.urdf", robots + "/../../floating/control/panda.expected");
  }
}

TEST_CASE("The pose error matches the reference up to a half turn", "[kinematics][reference]") {
  const Reference reference = read_expected(floating_data + "pose_error.expected");
  REQUIRE(reference.states.size() > 20);
  for (const Records& state : reference.states) {
    const Isometry3d target(Eigen::Matrix4d(state.at("target")));
    VectorXd error = lw::pose_error(target, Eigen::Affine3d(Eigen::Matrix4d(state.at("actual"))));
    const VectorXd expected = state.at("error");
    if (expected.tail(3).norm() > lw::deg(180) - 1e-14 && error.tail(3).dot(expected.tail(3)) < 0)
      error.tail(3) *= -1;
    CHECK(difference(error, expected) < 1e-11);
  }
  CHECK(all_nan(lw::pose_error(Isometry3d::Identity(), Eigen::Affine3d(Eigen::Scaling(2.0)))));
}

TEST_CASE("The control terms of seeded trees agree with their dynamics", "[dynamics]") {
  int inertias = 0;
  for (int seed = 0; seed < 80; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Robot robot =
        random.robot({.joints = 1 + random.below(14), .branch = seed % 2 == 0 ? 0 : 0.25});
    const lw::Model<> model = model_of(robot);
    const int n = model.dof();
    const State x{random.vector(n, 3), random.vector(n, 3), random.vector(n, 3), {}};
    const lw::Frame frame(model.frame_count() - 1);
    const Terms terms = terms_of(model, x, frame);
    const AnySubject subject = textbook(robot);

    VectorXd tau = terms.Y * terms.parameters;
    MatrixXd M(n, n);
    for (int k = 0; k < n; ++k) {
      tau[k] += model.rotor_inertia(k) * x.a[k];
      M.col(k) = subject->inverse_dynamics({x.q, x.v, x.a + VectorXd::Unit(n, k), {}}) -
                 subject->inverse_dynamics(x);
    }
    CHECK(difference(tau, subject->inverse_dynamics(x)) < 1e-11);
    const auto J_at = [&](double t) {
      return subject->jacobian({x.q + t * x.v, x.v, x.a, {}}, frame);
    };
    CHECK(difference(terms.rate, (J_at(1e-6) - J_at(-1e-6)) / 2e-6) < 1e-7);
    const MatrixXd J = J_at(0), R = subject->pose(x, frame).topLeftCorner(3, 3);
    for (const int row : {0, 3})
      CHECK(difference(R * terms.local.middleRows(row, 3), J.middleRows(row, 3)) < 1e-12);
    CHECK(difference(terms.local_v, terms.local * x.v) < 1e-12);
    if (terms.inverse) CHECK(difference(*terms.inverse * M, MatrixXd::Identity(n, n)) < 1e-7);
    if (!terms.inertia || terms.inertia->norm() > 1e5) continue;
    CHECK(difference(*terms.inertia * J * *terms.inverse * J.transpose(),
                     MatrixXd::Identity(6, 6)) < 1e-6);
    ++inertias;
  }
  CHECK(inertias > 10);
}

TEST_CASE("The control terms serve a laden Static and float, and give no answer to NaN",
          "[dynamics]") {
  Random random(0);
  State x{random.vector(6, 3), random.vector(6, 3), random.vector(6, 3), {}};
  const lw::Frame tool = robots::ur5.frame("tool");
  const auto laden =
      lw::with_payload(lw::Static<robots::ur5>{}, {tool, {.mass = 2, .com = {0, 0.1, 0}}});
  const lw::Model<> model = lw::Builder(laden).build();
  const Terms expected = terms_of(model, x, tool);
  for (const auto& [terms, tolerance] : {std::pair(terms_of(laden, x, tool), 1e-10),
                                         std::pair(terms_of(model.cast<float>(), x, tool), 2e-3)}) {
    CHECK(difference(terms.rate, expected.rate) < tolerance);
    CHECK(difference(terms.local, expected.local) < tolerance);
    CHECK(difference(terms.Y, expected.Y) < tolerance);
    CHECK(difference(terms.parameters, expected.parameters) < tolerance);
    CHECK(difference(terms.inverse.value(), expected.inverse.value()) < tolerance);
    CHECK(difference(terms.inertia.value(), expected.inertia.value()) < tolerance);
  }
  x.q[4] = 0;  // The wrist is singular.
  CHECK_FALSE(terms_of(model, x, tool).inertia);
  CHECK(all_nan(terms_of(model, x, lw::Frame(99)).rate));
  x.q[0] = infinity;
  const Terms spoilt = terms_of(model, x, tool);
  CHECK_FALSE(spoilt.inverse);
  CHECK((spoilt.Y.hasNaN() && spoilt.rate.hasNaN()));
}
