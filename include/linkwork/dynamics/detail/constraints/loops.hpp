// The kernels of the calls that solve constraints for the coordinates that are not given.
#pragma once

#include <linkwork/dynamics/detail/constraints/multipliers.hpp>
#include <linkwork/dynamics/detail/forward_dynamics.hpp>
#include <linkwork/dynamics/detail/inverse_dynamics.hpp>
#include <linkwork/kinematics/detail/integrate.hpp>
#include <linkwork/kinematics/detail/numerical/pose_error.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class M>
bool loops_fit(const M& model, Constraints constraints, std::span<const int> given) {
  return constraints_fit(model, constraints) &&
         std::ranges::all_of(given, [&](int k) { return k >= 0 && k < model.dof(); });
}

/// The constraints at one q, as equations for the free entries of a vector.
template <class M>
class FreeEntries {
 public:
  using T = typename M::Scalar;

  FreeEntries(const ConstraintRows<M>& J, std::span<const int> given)
      : J_(J), is_free_(flags(given)), multipliers_(J, is_free_.data()) {}

  /// Changes the free entries of x as little as possible, so that J x + bias = 0. Returns whether
  /// that holds to 1% of its terms.
  bool meet(const PerRow<T>& bias, T* x) const {
    PerRow<T> y;
    for (int i = 0; i < J_.stride(); ++i) y[i] = -bias[i];
    J_.add_product([&](int k) { return -x[k]; }, y);
    const T miss = multipliers_.solve(y);
    T size = J_.largest(bias.data());
    for (int k = 0; k < J_.columns(); ++k) {
      x[k] += is_free_[k] * J_.column_dot(k, y);
      size = std::max(size, std::abs(x[k]) * J_.largest(J_.column(k)));
    }
    return miss <= size / 100 && all_finite(x, J_.columns());
  }

  /// Lets the constraints take the free entries of tau, by the wrenches of least norm. Returns
  /// whether they can, to a thousandth of the largest torque.
  bool unload(T* tau, ConstraintWrenches<T>& wrenches) const {
    PerRow<T> y{};
    J_.add_product([&](int k) { return is_free_[k] * tau[k]; }, y);
    multipliers_.solve(y);
    multipliers_.shorten(y);
    J_.write_wrenches(y, wrenches);
    T size = 0, miss = 0;
    for (int k = 0; k < J_.columns(); ++k) {
      size = std::max(size, std::abs(tau[k]));
      tau[k] -= J_.column_dot(k, y);
      if (is_free_[k] != 0) miss = std::max(miss, std::abs(std::exchange(tau[k], 0)));
    }
    return miss <= size / 1000 && all_finite(tau, J_.columns());
  }

  bool is_free(int k) const { return is_free_[k] != 0; }

 private:
  static Array<T, M::max_dof> flags(std::span<const int> given) {
    Array<T, M::max_dof> is_free;
    std::fill_n(is_free.data(), M::max_dof, T(1));
    for (const int k : given) is_free[k] = 0;
    return is_free;
  }

  const ConstraintRows<M>& J_;
  Array<T, M::max_dof> is_free_;
  Multipliers<M> multipliers_;
};

/// Changes v and a in place, and calls `then(free entries)`. Returns whether all went well.
template <class M, class T>
bool follow_constraints_kernel(const M& model, const T* q, T* v, T* a, Constraints constraints,
                               std::span<const int> given, const auto& then) {
  if (!all_finite(q, model.position_count())) return false;
  ConstraintRows<M> J(model, constraints);
  J.evaluate(q, nullptr);
  const FreeEntries<M> unknowns(J, given);
  if (!unknowns.meet(J.bias(), v)) return false;
  J.evaluate(q, v);
  return unknowns.meet(J.bias(), a) && then(unknowns);
}

template <class M, class T>
bool driven_torques_kernel(const M& model, const T* q, T* v, T* a, Constraints constraints,
                           std::span<const int> driven, T* tau, ConstraintWrenches<T>& wrenches) {
  return follow_constraints_kernel(model, q, v, a, constraints, driven, [&](const auto& passive) {
    inverse_dynamics_kernel(model, q, v, a, tau);
    return passive.unload(tau, wrenches);
  });
}

/// Newton's method on the gaps, from q and in place. Returns whether they have closed.
template <class M, class T>
bool close_loops_kernel(const M& model, T* q, Constraints constraints, std::span<const int> given) {
  constexpr int most_steps = 100;
  constexpr T longest_step = T(0.5), epsilon = std::numeric_limits<T>::epsilon();
  if (!all_finite(q, model.position_count())) return false;
  const auto& tables = Access::tables(model);
  const auto at_start = link_poses(model, q);
  ConstraintRows<M> J(model, constraints);

  for (int count = 0; count < most_steps; ++count) {
    const auto X_WL = link_poses(model, q);
    PerRow<T> gaps{};
    T size = 1;
    for (int row = 0; const Constraint& held : constraints) {
      const auto& frame = tables.frames[held.frame.index()];
      const auto goal =
          held.other == Frame() ? at_start[frame] : X_WL[tables.frames[held.other.index()]];
      const auto [shift, turn] = pose_error(X_WL[frame].pose(), goal.pose());
      const Array<T, 6> gap{{shift.x, shift.y, shift.z, turn.x, turn.y, turn.z}};
      for (int i = 0; i < row_count(held); ++i) gaps[row++] = gap[i];
      for (int i = 0; i < 3; ++i) size = std::max(size, std::abs(goal.origin[i]));
    }
    const T gap = J.largest(gaps.data());
    if (gap <= 16 * epsilon * size) return true;

    J.evaluate(q, nullptr);
    const FreeEntries<M> unknowns(J, given);
    Array<T, M::max_dof> step{};
    unknowns.meet(gaps, step.data());
    T length = 0;
    for (int k = 0; k < model.dof(); ++k) length = std::max(length, std::abs(step[k]));

    // What no step helps is a file's rounding, or else a singular posture to be nudged out of.
    const bool is_stuck = length < std::sqrt(epsilon) / 16;
    for (int k = 0; k < model.dof(); ++k) {
      if (is_stuck && gap > T(1e-5) && unknowns.is_free(k))
        step[k] = std::sin(T(1 + count + k * k)) / 10;
      if (length > longest_step) step[k] *= longest_step / length;
    }
    integrate_kernel(model, q, step.data(), q);
    if (!all_finite(q, model.position_count())) return false;
    if (is_stuck && gap <= T(1e-5)) return true;
  }
  return false;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
