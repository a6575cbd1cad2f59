#include "support/matrices.hpp"

#include <algorithm>
#include <cmath>

#include "support/catch.hpp"

namespace support {

double difference(const MatrixXd& actual, const MatrixXd& expected) {
  if (actual.rows() != expected.rows() || actual.cols() != expected.cols()) return infinity;
  double largest = 0;
  double scale = 1;
  for (Eigen::Index i = 0; i < actual.size(); ++i) {
    if (!std::isfinite(actual(i)) || !std::isfinite(expected(i))) return infinity;
    largest = std::max(largest, std::abs(actual(i) - expected(i)));
    scale = std::max(scale, std::abs(expected(i)));
  }
  return largest / scale;
}

bool all_nan(const MatrixXd& matrix) {
  return matrix.size() > 0 && std::all_of(matrix.data(), matrix.data() + matrix.size(),
                                          [](double x) { return std::isnan(x); });
}

VectorXd column(std::initializer_list<double> numbers) {
  VectorXd result(static_cast<Eigen::Index>(numbers.size()));
  std::copy(numbers.begin(), numbers.end(), result.data());
  return result;
}

TEST_CASE("The tests' comparison is relative and accepts no NaN or wrong size", "[support]") {
  CHECK(difference(column({0.5, 0}), column({0.25, 0})) == 0.25);
  CHECK(difference(column({8, 1}), column({8, 0})) == 0.125);
  CHECK(difference(column({nan, 0}), column({0, 0})) == infinity);
  CHECK(difference(column({0, nan}), column({0, nan})) == infinity);
  CHECK(difference(column({0}), column({0, 0})) == infinity);
}

}  // namespace support
