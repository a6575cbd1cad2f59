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

/// all_finite, a pack at a time.
template <class T>
LINKWORK_INLINE bool are_finite(const T* x, int n) {
  auto sum = as<Pack<T>>(0.0);
  cover_with_packs<T>(
      n, [&](int first, int count) LINKWORK_LAMBDA { sum += load<T>(x + first, count); });
  return is_finite(sum_of_lanes<T>(sum));
}

/// M, J and f while the coordinates are eliminated from them, from the tips inwards.
template <class M>
class Elimination {
 public:
  using T = typename M::Scalar;

  Elimination(const M& model, const T* q, ConstraintRows<M>& J, T* f)
      : model_(model), J_(J), f_(f) {
    if constexpr (is_floating<M>) {
      write_floating_mass(model, q, mass_);
    } else {
      mass_matrix_kernel(model, q, mass_);
    }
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
      parents_[k] = k - 1;
      f_[k] += weight * J_.column_dot(k, target);
      for (int i = 0; i <= k; ++i) mass_(i, k) += weight * J_.dot_rows(J_.column(i), J_.column(k));
    }
  }

  /// Leaves (D L)^T in M's upper triangle, Y in J and L^-T f in f. Returns false if M is singular.
  /// It is ldl_factor on whole packs, which leaves numbers of no meaning in the lower triangle.
  bool run() {
    const auto scale = scales_of(model_, mass_);
    const int rows = J_.stride();
    for (int k = n_ - 1; k >= 0; --k) {
      inverses_[k] = invert_pivot<T>(mass_(k, k), scale[k]);

      // On a tree, most packs of a column are zero.
      Array<int, Block<T>::count(max_constraint_rows + M::max_dof) + 1> packs;
      int count = 0;
      LINKWORK_KEEP_LOOP
      for (int i = 0, last = rows + parents_[k]; i <= last; i += width<T>) {
        packs[count] = i;
        count += all(load<T>(J_.column(k) + i) == 0) ? 0 : 1;
      }
      const int* next = packs.data();
      for (; count > most_packs; count -= most_packs, next += most_packs)
        subtract<most_packs>(k, next, 0);
      unroll<most_packs + 1>([&](auto size) LINKWORK_LAMBDA {
        if (count == size) subtract<size>(k, next, f_[k]);
      });
    }
    return are_finite(inverses_.data(), n_);
  }

  /// The diagonal of D^-1.
  const T* inverses() const { return inverses_.data(); }

  /// Replaces f by L^-1 D^-1 f.
  void substitute() const {
    for (int k = 0; k < n_; ++k) {
      T others = 0, rest = f_[k];
      if (const int parent = parents_[k]; parent >= 0) {
        for_each_nonzero(parents_.data(), parent,
                         [&](int j) LINKWORK_LAMBDA { others += mass_(j, k) * f_[j]; });
        rest -= mass_(parent, k) * f_[parent];
      }
      f_[k] = (rest - others) * inverses_[k];
    }
  }

 private:
  static constexpr int most_packs = 7;  // that stay in registers

  /// Takes these packs of column k, and f_k, from the columns of its ancestors.
  template <int Count>
  LINKWORK_INLINE void subtract(int k, const int* packs, T f_k) {
    T* const entries = J_.column(0);
    T* const f = f_;
    const Eigen::Index step = J_.step();
    const T* const M_k = &mass_(0, k);
    const T inverse = inverses_[k];
    Array<T*, Count + 1> rows;
    Array<Pack<T>, Count + 1> x;
    unroll<Count>([&](int i) LINKWORK_LAMBDA {
      rows[i] = entries + packs[i];
      x[i] = load<T>(rows[i] + k * step);
    });
    for_each_nonzero(parents_.data(), k, [&](int j) LINKWORK_LAMBDA {
      const T L_kj = M_k[j] * inverse;
      f[j] -= L_kj * f_k;
      unroll<Count>([&](int i) LINKWORK_LAMBDA {
        store(rows[i] + j * step, load<T>(rows[i] + j * step) - L_kj * x[i]);
      });
    });
  }

  const M& model_;
  ConstraintRows<M>& J_;
  T* f_;
  int n_ = model_.dof();
  MatrixRef<T, UnitStep> mass_ = J_.room();
  Array<int, M::max_dof> parents_ = pivot_parents(model_);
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
    J.add_product([&](int k) LINKWORK_LAMBDA { return -inverses[k] * x[k]; }, y);

    const Multipliers<M> multipliers(J, inverses);
    slack += T(1e-3) * J.largest(y.data());
    if (!(multipliers.solve(y) <= slack)) return false;
    for (int k = 0; k < n; ++k) x[k] += J.column_dot(k, y);
    elimination.substitute();
    multipliers.shorten(y);
    J.write_wrenches(y, wrenches);
    return are_finite(x, n) && are_finite(y.data(), J.rows());
  }
  return false;
}

/// Returns whether there is an answer.
template <class M, class T>
bool constrained_dynamics_kernel(const M& model, const T* q, const T* v, const T* tau,
                                 Constraints constraints, std::span<const Load<T>> loads, T* a,
                                 ConstraintWrenches<T>& wrenches) {
  const int n = model.dof();
  if (!are_finite(q, model.position_count()) || !are_finite(v, n)) return false;
  const auto prepare = [&](ConstraintRows<M>& J, T* f, PerRow<T>& target) {
    J.evaluate(q, v);
    bias_torque_kernel(model, q, v, f);
    for (int k = 0; k < n; ++k) f[k] = tau[k] - f[k];
    for (const Load<T>& load : loads) {
      Array<T, 6 * M::max_dof> columns;
      const MatrixRef<T, UnitStep> J_load{columns.data(), {}, 6};
      jacobian_kernel(model, q, load.frame, J_load);
      for (int k = 0; k < n; ++k) {
        for (int i = 0; i < 6; ++i) f[k] += J_load(i, k) * load.wrench[i];
      }
    }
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
  if (!are_finite(q, model.position_count()) || !are_finite(v, n)) return false;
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
