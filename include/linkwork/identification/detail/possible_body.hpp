// A body is physically possible if its 4 x 4 matrix of moments, P = integral of (r, 1) (r, 1)^T dm,
// is positive definite (Wensing, Kim and Slotine, 2018). The divergence
//
//   D(P) = trace(P0^-1 P) - log det(P0^-1 P) - 4
//
// is zero at P0, convex, the same in every frame and unit, and infinite at the edge of the possible
// (Lee, Wensing and Park, 2020). So to draw a body towards the file's also keeps it possible.
#pragma once

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <linkwork/dynamics/detail/regressor.hpp>

namespace linkwork::detail {

using BodyMatrix = Matrix<double, 4, 4>;

/// From the ten parameters of the regressor.
template <class = void>
BodyMatrix body_matrix(const double* ten) {
  const double m = ten[0], x = ten[1], y = ten[2], z = ten[3],
               half = (ten[4] + ten[5] + ten[6]) / 2;
  return BodyMatrix{{half - ten[4], -ten[7], -ten[8], x},
                    {-ten[7], half - ten[5], -ten[9], y},
                    {-ten[8], -ten[9], half - ten[6], z},
                    {x, y, z, m}};
}

template <class = void>
BodyMatrix body_matrix(const Body& body) {
  return body_matrix(parameters_of(moments_of(body)).data());
}

template <class = void>
Moments<double> moments_in(const BodyMatrix& P) {
  return {P(3, 3),
          {P(0, 3), P(1, 3), P(2, 3)},
          {{P(0, 0), P(1, 1), P(2, 2)}, {P(1, 2), P(0, 2), P(0, 1)}}};
}

template <class T = double>
bool is_possible(const BodyMatrix& P) {
  return Eigen::LLT<Matrix<T, 4, 4>>(P).info() == Eigen::Success;
}

/// The same mass and centre, spread by at least `radius` in every direction.
template <class T = double>
BodyMatrix thickened(const Body& body, double radius) {
  Matrix<T, 4, 4> P = body_matrix(Body{body.mass, {}, body.inertia});
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3<T>> axes;
  axes.computeDirect(P.template topLeftCorner<3, 3>());
  const double least = std::max(body.mass * radius * radius, 1e-4 * axes.eigenvalues()[2]);
  P.template topLeftCorner<3, 3>() = axes.eigenvectors() *
                                     axes.eigenvalues().cwiseMax(least).asDiagonal() *
                                     axes.eigenvectors().transpose();
  return body_matrix(parameters_of(translate(moments_in(P), Vec3<double>(body.com))).data());
}

template <class T = double>
class BodyPrior {
 public:
  using Square = Matrix<T, 4, 4>;

  BodyPrior(const Square& P0, double strength)
      : P0_(P0), inverse_(P0.llt().solve(Square::Identity())), strength_(strength) {}

  const Square& centre() const { return P0_; }

  /// Up to a constant.
  double cost(const double* ten) const {
    const Square P = body_matrix(ten);
    const Eigen::LLT<Square> factors(P);
    if (factors.info() != Eigen::Success) return std::numeric_limits<double>::infinity();
    return strength_ *
           (inverse_.cwiseProduct(P).sum() - 2 * std::log(factors.matrixLLT().diagonal().prod()));
  }

  /// Adds `weight` times the slope and the curvature to the ten entries from `first` on.
  void add_derivatives(const Eigen::VectorX<T>& x, int first, double weight,
                       Eigen::VectorX<T>& slope, Eigen::MatrixX<T>& curvature) const {
    const Square P_inverse = Square(body_matrix(x.data() + first)).llt().solve(Square::Identity());
    Array<Square, 10> E, P_inverse_E;  // E is the change of P with each parameter.
    for (int a = 0; a < 10; ++a) {
      Array<double, 10> unit{};
      unit[a] = 1;
      E[a] = body_matrix(unit.data());
      P_inverse_E[a] = P_inverse * E[a];
    }
    for (int a = 0; a < 10; ++a) {
      slope[first + a] += weight * strength_ * (inverse_ - P_inverse).cwiseProduct(E[a]).sum();
      for (int b = 0; b < 10; ++b) {
        curvature(first + a, first + b) +=
            weight * strength_ * P_inverse_E[a].cwiseProduct(P_inverse_E[b].transpose()).sum();
      }
    }
  }

 private:
  Square P0_, inverse_;
  double strength_;
};

}  // namespace linkwork::detail
