// The kernels of constrained_dynamics and impact. Both solve
//
//   M x = f + J^T y,   J x = target.
//
// With M = L^T D L and Y = J L^-1, that is Y D^-1 Y^T y = target - Y D^-1 L^-T f.
#pragma once

#include <linkwork/dynamics/detail/constraints/multipliers.hpp>
#include <linkwork/dynamics/detail/forward_dynamics.hpp>
#include <linkwork/dynamics/detail/inverse_dynamics.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class M>
class HeldMotion {
 public:
  using T = typename M::Scalar;

  /// J is used up. x starts as f, and y as the target.
  HeldMotion(const M& model, ConstraintRows<M>& J, T* x, PerRow<T>& y)
      : model_(model), J_(J), x_(x), y_(y) {}

  /// Returns whether there is an answer. Redundant rows may be missed by `slack`.
  bool solve(const T* q, T slack, ConstraintWrenches<T>& wrenches) && {
    mass_matrix_kernel(model_, q, mass_);
    if (!factor() && !factor_with_rows(q)) return false;
    ldl_eliminate(n_, mass_, x_, parents_.data());
    eliminate_rows();
    J_.add_product([&](int k) LINKWORK_LAMBDA { return -inverses_[k] * x_[k]; }, y_);

    const Multipliers<M> multipliers(J_, inverses_.data());
    slack += T(1e-3) * J_.largest(y_.data());
    if (!(multipliers.solve(y_) <= slack)) return false;
    for (int k = 0; k < n_; ++k) x_[k] += J_.column_dot(k, y_);
    ldl_substitute(n_, mass_, x_, parents_.data());
    multipliers.shorten(y_);
    J_.write_wrenches(y_, wrenches);
    return all_finite(x_, n_) && all_finite(y_.data(), J_.rows());
  }

 private:
  bool factor() {
    factor_mass(model_, mass_, parents_.data());
    for (int k = 0; k < n_; ++k) inverses_[k] = mass_(k, k);
    return all_finite(inverses_.data(), n_);
  }

  /// A loop may have massless links, which only its constraints hold. Adding a multiple of
  /// J^T J x = J^T target to the first equation changes no answer, and makes up for them.
  [[gnu::noinline]] bool factor_with_rows(const T* q) {
    mass_matrix_kernel(model_, q, mass_);
    T of_mass = 0, of_rows = 0;
    for (int k = 0; k < n_; ++k) {
      of_mass += mass_(k, k);
      of_rows += J_.dot_rows(J_.column(k), J_.column(k));
    }
    const T weight = of_mass / of_rows;
    for (int k = 0; k < n_; ++k) {
      parents_[k] = k - 1;
      x_[k] += weight * J_.column_dot(k, y_);
      for (int i = 0; i <= k; ++i) mass_(i, k) += weight * J_.dot_rows(J_.column(i), J_.column(k));
    }
    return factor();
  }

  /// Replaces J by Y. A pack of rows has few columns that are not zero.
  void eliminate_rows() {
    for (int first = 0; first < J_.stride(); first += width<T>) {
      for (int k = n_ - 1; k > 0; --k) {
        const Pack<T> Y_k = load<T>(J_.column(k) + first);
        if (all(Y_k == 0)) continue;
        for_each_nonzero(parents_.data(), k, [&](int i) LINKWORK_LAMBDA {
          T* const Y_i = J_.column(i) + first;
          store(Y_i, load<T>(Y_i) - mass_(i, k) * Y_k);
        });
      }
    }
  }

  const M& model_;
  ConstraintRows<M>& J_;
  T* x_;
  PerRow<T>& y_;
  int n_ = model_.dof();
  Array<int, M::max_dof> parents_ = pivot_parents(model_);
  Array<T, M::max_dof> inverses_;  // of D
  Array<T, M::max_dof * M::max_dof> entries_;
  MatrixRef<T, UnitStep> mass_{entries_.data(), {}, n_};
};

/// Returns whether there is an answer.
template <class M, class T>
bool constrained_dynamics_kernel(const M& model, const T* q, const T* v, const T* tau,
                                 Constraints constraints, std::span<const Load<T>> loads, T* a,
                                 ConstraintWrenches<T>& wrenches) {
  const int n = model.dof();
  if (!all_finite(q, model.position_count()) || !all_finite(v, n)) return false;
  ConstraintRows<M> J(model, constraints);
  J.evaluate(q, v);
  bias_torque_kernel(model, q, v, a);
  for (int k = 0; k < n; ++k) a[k] = tau[k] - a[k];
  for (const Load<T>& load : loads) {
    Array<T, 6 * M::max_dof> columns;
    const MatrixRef<T, UnitStep> J_load{columns.data(), {}, 6};
    jacobian_kernel(model, q, load.frame, J_load);
    for (int k = 0; k < n; ++k) {
      for (int i = 0; i < 6; ++i) a[k] += J_load(i, k) * load.wrench[i];
    }
  }

  // A velocity that has drifted off the constraints makes redundant rows disagree a little.
  PerRow<T> target;
  for (int i = 0; i < J.stride(); ++i) target[i] = -J.bias()[i];
  const T slack = T(0.05) * (1 + J.largest(target.data()));
  return HeldMotion<M>(model, J, a, target).solve(q, slack, wrenches);
}

/// Returns whether there is an answer. To stand still meets every row, so none can disagree.
template <class M, class T>
bool impact_kernel(const M& model, const T* q, const T* v, Constraints constraints, T* v_after,
                   ConstraintWrenches<T>& impulses) {
  const int n = model.dof();
  if (!all_finite(q, model.position_count()) || !all_finite(v, n)) return false;
  ConstraintRows<M> J(model, constraints);
  J.evaluate(q, nullptr);
  PerRow<T> target;
  std::fill_n(target.data(), J.stride(), T(0));
  J.add_product([&](int k) LINKWORK_LAMBDA { return -v[k]; }, target);
  std::fill_n(v_after, n, T(0));
  if (!HeldMotion<M>(model, J, v_after, target).solve(q, std::numeric_limits<T>::max(), impulses))
    return false;
  for (int k = 0; k < n; ++k) v_after[k] += v[k];
  return true;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
