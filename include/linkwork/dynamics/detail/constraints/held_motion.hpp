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

/// J, f and M, one below the other, while the coordinates are eliminated from the tips inwards.
template <class M>
class Elimination {
 public:
  using T = typename M::Scalar;

  Elimination(const M& model, const T* q, ConstraintRows<M>& J, const T* force)
      : model_(model), J_(J) {
    if constexpr (is_floating<M>) {
      write_floating_mass(model, q, mass_);
    } else {
      mass_matrix_kernel(model, q, mass_);
    }
    std::fill_n(ends_.data(), root_dof<M>, n_);
    for (int k = root_dof<M>; const int end : Access::tables(model).pivot_ends)
      ends_[k++] = root_dof<M> + end;
    LINKWORK_KEEP_LOOP
    for (int k = 0; k < n_; ++k) f(k) = force[k];
  }

  /// A loop may have massless links, which only its constraints hold. Adding a multiple of
  /// J^T J x = J^T target to the first equation changes no answer, and makes up for them.
  [[gnu::noinline]] void add_rows(const PerRow<T>& target) {
    T of_mass = 0, of_rows = 0;
    for (int k = 0; k < n_; ++k) {
      of_mass += mass_(k, k);
      of_rows += J_.dot_rows(J_.column(k), J_.column(k));
    }
    const T weight = of_mass / of_rows;
    for (int k = 0; k < n_; ++k) {
      ends_[k] = n_;
      f(k) += weight * J_.column_dot(k, target);
      for (int i = 0; i <= k; ++i) mass_(i, k) += weight * J_.dot_rows(J_.column(i), J_.column(k));
    }
  }

  /// Leaves Y in J, L^-T f in f and (D L)^T in M's upper triangle. Returns false if M is singular.
  /// It is ldl_factor on whole packs, which leaves numbers of no meaning in the lower triangle.
  bool run() {
    const auto scale = scales_of(model_, mass_);
    const auto mass = mass_;
    T* const entries = J_.column(0);
    const auto column = [&](int k) LINKWORK_LAMBDA { return entries + k * mass.col_step; };
    for (int j = n_ - 1, above = J_.stride() + 1; j >= 0; --j) {
      subtract_columns(column(j), above + j + 1, ends_[j] - 1, j, column,
                       [&](int k) LINKWORK_LAMBDA { return mass(j, k) * inverses_[k]; });
      inverses_[j] = invert_pivot<T>(mass(j, j), scale[j]);
    }
    return all_finite(inverses_.data(), n_);
  }

  T& f(int k) const { return J_.room()(0, k); }

  /// The diagonal of D^-1.
  const T* inverses() const { return inverses_.data(); }

  /// Writes L^-1 D^-1 (f + Y^T y). A floating root has a share in every row.
  void substitute(const PerRow<T>& y, T* x) const {
    const auto mass = mass_;
    auto less_root = [&](int k, auto count) LINKWORK_LAMBDA {
      T sum = f(k) + J_.column_dot(k, y);
      unroll<count()>([&](int j) LINKWORK_LAMBDA { sum -= mass(j, k) * x[j]; });
      return sum;
    };
    unroll<root_dof<M>>([&](auto k) LINKWORK_LAMBDA { x[k] = less_root(k, k) * inverses_[k]; });
    LINKWORK_KEEP_LOOP
    for (int k = root_dof<M>; k < n_; ++k) x[k] = less_root(k, Int<root_dof<M>>{});
    LINKWORK_KEEP_LOOP
    for (int j = root_dof<M>; j < n_; ++j) {
      const T x_j = x[j] *= inverses_[j];
      LINKWORK_KEEP_LOOP
      for (int k = j + 1, end = ends_[j]; k < end; ++k) x[k] -= mass(j, k) * x_j;
    }
  }

 private:
  const M& model_;
  ConstraintRows<M>& J_;
  int n_ = model_.dof();
  MatrixRef<T, UnitStep> mass_ = J_.room().from(1, 0);
  Array<int, M::max_dof> ends_;  // Column j of L is zero from row ends_[j] on.
  Array<T, M::max_dof> inverses_;
};

/// `prepare(J, f, target)` fills in the equations, and returns by how much redundant rows may be
/// missed. Returns whether there is an answer.
template <class M, class T>
bool solve_held(const M& model, const T* q, Constraints constraints, const auto& prepare, T* x,
                ConstraintWrenches<T>& wrenches) {
  const int n = model.dof();
  ConstraintRows<M> J(model, constraints);
  PerRow<T> y;
  for (const bool with_rows : {false, true}) {
    T slack = prepare(J, x, y);
    Elimination<M> elimination(model, q, J, x);
    if (with_rows) elimination.add_rows(y);
    if (!elimination.run()) continue;
    const T* const inverses = elimination.inverses();
    J.add_product([&](int k) LINKWORK_LAMBDA { return -inverses[k] * elimination.f(k); }, y);

    const Multipliers<M> multipliers(J, inverses);
    slack += T(1e-3) * J.largest(y.data());
    if (!(multipliers.solve(y) <= slack)) return false;
    elimination.substitute(y, x);
    multipliers.shorten(y);
    J.write_wrenches(y, wrenches);
    return all_finite(x, n) && all_finite(y.data(), J.rows());
  }
  return false;
}

/// Returns whether there is an answer.
template <class M, class T>
bool constrained_dynamics_kernel(const M& model, const T* q, const T* v, const T* tau,
                                 Constraints constraints, std::span<const Load<T>> loads, T* a,
                                 ConstraintWrenches<T>& wrenches) {
  const int n = model.dof();
  if (!all_finite(q, model.position_count()) || !all_finite(v, n)) return false;
  const auto prepare = [&](ConstraintRows<M>& J, T* f, PerRow<T>& target) {
    J.evaluate(q, v);
    loads.empty() ? bias_torque_kernel(model, q, v, f) : bias_torque_kernel(model, q, v, f, loads);
    for (int k = 0; k < n; ++k) f[k] = tau[k] - f[k];
    // A velocity that has drifted off the constraints makes redundant rows disagree a little.
    for (int i = 0; i < J.stride(); ++i) target[i] = -J.bias()[i];
    return T(0.05) * (1 + J.largest(target.data()));
  };
  return solve_held(model, q, constraints, prepare, a, wrenches);
}

/// Returns whether there is an answer. To stand still meets every row, so none can disagree.
template <class M, class T>
bool impact_kernel(const M& model, const T* q, const T* v, Constraints constraints, T* v_after,
                   ConstraintWrenches<T>& impulses) {
  const int n = model.dof();
  if (!all_finite(q, model.position_count()) || !all_finite(v, n)) return false;
  const auto prepare = [&](ConstraintRows<M>& J, T* f, PerRow<T>& target) {
    J.evaluate(q, nullptr);
    std::fill_n(f, n, T(0));
    std::fill_n(target.data(), J.stride(), T(0));
    J.add_product([&](int k) LINKWORK_LAMBDA { return -v[k]; }, target);
    return std::numeric_limits<T>::max() / 2;
  };
  if (!solve_held(model, q, constraints, prepare, v_after, impulses)) return false;
  for (int k = 0; k < n; ++k) v_after[k] += v[k];
  return true;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
