// Solves J W J^T y = r for a diagonal W, where rows of J may repeat what others say.
//
// It is Cholesky's method with a choice of pivots. J W J^T is the sum of c c^T / pivot over the
// chosen rows, where c is a row's column of J W J^T less the share of the rows before it. The rows
// that have nothing left at the end are redundant.
#pragma once

#include <linkwork/dynamics/detail/constraints/rows.hpp>
#include <linkwork/math/detail/ldl.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Takes factor(k) column(k) from the first `size` numbers of `to`, for k from `from` down to
/// `end` + 1. It works on whole packs, and keeps as many sums as it can in registers.
template <class T>
LINKWORK_INLINE void subtract_columns(T* to, int size, int from, int end, const auto& column,
                                      const auto& factor) {
  constexpr int most = 6;
  int first = 0;
  auto run = [&](auto count) LINKWORK_LAMBDA {
    Array<Pack<T>, count()> sums;
    unroll<count()>([&](int i) LINKWORK_LAMBDA { sums[i] = load<T>(to + first + i * width<T>); });
    LINKWORK_KEEP_LOOP
    for (int k = from; k > end; --k) {
      const T x = factor(k), *const entries = column(k) + first;
      unroll<count()>([&](int i)
                          LINKWORK_LAMBDA { sums[i] -= x * load<T>(entries + i * width<T>); });
    }
    unroll<count()>([&](int i) LINKWORK_LAMBDA { store(to + first + i * width<T>, sums[i]); });
  };
  for (; size - first > most * width<T>; first += most * width<T>) run(Int<most>{});
  unroll<most>([&](auto i) LINKWORK_LAMBDA {
    if (Block<T>::count(size - first) == i() + 1) run(Int<i() + 1>{});
  });
}

template <class M>
class Multipliers {
 public:
  using T = typename M::Scalar;

  /// `weights` is W's diagonal.
  Multipliers(const ConstraintRows<M>& J, const T* weights) : J_(J) {
    const int m = J.rows(), stride = J.stride();
    form(weights);
    PerRow<T> left;  // of the diagonal
    for (int i = 0; i < stride; ++i) left[i] = entries_[i * stride + i];

    // The three rows of a force or a moment share a scale, so that the axes do not matter. A row
    // that can be no pivot any more has zero here.
    PerRow<T> per_scale;
    for (int i = 0; i < m; i += 3) {
      const T trace = left[i] + left[i + 1] + left[i + 2];
      std::fill_n(&per_scale[i], 3, J.is_idle(i) || !(trace > 0) ? 0 : 1 / trace);
    }

    int rank = 0;
    for (int next = 0, most = std::min(m, J.columns()); rank < most; ++rank) {
      while (next < m && per_scale[next] == 0) ++next;
      if (next == m) break;
      int row = next;
      if (!(left[row] * per_scale[row] > good_pivot)) {
        for (int i = next + 1; i < m; ++i) {
          if (left[i] * per_scale[i] > left[row] * per_scale[row]) row = i;
        }
        if (!(left[row] * per_scale[row] > least_pivot)) break;
      }
      per_scale[row] = 0;
      rows_[rank] = row;
      const T inverse = inverses_[rank] = 1 / left[row];
      T* const chosen = &entries_[row * stride];
      subtract_columns(
          chosen, stride, 0, -rank, [&](int s) LINKWORK_LAMBDA { return c(-s); },
          [&](int s) LINKWORK_LAMBDA { return c(-s)[row] * inverses_[-s]; });
      LINKWORK_KEEP_LOOP
      for (int i = 0; i < stride; i += width<T>)
        store(&left[i], load<T>(&left[i]) - load<T>(chosen + i) * load<T>(chosen + i) * inverse);
    }
    rank_ = rank;
  }

  /// Replaces r by a y that meets the rows that are not redundant. Returns the most by which it
  /// misses one of the others.
  T solve(PerRow<T>& r) const {
    Array<T, max_rank> y;
    for (int s = 0; s < rank_; ++s) {
      y[s] = r[rows_[s]] * inverses_[s];
      add_times(-y[s], c(s), r.data(), J_.stride());
    }
    const T miss = rank_ < J_.rows() ? J_.largest(r.data()) : 0;
    std::fill_n(r.data(), J_.stride(), T(0));
    for (int s = rank_ - 1; s >= 0; --s) {
      T sum = 0;
      LINKWORK_KEEP_LOOP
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

  const T* c(int s) const { return &entries_[rows_[s] * J_.stride()]; }

  LINKWORK_INLINE static void add_times(T factor, const T* x, T* sum, int stride) {
    LINKWORK_KEEP_LOOP
    for (int i = 0; i < stride; i += width<T>)
      store(sum + i, load<T>(sum + i) + factor * load<T>(x + i));
  }

  /// J W J^T, a square of packs at a time. On a tree, a pack of rows is zero in most columns.
  LINKWORK_INLINE void form(const T* weights) {
    const int n = J_.columns(), stride = J_.stride();
    for (int j = 0; j < stride; j += width<T>) {
      Array<Pack<T>, M::max_dof> weighted;
      Array<const T*, M::max_dof> columns;
      int count = 0;
      const T* column = J_.column(0);
      LINKWORK_KEEP_LOOP
      for (int k = 0; k < n; ++k, column += J_.step()) {
        if (all(load<T>(column + j) == 0)) continue;
        weighted[count] = weights[k] * load<T>(column + j);
        columns[count++] = column;
      }
      for (int i = j; i < stride; i += width<T>) {
        Tile<T> sums{};
        LINKWORK_KEEP_LOOP
        for (int t = 0; t < count; ++t) {
          const Pack<T> x = load<T>(columns[t] + i);
          unroll<width<T>>([&](int l)
                               LINKWORK_LAMBDA { sums[l] += stored_lane<T>(weighted[t], l) * x; });
        }
        auto write = [&](int row, int col) LINKWORK_LAMBDA {
          unroll<width<T>>(
              [&](int l) LINKWORK_LAMBDA { store(&entries_[(col + l) * stride + row], sums[l]); });
        };
        write(i, j);
        if (i == j) continue;
        transpose_tile<T>(sums);
        write(j, i);
      }
    }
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
    for (int s = 0; s < rank_; ++s) add_times(x[s], c(s), y.data(), J_.stride());
  }

  const ConstraintRows<M>& J_;
  int rank_ = 0;
  Array<int, max_rank> rows_;
  Array<T, max_rank> inverses_;  // of the pivots
  alignas(Pack<T>) Array<T, max_constraint_rows * max_constraint_rows> entries_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
