// The Jacobian and the bias acceleration as the derivatives that they claim to be.

#include "support/catch.hpp"
#include "support/random.hpp"

using namespace support;

namespace {

// Central differences are then off by about step^2 + epsilon / step.
constexpr double step = 1e-6;
constexpr double tolerance = 1e-8;

/// The rate of change of f as q moves along a direction.
template <class F>
MatrixXd derivative(const F& f, const State& x, const VectorXd& direction) {
  State ahead = x;
  State behind = x;
  ahead.q += step * direction;
  behind.q -= step * direction;
  return (f(ahead) - f(behind)) / (2 * step);
}

}  // namespace

TEST_CASE("The Jacobian and the bias acceleration match finite differences", "[random]") {
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const AnySubject subject = subject_of(model_of(random.robot({.joints = 1 + seed % 10})));
    const State x = random.state(*subject);
    const int n = subject->dof();

    for (int index = 0; index < subject->frame_count(); ++index) {
      CAPTURE(seed, index);
      const lw::Frame frame(index);
      const auto pose = [&](const State& at) { return subject->pose(at, frame); };
      const auto velocity = [&](const State& at) { return subject->velocity(at, frame); };

      // dR/dt R^T is the cross-product matrix of the angular velocity.
      const MatrixXd X = pose(x);
      MatrixXd J(6, n);
      for (int k = 0; k < n; ++k) {
        const MatrixXd dX = derivative(pose, x, VectorXd::Unit(n, k));
        const auto W = [&](int i, int j) {
          return dX(i, 0) * X(j, 0) + dX(i, 1) * X(j, 1) + dX(i, 2) * X(j, 2);
        };
        J.col(k) = column({dX(0, 3), dX(1, 3), dX(2, 3), W(2, 1), W(0, 2), W(1, 0)});
      }
      CHECK(difference(subject->jacobian(x, frame), J) <= tolerance);
      CHECK(difference(subject->bias_acceleration(x, frame), derivative(velocity, x, x.v)) <=
            tolerance);
    }
  }
}
