// Comparing matrices. Nothing here is a template, which keeps the tests quick to compile.
#pragma once

#include <Eigen/Core>
#include <initializer_list>
#include <limits>

namespace support {

using Eigen::MatrixXd;
using Eigen::VectorXd;

inline constexpr double nan = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// The largest difference, divided by the larger of 1 and the largest expected entry. It is
/// infinite if the sizes differ or an entry is not finite, so that no tolerance accepts it.
double difference(const MatrixXd& actual, const MatrixXd& expected);

/// Whether there are entries and all are NaN.
bool all_nan(const MatrixXd& matrix);

VectorXd column(std::initializer_list<double> numbers);

/// A copy of any matrix in double, without the cost of compiling Eigen's assignment for its type.
template <class M>
MatrixXd dense(const M& matrix) {
  MatrixXd copy(matrix.rows(), matrix.cols());
  for (Eigen::Index j = 0; j < matrix.cols(); ++j) {
    for (Eigen::Index i = 0; i < matrix.rows(); ++i) copy(i, j) = static_cast<double>(matrix(i, j));
  }
  return copy;
}

}  // namespace support
