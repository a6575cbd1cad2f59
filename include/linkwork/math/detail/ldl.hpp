// Solves A x = b for a symmetric positive definite A, as L^T D L. The scalar may be a SIMD pack of
// independent systems, and the size an Int, which unrolls everything.
#pragma once

#include <linkwork/math/detail/eigen.hpp>
#include <linkwork/math/detail/simd/pack.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// 1 / pivot, or NaN where the pivot is lost in the rounding of terms of size `scale`. P is the
/// floating-point type behind T. The bar is epsilon^(3/4): 2e-12 in double and 4e-6 in float.
template <class P, class T>
LINKWORK_INLINE T invert_pivot(const T& pivot, const T& scale) {
  constexpr P tolerance = P(1) / P(1ULL << std::min(3 * std::numeric_limits<P>::digits / 4, 39));
  const T inverse = as<T>(1.0) / pivot;
  return pivot > tolerance * scale ? inverse : not_a_number<T>();
}

/// Calls f(j), in falling order, for each j < k at which row k of the factor can be nonzero.
/// `parents[k]` is the first such j, and the rest are those of row j. -1 stands for none.
LINKWORK_INLINE void for_each_nonzero(const int* parents, int k, const auto& f) {
  for (int j = parents[k]; j >= 0; j = parents[j]) f(j);
}

/// Stands for the parents of a matrix that has no zeros.
struct Dense {};
LINKWORK_INLINE void for_each_nonzero(Dense /*parents*/, auto k, const auto& f) {
  count_down(k, f);
}

/// Replaces A's upper triangle by L^T and its diagonal by 1 / D, eliminating from the last row up,
/// which keeps a tree's zeros (Featherstone, 2005). `scale[k]` bounds what cancelled in A(k, k).
template <class P, class S, class Step, class Parents = Dense>
LINKWORK_INLINE void ldl_factor(auto n, const MatrixRef<S, Step>& A, const Real<S>* scale,
                                Parents parents = {}) {
  using T = Real<S>;
  count_down(n, [&](auto k) LINKWORK_LAMBDA {
    // The next pivot need not wait for the test.
    const T pivot = as<T>(A(k, k)), inverse = as<T>(1.0) / pivot;
    A(k, k) = as<S>(invert_pivot<P>(pivot, scale[k]));
    for_each_nonzero(parents, k, [&](auto j) LINKWORK_LAMBDA {
      const T L_kj = as<T>(A(j, k)) * inverse;
      auto eliminate = [&](auto i) LINKWORK_LAMBDA {
        A(i, j) = as<S>(as<T>(A(i, j)) - L_kj * as<T>(A(i, k)));
      };
      eliminate(j);
      for_each_nonzero(parents, j, eliminate);
      A(j, k) = as<S>(L_kj);
    });
  });
}

/// Replaces b by x, given the factored A.
template <class S, class Step, class Parents = Dense>
LINKWORK_INLINE void ldl_solve(auto n, const MatrixRef<S, Step>& A, S* b, Parents parents = {}) {
  using T = Real<S>;
  count_down(n, [&](auto k) LINKWORK_LAMBDA {
    const T b_k = as<T>(b[k]);
    for_each_nonzero(parents, k, [&](auto i) LINKWORK_LAMBDA {
      b[i] = as<S>(as<T>(b[i]) - as<T>(A(i, k)) * b_k);
    });
  });
  count_up(n, [&](auto k) LINKWORK_LAMBDA {
    T x = as<T>(b[k]) * as<T>(A(k, k));
    auto subtract = [&](auto i) LINKWORK_LAMBDA { x = x - as<T>(A(i, k)) * as<T>(b[i]); };
    if constexpr (std::same_as<Parents, Dense>) {
      count_up(k, subtract);  // the latest x is needed last
    } else {
      for_each_nonzero(parents, k, subtract);
    }
    b[k] = as<S>(x);
  });
}

/// Replaces the factored A, of at most `MaxRows` rows, by its whole inverse X. Returns whether that
/// is finite. L X is upper triangular with the diagonal 1 / D, which gives X a row at a time.
template <int MaxRows, class S, class Step, class Parents = Dense>
LINKWORK_INLINE bool ldl_invert(auto n, const MatrixRef<S, Step>& A, Parents parents = {}) {
  using T = Real<S>;
  T trace = as<T>(0.0);
  Array<T, MaxRows> X_k{};
  count_up(n, [&](auto k) LINKWORK_LAMBDA {
    count_up(k, [&](auto j) LINKWORK_LAMBDA { X_k[j] = as<T>(0.0); });
    for_each_nonzero(parents, k, [&](auto i) LINKWORK_LAMBDA {
      const T L_ki = as<T>(A(i, k));
      count_up(k, [&](auto j) LINKWORK_LAMBDA { X_k[j] = X_k[j] - L_ki * as<T>(A(j, i)); });
    });
    T X_kk = as<T>(A(k, k));
    for_each_nonzero(parents, k,
                     [&](auto i) LINKWORK_LAMBDA { X_kk = X_kk - as<T>(A(i, k)) * X_k[i]; });
    count_up(k, [&](auto j) LINKWORK_LAMBDA { A(j, k) = A(k, j) = as<S>(X_k[j]); });
    A(k, k) = as<S>(X_kk);
    trace = trace + X_kk;
  });
  return is_finite(trace);
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
