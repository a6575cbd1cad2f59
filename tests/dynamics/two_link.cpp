// The planar two-link arm against its closed form.

#include <linkwork/model/dh.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

using namespace support;

namespace {

constexpr double g = 9.81;
constexpr double m1 = 2, l1 = 1, lc1 = 0.5, I1 = 0.2;
constexpr double m2 = 1, l2 = 0.8, lc2 = 0.4, I2 = 0.1;

/// Standard DH frames lie at the far end of their links, modified ones at the near end.
AnySubject arm(lw::Dh convention) {
  const auto bar = [](double mass, double x, double I) {
    return lw::Body{mass, {x, 0, 0}, {.yy = I, .zz = I}};
  };
  const std::vector<lw::DhRow> standard{{.a = l1, .body = bar(m1, lc1 - l1, I1)},
                                        {.a = l2, .body = bar(m2, lc2 - l2, I2)}};
  const std::vector<lw::DhRow> modified{{.body = bar(m1, lc1, I1)},
                                        {.a = l1, .body = bar(m2, lc2, I2)}};
  return subject_of(lw::from_dh(convention, convention == lw::Dh::standard ? standard : modified,
                                {.gravity = {0, -g, 0}}));
}

VectorXd closed_form(const State& x) {
  const auto& [q, v, a, loads] = x;
  const double M11 =
      m1 * lc1 * lc1 + I1 + m2 * (l1 * l1 + lc2 * lc2 + 2 * l1 * lc2 * std::cos(q[1])) + I2;
  const double M12 = m2 * (lc2 * lc2 + l1 * lc2 * std::cos(q[1])) + I2;
  const double M22 = m2 * lc2 * lc2 + I2;
  const double h = m2 * l1 * lc2 * std::sin(q[1]);
  const double g2 = m2 * g * lc2 * std::cos(q[0] + q[1]);
  const double g1 = (m1 * lc1 + m2 * l1) * g * std::cos(q[0]) + g2;
  return column({M11 * a[0] + M12 * a[1] - h * (2 * v[0] + v[1]) * v[1] + g1,
                 M12 * a[0] + M22 * a[1] + h * v[0] * v[0] + g2});
}

}  // namespace

TEST_CASE("The two-link arm's torques follow the closed form", "[two-link]") {
  const AnySubject subject = arm(GENERATE(lw::Dh::standard, lw::Dh::modified));
  Random random(2);
  for (int i = 0; i < 50; ++i) {
    const State x = random.state(*subject);
    CHECK(difference(subject->inverse_dynamics(x), closed_form(x)) <= 1e-13);
  }
}

TEST_CASE("The two-link arm gives the worked example to its four decimals", "[two-link]") {
  const State x{column({lw::deg(30), lw::deg(60)}), column({1, 2}), column({0.5, -1}), {}};
  const MatrixXd tau = arm(lw::Dh::standard)->inverse_dynamics(x);
  CHECK(std::abs(tau(0) - 14.9401) <= 5e-5);
  CHECK(std::abs(tau(1) - 0.3164) <= 5e-5);
}
