// Kinematics and dynamics against Pinocchio's values, with the tolerances that come with them.
#pragma once

#include <linkwork/dynamics/batch.hpp>
#include <linkwork/dynamics/christoffel.hpp>
#include <linkwork/dynamics/coriolis_matrix.hpp>
#include <linkwork/dynamics/forward_dynamics.hpp>
#include <linkwork/dynamics/inverse_derivatives.hpp>
#include <linkwork/dynamics/inverse_dynamics.hpp>
#include <linkwork/dynamics/mass_matrix.hpp>
#include <linkwork/kinematics/closed_form.hpp>
#include <linkwork/kinematics/jacobian.hpp>
#include <linkwork/kinematics/pose.hpp>

#include "records.hpp"
#include "robots/ur5.hpp"

namespace targets {

inline constexpr double tolerance = 1e-12;
inline constexpr double float_tolerance = 1e-5;

template <class T = double>
Eigen::VectorX<T> input(const Records& state, const char* key) {
  const MatrixXd& record = state.at(key);
  Eigen::VectorX<T> vector(record.rows());
  for (int k = 0; k < vector.size(); ++k) vector[k] = static_cast<T>(record(k));
  return vector;
}

inline double forward_tolerance(const Records& state) {
  return tolerance + 1e-14 * state.at("mass_condition")(0);
}

/// One call of each kind of kernel: columns, links one by one, and a joint in each lane.
template <class M>
void check_core(const M& model, const Records& state, double allowed) {
  using T = typename M::Scalar;
  const auto q = input<T>(state, "q"), v = input<T>(state, "v"), a = input<T>(state, "a");
  check_near("jacobian", lw::jacobian(model, q, model.frame("tool")), state.at("jacobian"),
             allowed);
  check_near("inverse_dynamics", lw::inverse_dynamics(model, q, v, a), state.at("tau"), allowed);
  check_near("mass_matrix", lw::mass_matrix(model, q), state.at("mass"), allowed);
}

inline void check_lagrangian(const lw::Model<>& model, const Records& state) {
  const auto q = input(state, "q"), v = input(state, "v"), a = input(state, "a");
  check_near("coriolis_matrix", lw::coriolis_matrix(model, q, v), state.at("coriolis"), tolerance);

  const auto acceleration = lw::forward_dynamics(model, q, v, input(state, "fd_tau"));
  if (check(acceleration.has_value(), "forward_dynamics has an answer"))
    check_near("forward_dynamics", *acceleration, state.at("fd_a"), forward_tolerance(state));

  if (state.contains("dtau_dq")) {
    const auto d = lw::inverse_dynamics_derivatives(model, q, v, a);
    check_near("derivative by q", d.dq, state.at("dtau_dq"), tolerance);
    check_near("derivative by v", d.dv, state.at("dtau_dv"), tolerance);
  }
  if (state.contains("christoffel")) {
    lw::Christoffel symbols(model);
    lw::christoffel_symbols(model, q, symbols);
    const int n = model.dof();
    MatrixXd flat(n, n * n);
    for (int i = 0; i < n * n * n; ++i) flat(i % n, i / n) = symbols(i % n, i / n / n, i / n % n);
    check_near("christoffel_symbols", flat, state.at("christoffel"), tolerance);
  }
}

/// Eleven columns fill whole packs of every width and part of one more. One column is NaN.
inline void check_batches(const lw::Model<>& model, const std::vector<Records>& states) {
  constexpr int columns = 11, spoilt = 9;
  const auto state = [&](int i) -> const Records& { return states[std::size_t(i) % 8]; };
  const auto side_by_side = [&](const char* key) {
    MatrixXd all(model.dof(), columns);
    for (int i = 0; i < columns; ++i) std::copy_n(state(i).at(key).data(), all.rows(), &all(0, i));
    return all;
  };
  MatrixXd q = side_by_side("q"), tau(model.dof(), columns), a(model.dof(), columns);
  q(1, spoilt) = std::nan("");
  lw::inverse_dynamics_batch(model, q, side_by_side("v"), side_by_side("a"), tau);
  lw::forward_dynamics_batch(model, q, side_by_side("v"), side_by_side("fd_tau"), a);
  check(std::isnan(tau(0, spoilt)) && std::isnan(a(0, spoilt)), "a column with NaN gives NaN");
  for (int i = 0; i < columns; ++i) {
    if (i == spoilt) continue;
    check_near("inverse batch", tau.col(i), state(i).at("tau"), tolerance);
    check_near("forward batch", a.col(i), state(i).at("fd_a"), forward_tolerance(state(i)));
  }
}

/// Every branch gives the pose back, and away from singularities one of them is the posture.
inline void check_closed_form(const lw::Model<>& model, const Records& state, bool regular) {
  const lw::Frame tool = model.frame("tool");
  const auto q = input(state, "q");
  const auto X = lw::pose(model, q, tool);
  check_near("pose", X.matrix(), state.at("pose"), tolerance);
  int branches = 0, matches = 0;
  for (const auto& branch : lw::ClosedFormIk(model, tool).solve(X)) {
    Eigen::VectorXd found(6);
    bool same = true;
    for (int k = 0; k < 6; ++k) {
      found[k] = branch.q[k];
      same = same && std::abs(std::remainder(found[k] - q[k], lw::deg(360))) <= 1e-9;
    }
    check_near("a branch's pose", lw::pose(model, found, tool).matrix(), X.matrix(), 1e-9);
    ++branches;
    matches += same ? 1 : 0;
  }
  check(branches > 0, "the pose is in reach");
  if (regular) check(matches == 1, "one branch is the posture");
}

inline void check_robot(const std::string& folder, const std::string& name) {
  const lw::Model<> model = read_robot(folder + name);
  const auto single = model.cast<float>();
  const std::vector<Records> states = read_states(folder + name);
  check_batches(model, states);
  for (std::size_t i = 0; i < states.size(); ++i) {
    const std::string where = name + ", state " + std::to_string(i);
    subject = where;
    check_core(model, states[i], tolerance);
    check_lagrangian(model, states[i]);
    if (name == "ur5" || name == "puma560") check_closed_form(model, states[i], i >= 2);
    subject = where + ", float";
    check_core(single, states[i], float_tolerance);
    subject = where + ", Static";
    if (name == "ur5") check_core(lw::Static<robots::ur5>{}, states[i], tolerance);
  }
}

}  // namespace targets
