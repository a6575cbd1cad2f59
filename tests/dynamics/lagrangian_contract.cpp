// The Lagrangian calls written as a user writes them. This file is compiled without optimisation.

#include <linkwork/linkwork.hpp>

#include "support/aborts.hpp"
#include "support/catch.hpp"
#include "support/matrices.hpp"

namespace lw = linkwork;
using support::all_nan;
using support::dense;
using support::difference;

namespace {

constexpr std::array rows{
    lw::DhRow{
        .a = 0.5,
        .alpha = lw::deg(90),
        .d = 0.2,
        .body = {.mass = 2, .com = {-0.25, 0, 0}, .inertia = {.xx = 0.01, .yy = 0.05, .zz = 0.05}}},
    lw::DhRow{.type = lw::JointType::prismatic, .body = {.mass = 1}}};
constexpr auto model = lw::from_dh(lw::Dh::standard, rows);

}  // namespace

TEST_CASE("The Lagrangian calls take and return Eigen's types", "[lagrangian][contract]") {
  const Eigen::Vector2d q(0.3, 0.4), v(1, -2), a(0.5, 3);
  const auto g = lw::gravity_torque(model, q);
  const auto tau = lw::inverse_dynamics(model, q, v, a);
  const auto M = lw::mass_matrix(model, q);
  const auto C = lw::coriolis_matrix(model, q, v);
  const auto acc = lw::forward_dynamics(model, q, v, tau);
  const auto K = lw::kinetic_energy(model, q, v);
  const auto V = lw::potential_energy(model, q);
  const auto d = lw::inverse_dynamics_derivatives(model, q, v, a);
  lw::Christoffel symbols(model);
  CHECK(std::isnan(symbols(0, 0, 0)));
  lw::christoffel_symbols(model, q, symbols);

  CHECK(difference(dense(Eigen::Vector2d(M * a + C * v + g)), dense(tau)) <= 1e-14);
  CHECK(difference(dense(acc.value()), dense(a)) <= 1e-14);
  CHECK(std::abs(K - v.dot(M * v) / 2) <= 1e-14);
  CHECK(std::abs(V - model.total_mass() * 9.81 * rows[0].d) <= 1e-14);
  CHECK(difference(dense(d.dv), dense(2 * C)) <= 1e-14);
  CHECK(std::abs(symbols(0, 1, 0) * v[0] + symbols(0, 1, 1) * v[1] - C(0, 1)) <= 1e-14);
}

TEST_CASE("A link, frame or symbol that does not exist gives NaN", "[lagrangian][errors]") {
  const Eigen::Vector2d q(0.3, 0.4);
  lw::Christoffel symbols(model);
  lw::christoffel_symbols(model, q, symbols);
  for (const int index : {-1, 2}) {
    CHECK(all_nan(dense(lw::link_jacobian(model, q, index))));
    CHECK(all_nan(dense(lw::link_mass_matrix(model, q, index))));
#ifdef NDEBUG
    CHECK(std::isnan(symbols(0, index, 0)));
    CHECK(all_nan(dense(symbols.mass_derivative(index))));
#else
    CHECK(support::aborts_with("no such coordinate",
                               [&] { static_cast<void>(symbols(0, index, 0)); }));
#endif
  }
  const auto terms = lw::cycle_terms(model, q, q, lw::Frame(model.frame_count()));
  CHECK(all_nan(dense(terms.jacobian)));
  CHECK(all_nan(dense(terms.mass)));
}
