// Searches for the motion whose log would leave the least doubt about the torque in any state.
#pragma once

#include <linkwork/identification/detail/fourier_motion.hpp>
#include <linkwork/identification/detail/unknowns.hpp>

namespace linkwork::detail {

template <class T = double>
class ExcitationSearch {
 public:
  using IsClear = std::function<bool(const Eigen::VectorX<T>&, const Eigen::VectorX<T>&)>;

  ExcitationSearch(const Model<>& model, const ExcitationOptions& options, IsClear is_clear)
      : model_(model),
        limits_(model, options),
        is_clear_(std::move(is_clear)),
        unknowns_(model, usual_scales()) {
    Eigen::MatrixX<T> all = Eigen::MatrixX<T>::Zero(guess_.size(), guess_.size());
    for (int i = 0; i < 200; ++i) {
      const auto [q, v, a] = any_state(model_, unknowns_.scales(), random_);
      const Eigen::MatrixX<T> A = rows_at(q, v, a);
      all.noalias() += A.transpose() * A;
    }
    any_state_ = all;
  }

  /// Each trial changes one coordinate's series, and stays if it is better and allowed.
  Excitation run() && {
    const int n = model_.dof();
    Trial best{Harmonics::Zero(n, 2 * harmonics_), Eigen::VectorX<T>::Ones(n)};
    for (int k = 0; k < n; ++k) shake(best, k, 1);
    shrink_until_allowed(best, coarse_steps(), 0.8);
    best.doubt = doubt_after(motion_of(best.weights, best.shares, limits_, coarse_steps()));

    for (int i = 0; i < std::min(120 * n, 900); ++i) {
      Trial next = best;
      shake(next, i % n, std::pow(0.05, std::abs(draw())));
      next.shares[i % n] = std::clamp(next.shares[i % n] * (1.2 + 0.3 * draw()), 0.0, 1.0);
      const Excitation motion = motion_of(next.weights, next.shares, limits_, coarse_steps());
      next.doubt = doubt_after(motion);
      if (next.doubt < best.doubt && is_allowed(motion)) best = next;
    }
    return shrink_until_allowed(best, std::lround(limits_.duration / limits_.period), 0.98);
  }

 private:
  struct Trial {
    Harmonics weights;
    Eigen::VectorX<T> shares;
    double doubt = 0;
  };

  double draw() { return std::ldexp(static_cast<double>(random_()), -31) - 1; }
  Eigen::Index coarse_steps() const { return 7 * harmonics_; }

  /// Enough for the greatest acceleration to be reached at the greatest speed.
  int count_harmonics() const {
    const double rate = limits_.max_acceleration.sum() / (limits_.max_velocity.sum() + 1e-9);
    return static_cast<int>(
        std::clamp(1.3 * rate * limits_.duration / (2 * std::numbers::pi), 5.0, 24.0));
  }

  /// Friction and rotors may be unknown, so no torque counts as less than a share of the largest.
  MotionScales<T> usual_scales() {
    if (!(limits_.max_velocity.cwiseMin(limits_.max_acceleration).maxCoeff() > 0))
      fail(
          "the limits of speed and acceleration let nothing move; does the model give a velocity "
          "limit of zero?");
    MotionScales<T> scales{limits_.start, (limits_.below + limits_.above).cwiseMax(0.01) / 4,
                           limits_.max_velocity.cwiseMax(0.01) / 2,
                           limits_.max_acceleration.cwiseMax(0.01) / 2,
                           Eigen::VectorX<T>::Zero(model_.dof())};
    for (int i = 0; i < 100; ++i) {
      const auto [q, v, a] = any_state(model_, scales, random_);
      scales.torque += inverse_dynamics(model_, q, v, a).cwiseAbs() / 100;
    }
    scales.torque.array() += scales.torque.isZero(0) ? 1 : 0.1 * scales.torque.maxCoeff();
    return scales;
  }

  /// In units of a noise of 1% of the usual torque.
  Eigen::MatrixX<T> rows_at(const Eigen::VectorX<T>& q, const Eigen::VectorX<T>& v,
                            const Eigen::VectorX<T>& a) const {
    Eigen::MatrixX<T> A(model_.dof(), guess_.size());
    unknowns_.write(q, v, a, guess_, A);
    return (100 * unknowns_.scales().torque.cwiseInverse()).asDiagonal() * A;
  }

  /// The mean square of the torque's error in any state, after a fit to this motion.
  double doubt_after(const Excitation& motion) const {
    const Eigen::Index n = model_.dof(), steps = motion.q.cols() - 1;
    Eigen::MatrixX<T> A(n * steps, guess_.size());
    for (Eigen::Index i = 0; i < steps; ++i)
      A.middleRows(n * i, n) = rows_at(motion.q.col(i), motion.v.col(i), motion.a.col(i));
    Eigen::MatrixX<T> H = belief_;
    H.template selfadjointView<Eigen::Lower>().rankUpdate(A.transpose());
    return Prior<T>::solve(H, any_state_).trace();
  }

  void shake(Trial& trial, int k, double size) {
    for (int i = 0; i < 2 * harmonics_; ++i)
      trial.weights(k, i) += size * draw() / (1 + i % harmonics_);
    bring_to_rest(trial.weights, k);
    trial.weights.row(k).normalize();
  }

  /// The coordinates keep their limits by their scale, but coupled joints have to be checked.
  bool is_allowed(const Excitation& motion) const {
    const auto& tables = Access::tables(model_);
    for (Eigen::Index i = 1; i < motion.q.cols(); ++i) {
      for (const int j : tables.followers) {
        double position = tables.links[j].offset, rate = 0;
        for (const auto& [joint, k, ratio] : tables.terms_of(j)) {
          position += ratio * motion.q(k, i);
          rate += ratio * motion.v(k, i);
        }
        const auto [lower, upper, velocity, effort] = tables.joint_rows[j].limits;
        if (position < lower || position > upper || std::abs(rate) > velocity) return false;
      }
      if (is_clear_ && !is_clear_(motion.q.col(i - 1), motion.q.col(i))) return false;
    }
    return true;
  }

  Excitation shrink_until_allowed(Trial& trial, Eigen::Index steps, double factor) const {
    for (; trial.shares.maxCoeff() > 1e-3; trial.shares *= factor) {
      Excitation motion = motion_of(trial.weights, trial.shares, limits_, steps);
      if (is_allowed(motion)) return motion;
    }
    fail(
        "no motion near the start is clear and keeps the limits of the coupled joints; give "
        "another start");
  }

  const Model<>& model_;
  MotionLimits<T> limits_;
  IsClear is_clear_;
  std::mt19937 random_;
  int harmonics_ = count_harmonics();
  Unknowns<T> unknowns_;
  Eigen::VectorX<T> guess_ = unknowns_.prior.centre();
  Eigen::MatrixX<T> belief_ = unknowns_.prior.curvature_at_centre();
  Eigen::MatrixX<T> any_state_;  // the sum of A^T A over states anywhere within the limits
};

}  // namespace linkwork::detail
