// linkwork's mass and Coriolis matrices, Christoffel symbols, forward dynamics, derivatives and
// control terms.
#include <linkwork/dynamics/christoffel.hpp>
#include <linkwork/dynamics/coriolis_matrix.hpp>
#include <linkwork/dynamics/forward_dynamics.hpp>
#include <linkwork/dynamics/inverse_derivatives.hpp>
#include <linkwork/dynamics/inverse_inertia.hpp>
#include <linkwork/dynamics/mass_matrix.hpp>
#include <linkwork/dynamics/regressor.hpp>
#include <linkwork/kinematics/jacobian.hpp>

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

/// The libraries' parameters are in different frames, so the torques that they give are compared.
constexpr auto regressor_sweep = []<class Pointer>(const Pointer& robot, const Trajectory& path) {
  const int n = robot->model.dof();
  auto step = [robot, Y = Eigen::MatrixXd(n, 10 * n)](const auto& s, Sink& sink) mutable {
    lw::regressor(robot->model, s.q, s.v, s.a, Y);
    if (!sink.recording()) return sink(Y);
    sink(Eigen::VectorXd(Y * lw::inertial_parameters(robot->model)));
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
  on_arms(entrant(contest, {"Jacobian's rate"}, [](const auto& robot, const auto& s, Sink& sink) {
    sink(lw::jacobian_rate(robot.model, s.q, s.v, robot.tool));
  }));
  on_arms(entrant(contest, {"inverse of M"}, [](const auto& robot, const auto& s, Sink& sink) {
    if (const auto inverse = lw::mass_inverse(robot.model, s.q)) sink(*inverse);
  }));
  on_arms(sweep_entrant(contest, {"regressor"}, regressor_sweep));
}
