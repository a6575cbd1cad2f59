// The published way to write each call. These lines must compile as they stand, for good.

#include <linkwork/linkwork.hpp>
#include <thread>

#include "support/catch.hpp"
#include "support/random.hpp"

using support::dense;
using support::difference;

namespace {

// clang-format off
inline constexpr std::array rows{
    lw::DhRow{.a = 0.5, .alpha = lw::deg(90), .d = 0.2,
              .body = {.mass = 2, .com = {-0.25, 0, 0}, .inertia = {.xx = 0.01, .yy = 0.05, .zz = 0.05}},
              .limits = {.lower = -3, .upper = 3}},
    lw::DhRow{.type = lw::JointType::prismatic, .body = {.mass = 1}}};
// clang-format on

inline constexpr auto arm = lw::from_dh(lw::Dh::standard, rows);
constexpr lw::Static<arm> fast;

static_assert(std::same_as<decltype(arm), const lw::Model<double, 2>>);
static_assert(std::same_as<lw::Model<>, lw::Model<double, lw::Dynamic, 64>>);
static_assert(fast.dof() == 2 && fast.coordinate("joint2") == 1);
static_assert(fast.frame("tool") == arm.frame("tool"));

template <class M>
void check_cycle(const M& model) {
  const auto tool = model.frame("tool");
  const Eigen::Vector2d q(0.3, 0.4), v(-1, 2), a(0.5, -3);
  const Eigen::Matrix<double, 6, 1> wrench(1, 2, 3, 4, 5, 6);

  auto X = lw::pose(model, q, tool);
  auto J = lw::jacobian(model, q, tool);
  auto Jdv = lw::bias_acceleration(model, q, v, tool);
  auto g = lw::gravity_torque(model, q);
  auto tau = lw::inverse_dynamics(model, q, v, a);
  auto tauw = lw::inverse_dynamics(model, q, v, a, std::array{lw::Load{tool, wrench}});

  static_assert(noexcept(lw::pose(model, q, tool)));
  static_assert(noexcept(lw::jacobian(model, q, tool)));
  static_assert(noexcept(lw::bias_acceleration(model, q, v, tool)));
  static_assert(noexcept(lw::gravity_torque(model, q)));
  static_assert(noexcept(lw::inverse_dynamics(model, q, v, a)));
  static_assert(noexcept(lw::with_payload(model, lw::Payload{})));

  const support::AnySubject expected = support::subject_of(arm);
  const support::State x{dense(q), dense(v), dense(a), {{tool, dense(wrench)}}};
  const Eigen::Isometry3d aligned = X;
  CHECK(difference(dense(aligned.matrix()), expected->pose(x, tool)) <= 1e-14);
  CHECK(difference(dense(J), expected->jacobian(x, tool)) <= 1e-14);
  CHECK(difference(dense(Jdv), expected->bias_acceleration(x, tool)) <= 1e-14);
  CHECK(difference(dense(g), expected->gravity_torque(x)) <= 1e-14);
  CHECK(difference(dense(tau), expected->inverse_dynamics(x)) <= 1e-14);
  CHECK(difference(dense(tauw), dense(tau - J.transpose().lazyProduct(wrench))) <= 1e-14);
}

}  // namespace

TEST_CASE("The published per-cycle calls take a Model or a Static", "[contract]") {
  check_cycle(arm);
  check_cycle(fast);
}

TEST_CASE("The published ways to make and query a model", "[contract]") {
  std::vector<lw::DhRow> table(rows.begin(), rows.end());
  lw::Model<> any = lw::from_dh(lw::Dh::modified, table, {.gravity = {0, 0, 9.81}});

  int n = any.dof();
  int elbow = any.coordinate("joint2");
  const auto tool = any.frame("tool");
  auto single = any.cast<float>();
  auto laden = lw::with_payload(any, lw::Payload{tool, {.mass = 3}});

  CHECK(n == 2);
  CHECK(elbow == 1);
  CHECK(any.gravity().z == 9.81);
  static_assert(std::same_as<decltype(single), lw::Model<float>>);
  CHECK(single.frame("tool") == tool);
  CHECK(laden.total_mass() == 6);
  CHECK(lw::with_payload(fast, lw::Payload{tool, {.mass = 3}}).total_mass() == 6);

  static constexpr auto local = lw::from_dh(lw::Dh::modified, rows);
  static_assert(lw::Static<local>{}.dof() == 2);
}

TEST_CASE("A load takes its scalar from any Eigen expression", "[contract]") {
  const lw::Load load{lw::Frame(1), 2 * Eigen::VectorXf::Ones(6)};
  static_assert(std::same_as<decltype(load), const lw::Load<float>>);
  CHECK(difference(dense(load.wrench), support::column({2, 2, 2, 2, 2, 2})) == 0);
}

TEST_CASE("Threads share a model", "[contract]") {
  support::Random random(19);
  const support::AnySubject subject = support::subject_of(support::model_of(random.robot({})));
  const std::array states{random.state(*subject), random.state(*subject)};
  const std::array alone{subject->loaded_inverse_dynamics(states[0]),
                         subject->loaded_inverse_dynamics(states[1])};

  std::array<double, 2> worst{};
  const auto work = [&](std::size_t i) {
    for (int cycle = 0; cycle < 20'000; ++cycle) {
      worst[i] =
          std::max(worst[i], difference(subject->loaded_inverse_dynamics(states[i]), alone[i]));
    }
  };
  std::thread other(work, 1);
  work(0);
  other.join();
  CHECK(worst[0] == 0);
  CHECK(worst[1] == 0);
}
