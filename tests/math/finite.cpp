#include <cmath>
#include <linkwork/math/detail/eigen.hpp>

#include "support/catch.hpp"

TEMPLATE_TEST_CASE("The bit tests agree with the standard library's", "", float, double,
                   long double) {
  using namespace linkwork::detail;
  using Limits = std::numeric_limits<TestType>;
  for (const TestType size : {TestType{0}, Limits::denorm_min(), Limits::min(), TestType{1},
                              Limits::max(), Limits::infinity(), Limits::quiet_NaN()}) {
    for (const TestType x : {size, -size}) {
      CAPTURE(x);
      CHECK(is_finite(x) == std::isfinite(x));
      CHECK(is_nan(x) == std::isnan(x));
      CHECK((std::isfinite(x) ? finite_or_nan(x) == x : std::isnan(finite_or_nan(x))));
      const Eigen::Matrix<TestType, 2, 2> matrix{{1, Limits::max()}, {x, Limits::max()}};
      CHECK(is_finite(matrix) == std::isfinite(x));
      CHECK(is_finite(matrix.row(0)));
    }
  }
}
