// Solves J W J^T y = r for a diagonal W, where rows of J may repeat what others say.
//
// It is Cholesky's method with a choice of pivots. J W J^T is the sum of c c^T / pivot over the
// chosen rows, where c is a row's column of J W J^T less the share of the rows before it. The rows
// that have nothing left at the end are redundant.
#pragma once

#include <linkwork/dynamics/detail/constraints/rows.hpp>
#include <linkwork/math/detail/ldl.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class M>
class Multipliers {
 public:
  using T = typename M::Scalar;

  /// `weights` is W's diagonal.
  Multipliers(const ConstraintRows<M>& J, const T* weights) : J_(J) {
    PerRow<T> left, per_scale;  // what is left of each row's diagonal entry
    for (int i = 0; i < J.stride(); i += width<T>) {
      auto sum = as<Pack<T>>(0.0);
      for (int k = 0; k < J.columns(); ++k)
        sum += weights[k] * load<T>(J.column(k) + i) * load<T>(J.column(k) + i);
      store(&left[i], sum);
    }
    // The three rows of a force or a moment share a scale, so that the axes do not matter.
    for (int i = 0; i < J.rows(); i += 3) {
      const T trace = left[i] + left[i + 1] + left[i + 2];
      std::fill_n(&per_scale[i], 3, J.is_idle(i) || !(trace > 0) ? 0 : 1 / trace);
    }

    for (int next = 0; rank_ < std::min(J.rows(), J.columns()); ++rank_) {
      while (next < J.rows() && per_scale[next] == 0) ++next;
      if (next == J.rows()) break;
      int row = next;
      if (!(left[row] * per_scale[row] > good_pivot)) {
        for (int i = next + 1; i < J.rows(); ++i) {
          if (left[i] * per_scale[i] > left[row] * per_scale[row]) row = i;
        }
        if (!(left[row] * per_scale[row] > least_pivot)) break;
      }
      per_scale[row] = 0;
      take_pivot(row, weights, left);
    }
  }

  /// Replaces r by a y that meets the rows that are not redundant. Returns the most by which it
  /// misses one of the others.
  T solve(PerRow<T>& r) const {
    Array<T, max_rank> y;
    for (int s = 0; s < rank_; ++s) {
      T sum = r[rows_[s]];
      for (int t = 0; t < s; ++t) sum -= y[t] * c(t)[rows_[s]];
      y[s] = sum * inverses_[s];
    }
    T miss = 0;
    if (rank_ < J_.rows()) {
      for (int s = 0; s < rank_; ++s) add_times(-y[s], c(s), r);
      miss = J_.largest(r.data());
    }
    std::fill_n(r.data(), J_.stride(), T(0));
    for (int s = rank_ - 1; s >= 0; --s) {
      T sum = 0;
      for (int t = rank_ - 1; t > s; --t) sum += y[t] * c(s)[rows_[t]];
      r[rows_[s]] = y[s] -= sum * inverses_[s];
    }
    return miss;
  }

  /// Replaces y by the shortest vector that has the same W J^T y.
  void shorten(PerRow<T>& y) const {
    if (rank_ < J_.rows()) project(y);
  }

 private:
  static constexpr int max_rank = std::min(M::max_dof, max_constraint_rows);

  /// As shares of a row's scale. They are squares, so a row counts as redundant if it leaves the
  /// span of the others by under 1e-5, which allows for drift and for rounded angles in a file.
  static constexpr T good_pivot = T(0.01);
  static constexpr T least_pivot = T(std::same_as<T, float> ? 1e-5 : 1e-10);

  const T* c(int s) const { return entries_.data() + s * J_.stride(); }

  LINKWORK_INLINE void add_times(T factor, const T* x, PerRow<T>& sum) const {
    for (int i = 0; i < J_.stride(); i += width<T>)
      store(&sum[i], load<T>(&sum[i]) + factor * load<T>(x + i));
  }

  LINKWORK_INLINE void take_pivot(int row, const T* weights, PerRow<T>& left) {
    struct Term {
      const T* vector;
      T factor;
    };
    Array<Term, M::max_dof + max_rank> terms;
    int count = 0;
    for (int k = 0; k < J_.columns(); ++k) {
      terms[count] = {J_.column(k), weights[k] * J_.column(k)[row]};
      count += J_.column(k)[row] != 0 ? 1 : 0;  // On a tree, most are zero.
    }
    for (int s = 0; s < rank_; ++s) terms[count++] = {c(s), -inverses_[s] * c(s)[row]};

    const T inverse = 1 / left[row];
    T* const next = entries_.data() + rank_ * J_.stride();
    for (int i = 0; i < J_.stride(); i += width<T>) {
      auto sum = as<Pack<T>>(0.0);
      for (int t = 0; t < count; ++t) sum += terms[t].factor * load<T>(terms[t].vector + i);
      store(next + i, sum);
      store(&left[i], load<T>(&left[i]) - inverse * sum * sum);
    }
    rows_[rank_] = row;
    inverses_[rank_] = inverse;
  }

  /// Onto the span of the vectors c. Kept apart, so that only redundant rows need its stack.
  [[gnu::noinline]] void project(PerRow<T>& y) const {
    Array<T, max_rank * max_rank> products;
    Array<T, max_rank> x, no_scale{};
    const MatrixRef<T, UnitStep> G{products.data(), {}, rank_};
    for (int s = 0; s < rank_; ++s) {
      x[s] = J_.dot_rows(c(s), y.data());
      for (int t = 0; t <= s; ++t) G(t, s) = J_.dot_rows(c(s), c(t));
    }
    ldl_factor<T>(rank_, G, no_scale.data());
    ldl_solve(rank_, G, x.data());
    std::fill_n(y.data(), J_.stride(), T(0));
    for (int s = 0; s < rank_; ++s) add_times(x[s], c(s), y);
  }

  const ConstraintRows<M>& J_;
  int rank_ = 0;
  Array<int, max_rank> rows_;
  Array<T, max_rank> inverses_;  // of the pivots
  Array<T, max_rank * max_constraint_rows> entries_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
