// linkwork's mass and Coriolis matrices, Christoffel symbols, forward dynamics and derivatives.
#include <linkwork/dynamics/christoffel.hpp>
#include <linkwork/dynamics/coriolis_matrix.hpp>
#include <linkwork/dynamics/forward_dynamics.hpp>
#include <linkwork/dynamics/inverse_derivatives.hpp>
#include <linkwork/dynamics/mass_matrix.hpp>

#include "../entry.hpp"

namespace bench {
namespace {

/// The Coriolis matrix that the symbols define, which a peer can confirm.
Eigen::MatrixXd contract(const auto& symbols, const auto& v) {
  const auto n = static_cast<int>(v.size());
  Eigen::MatrixXd C = Eigen::MatrixXd::Zero(n, n);
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) {
      for (int k = 0; k < n; ++k) C(i, j) += symbols(i, j, k) * v[k];
    }
  }
  return C;
}

/// The symbols live on the heap, so the sink keeps them all alive. Latency waits for four of them.
constexpr auto christoffel_sweep = []<class Pointer>(const Pointer& robot, const Trajectory& path) {
  auto step = [robot, symbols = lw::Christoffel(robot->model)](const auto& s, Sink& sink) mutable {
    lw::christoffel_symbols(robot->model, s.q, symbols);
    if (sink.recording()) {
      sink(contract(symbols, s.v));
    } else {
      const int last = robot->model.dof() - 1;
      sink(Eigen::Vector4d(symbols(0, 0, 1), symbols(0, 0, last), symbols(0, last, last),
                           symbols(last, 0, 0)));
    }
  };
  return sweep_over<Pointer::element_type::size>(path, step);
};

}  // namespace
}  // namespace bench

void add_contenders(bench::Contest& contest) {
  using namespace bench;
  on_arms(entrant(contest, {"mass matrix"}, [](const auto& robot, const auto& s, Sink& sink) {
    sink(lw::mass_matrix(robot.model, s.q));
  }));
  on_arms(entrant(contest, {"Coriolis matrix"}, [](const auto& robot, const auto& s, Sink& sink) {
    sink(lw::coriolis_matrix(robot.model, s.q, s.v));
  }));
  on_arms(sweep_entrant(contest, {"Christoffel symbols", "Coriolis matrix", Kind::other},
                        christoffel_sweep));
  on_arms(entrant(contest, {"forward dynamics"}, [](const auto& robot, const auto& s, Sink& sink) {
    if (const auto a = lw::forward_dynamics(robot.model, s.q, s.v, s.tau)) sink(*a);
  }));
  on_arms(entrant(contest, {"inverse-dynamics derivatives"},
                  [](const auto& robot, const auto& s, Sink& sink) {
                    const auto d = lw::inverse_dynamics_derivatives(robot.model, s.q, s.v, s.a);
                    sink(d.dq, d.dv);
                  }));
}
