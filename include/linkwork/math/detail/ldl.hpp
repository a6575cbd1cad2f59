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

/// Replaces A's upper triangle by L^T and its diagonal by 1 / D, eliminating from the last row up.
/// `scale[k]` bounds what cancelled in making A(k, k).
template <class P, class S, class Step>
LINKWORK_INLINE void ldl_factor(auto n, const MatrixRef<S, Step>& A, const Real<S>* scale) {
  using T = Real<S>;
  count_down(n, [&](auto k) LINKWORK_LAMBDA {
    const T inverse = as<T>(1.0) / as<T>(A(k, k));  // the next pivot need not wait for the test
    A(k, k) = as<S>(invert_pivot<P>(as<T>(A(k, k)), scale[k]));
    count_down(k, [&](auto j) LINKWORK_LAMBDA {
      const T A_jk = as<T>(A(j, k));
      const T L_kj = A_jk * inverse;
      A(j, j) = as<S>(as<T>(A(j, j)) - L_kj * A_jk);  // A_jk^2 could underflow
      count_up(j, [&](auto i)
                      LINKWORK_LAMBDA { A(i, j) = as<S>(as<T>(A(i, j)) - L_kj * as<T>(A(i, k))); });
      A(j, k) = as<S>(L_kj);
    });
  });
}

/// Replaces b by x, given the factored A.
template <class S, class Step>
LINKWORK_INLINE void ldl_solve(auto n, const MatrixRef<S, Step>& A, S* b) {
  using T = Real<S>;
  count_down(n, [&](auto k) LINKWORK_LAMBDA {
    const T b_k = as<T>(b[k]);
    count_down(k,
               [&](auto i) LINKWORK_LAMBDA { b[i] = as<S>(as<T>(b[i]) - as<T>(A(i, k)) * b_k); });
  });
  count_up(n, [&](auto k) LINKWORK_LAMBDA {
    T x = as<T>(b[k]) * as<T>(A(k, k));
    count_up(k, [&](auto i) LINKWORK_LAMBDA { x = x - as<T>(A(i, k)) * as<T>(b[i]); });
    b[k] = as<S>(x);
  });
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
