// What is believed of the unknowns before a log is seen, and the best compromise with a log.
#pragma once

#include <linkwork/identification/detail/equations.hpp>
#include <linkwork/identification/detail/possible_body.hpp>

namespace linkwork::detail {

/// Of one unknown that is no body's. With no spread it stays at the centre.
struct Belief {
  double centre, spread;
  bool may_be_negative = false;
};

/// The unknowns are ten for each body, and then one for each belief.
template <class T = double>
struct Prior {
  List<BodyPrior<T>> bodies;
  List<Belief> beliefs;
  double pull = 1;  // on the bodies

  int first_belief() const { return 10 * bodies.size(); }
  int size() const { return first_belief() + beliefs.size(); }

  /// Returns the new unknown's index.
  int add(const Belief& belief) { return first_belief() + beliefs.add(belief); }
  Belief& belief(int unknown) { return beliefs[unknown - first_belief()]; }

  Eigen::VectorX<T> centre() const {
    Eigen::VectorX<T> x(size());
    for (int i = 0; i < bodies.size(); ++i)
      std::copy_n(parameters_of(moments_in(bodies[i].centre())).data(), 10, x.data() + 10 * i);
    for (int i = 0; i < beliefs.size(); ++i) x[first_belief() + i] = beliefs[i].centre;
    return x;
  }

  double cost(const Eigen::VectorX<T>& x) const {
    double sum = 0;
    for (int i = 0; i < bodies.size(); ++i) sum += pull * bodies[i].cost(x.data() + 10 * i);
    for (int i = first_belief(); const auto& [centre, spread, may_be_negative] : beliefs) {
      const double off = spread > 0 ? (x[i] - centre) / spread : 0;
      sum += off * off / 2;
      ++i;
    }
    return sum;
  }

  /// The slope and the curvature of half the squares plus the cost. An unknown that is fixed, or is
  /// pressed against zero, gets no slope and is cut off from the others.
  Squares derivatives(const Squares& squares, const Eigen::VectorX<T>& x) const {
    Squares at{squares.H, squares.H * x - squares.g};
    for (int i = 0; i < bodies.size(); ++i) bodies[i].add_derivatives(x, 10 * i, pull, at.g, at.H);
    for (int i = first_belief(); const auto& [centre, spread, may_be_negative] : beliefs) {
      if (spread > 0) {
        at.g[i] += (x[i] - centre) / (spread * spread);
        at.H(i, i) += 1 / (spread * spread);
      }
      if (spread == 0 || (!may_be_negative && x[i] <= 0 && at.g[i] >= 0)) hold(at, i);
      ++i;
    }
    return at;
  }

  Eigen::MatrixX<T> curvature_at_centre() const {
    // A slope towards larger values keeps every unknown from being held at zero.
    return derivatives({Eigen::MatrixX<T>::Zero(size(), size()), Eigen::VectorX<T>::Ones(size())},
                       centre())
        .H;
  }

  /// The minimum of that sum, by Newton's method from a possible x.
  Eigen::VectorX<T> fit(const Squares& squares, Eigen::VectorX<T> x) const {
    for (int i = 0; i < beliefs.size(); ++i) {
      if (beliefs[i].spread == 0) x[first_belief() + i] = beliefs[i].centre;
    }
    for (int iteration = 0; iteration < 400; ++iteration) {
      Squares at = derivatives(squares, x);
      const Eigen::VectorX<T> step = newton_step(at, x), slope = squares.H * x - squares.g;
      const double expected = -at.g.dot(step), before = cost(x);
      if (!(expected > 1e-5 * std::min(pull, 1.0))) break;

      // It goes as far as the first zero, and then back until the sum falls and the bodies are
      // possible.
      double length = 1;
      for (int i = first_belief(); i < size(); ++i) {
        if (is_bounded(i) && step[i] < 0) length = std::min(length, -x[i] / step[i]);
      }
      const double rise = slope.dot(step), bend = step.dot(squares.H * step) / 2;
      const auto gain = [&] {
        return before - cost(x + length * step) - length * (rise + length * bend);
      };
      for (int halved = 0; halved < 60 && !(gain() >= 0.1 * length * expected - 1e-9 * pull);
           ++halved)
        length /= 2;
      for (int i = 0; i < size(); ++i) {
        const bool reaches_zero = is_bounded(i) && step[i] < 0 && length >= -x[i] / step[i];
        x[i] = reaches_zero ? 0 : x[i] + length * step[i];
      }
    }
    return x;
  }

  /// Solves H X = B, whatever the units of the unknowns. It reads the lower triangle of H.
  static Eigen::MatrixX<T> solve(const Eigen::MatrixX<T>& H, const Eigen::MatrixX<T>& B) {
    const Eigen::VectorX<T> scale = H.diagonal().cwiseSqrt().cwiseInverse();
    Eigen::MatrixX<T> scaled = scale.asDiagonal() * H * scale.asDiagonal();
    scaled.diagonal().array() += 1e-12;
    return scale.asDiagonal() * scaled.llt().solve(scale.asDiagonal() * B);
  }

 private:
  bool is_bounded(int i) const {
    return i >= first_belief() && !beliefs[i - first_belief()].may_be_negative;
  }

  static void hold(Squares& at, int i) {
    at.H.row(i).setZero();
    at.H.col(i).setZero();
    at.H(i, i) = 1e100;
    at.g[i] = 0;
  }

  /// An unknown at zero that the step would make negative is held too.
  Eigen::VectorX<T> newton_step(Squares& at, const Eigen::VectorX<T>& x) const {
    for (;;) {
      Eigen::VectorX<T> step = -solve(at.H, at.g);
      bool is_free = true;
      for (int i = first_belief(); i < size(); ++i) {
        if (!is_bounded(i) || x[i] > 0 || !(step[i] < 0)) continue;
        hold(at, i);
        is_free = false;
      }
      if (is_free) return step;
    }
  }
};

}  // namespace linkwork::detail
