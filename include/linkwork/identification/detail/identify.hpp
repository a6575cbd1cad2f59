// Fits a robot to its logs. Whatever has to be chosen, the pull towards the file and the springs,
// is chosen by the error on folds of the logs that were left out.
#pragma once

#include <linkwork/identification/detail/unknowns.hpp>
#include <linkwork/identification/identification.hpp>

namespace linkwork::detail {

template <class T = double>
class Identifier {
 public:
  Identifier(const Model<>& file, Recordings runs, const IdentifyOptions& options)
      : file_(file),
        options_(options),
        logs_(SmoothLogs<T>::for_fit(file, runs)),
        unknowns_(file, MotionScales<T>::of(logs_)) {}

  Identification run() && {
    // Friction depends on the load and the weights on the noise, so rough fits come first.
    prior().pull = 10;
    for (int k = 0; k < file_.dof(); ++k) unknowns_.allow_spring(k, true);
    for (int pass = 0; pass < 2; ++pass) {
      report(0.1 * pass);
      gather(false);
      refit();
    }
    drop_springs(0.1, 0.1);
    for (int k = 0; k < file_.dof(); ++k) {
      report(0.2 + 0.3 * k / file_.dof());
      if (unknowns_.spring_swing(x_, k) > 0) shape_spring(k);
    }
    gather(true);
    refit();
    drop_springs(0.5, 10);
    drop_extras();
    choose_pull();
    refit();

    gather(false);
    const Eigen::VectorX<T> after = held_out_errors();
    Identification result{unknowns_.robot(x_, after)};
    result.cutoff = logs_.cutoff();
    judge(result, equations_->errors([&](int) { return unknowns_.of_file(); }), after);
    report(1);
    return result;
  }

 private:
  Prior<T>& prior() { return unknowns_.prior; }
  void report(double done) const {
    if (options_.progress) options_.progress(done);
  }

  void gather(bool tames_outliers) {
    Eigen::VectorX<T> q, v, a;
    const auto source = [&](const SmoothRun& run, Eigen::Index i, Eigen::MatrixX<T>& A,
                            Eigen::VectorX<T>& counts) {
      unknowns_.write(q = run.q.col(i), v = run.v.col(i), a = run.a.col(i), x_, A);
      A.template rightCols<1>() = run.tau.col(i);
      for (int k = 0; k < v.size(); ++k) counts[k] = count_at(v[k], unknowns_.scales().speed[k]);
    };
    equations_.reset();
    equations_.emplace(logs_, unknowns_.columns(), source, x_,
                       tames_outliers ? noise_ : std::numeric_limits<double>::infinity() * noise_);
  }

  /// Fits all folds, and takes the errors that are left for the noise.
  void refit() {
    for (int round = 0; round < 2; ++round) {
      x_ = prior().fit(equations_->squares(noise_), x_);
      noise_ =
          equations_->errors([&](int) { return x_; }).cwiseMax(1e-4 * unknowns_.scales().torque);
    }
  }

  Eigen::VectorX<T> held_out_errors() {
    return equations_->errors(
        [&](int fold) { return prior().fit(equations_->squares(noise_, fold), x_); });
  }

  /// The sum over the coordinates of the mean square error, in units of their noise.
  double misfit(const Eigen::VectorX<T>& x) const {
    return equations_->errors([&](int) { return x; }).cwiseQuotient(noise_).squaredNorm();
  }

  /// Gravity can pass for a spring. So one stays only if the misfit grows without it, by one amount
  /// for a spring that is strong beside the robot's torques and by another for a weak one.
  void drop_springs(double for_strong, double for_weak) {
    const Squares all = equations_->squares(noise_);
    for (int k = file_.dof(); k-- > 0;) {
      const double size = unknowns_.spring_swing(x_, k) / unknowns_.scales().torque.maxCoeff();
      unknowns_.allow_spring(k, false);
      const Eigen::VectorX<T> without = prior().fit(all, x_);
      if (size > 0.01 && misfit(without) - misfit(x_) > (size > 0.1 ? for_strong : for_weak)) {
        unknowns_.allow_spring(k, true);
      } else {
        x_ = without;
      }
    }
  }

  /// Plain friction stays plain, so that its two levels mean what they say.
  void drop_extras() {
    const Squares all = equations_->squares(noise_);
    for (const int unknown : unknowns_.extras()) {
      const double spread = std::exchange(prior().belief(unknown).spread, 0);
      const Eigen::VectorX<T> without = prior().fit(all, x_);
      if (misfit(without) - misfit(x_) > 0.1) {
        prior().belief(unknown).spread = spread;
      } else {
        x_ = without;
      }
    }
  }

  /// Tries a spring that goes slack on either side. Each fit says where, and the next starts there.
  void shape_spring(int k) {
    Spring best = unknowns_.spring_shape(k);
    Eigen::VectorX<T> best_x = x_;
    double least = misfit(x_) - 0.2;
    for (const SpringPush push : {SpringPush::positive, SpringPush::negative}) {
      Spring& shape = unknowns_.spring_shape(k) = {k, 0, unknowns_.scales().middle[k], push};
      x_ = best_x;
      for (int i = 0; i < 6; ++i) {
        gather(false);
        x_ = prior().fit(equations_->squares(noise_), x_);
        if (const double own = misfit(x_); own < least) {
          least = own;
          best = shape;
          best_x = x_;
        }
        if (!unknowns_.move_free_position(x_, k)) break;
      }
    }
    unknowns_.spring_shape(k) = best;
    x_ = best_x;
    gather(false);
    refit();
  }

  /// The folds share one kind of motion, and so flatter a weak pull. This takes the strongest that
  /// does nearly as well as the best.
  void choose_pull() {
    constexpr int count = 11;
    const auto pull_at = [](int i) { return 3000 * std::pow(0.1, i / 2.0); };
    std::vector<Eigen::VectorX<T>> fits(Equations<T>::folds, prior().centre());
    std::array<double, count> scores{};
    for (int i = 0; double& score : scores) {
      report(0.5 + 0.4 * i / count);
      prior().pull = pull_at(i++);
      const auto fit_without = [&](int fold) {
        Eigen::VectorX<T>& x = fits[static_cast<std::size_t>(fold)];
        return x = prior().fit(equations_->squares(noise_, fold), x);
      };
      score = equations_->errors(fit_without).cwiseQuotient(noise_).mean();
    }
    const double enough = 1.01 * std::ranges::min(scores);
    prior().pull = pull_at(static_cast<int>(
        std::ranges::find_if(scores, [&](double score) { return !(score > enough); }) -
        scores.begin()));
  }

  /// The spread of the torque in any state, by the curvature at the fit. The file's bodies count as
  /// known to within their own size, and the noise double, since windows that overlap repeat it.
  Eigen::VectorX<T> uncertainties() {
    prior().pull = 1;
    const Eigen::MatrixX<T> covariance =
        Prior<T>::solve(prior().derivatives(equations_->squares(2 * noise_), x_).H,
                        Eigen::MatrixX<T>::Identity(x_.size(), x_.size()));
    constexpr int count = 100;
    Eigen::MatrixX<T> A(file_.dof(), x_.size());
    Eigen::VectorX<T> sum = Eigen::VectorX<T>::Zero(file_.dof());
    std::mt19937 random;
    for (int i = 0; i < count; ++i) {
      const auto [q, v, a] = any_state(file_, unknowns_.scales(), random);
      unknowns_.write(q, v, a, x_, A);
      sum += (A * covariance).cwiseProduct(A).rowwise().sum();
    }
    return (sum / count).cwiseSqrt();
  }

  void judge(Identification& result, const Eigen::VectorX<T>& before,
             const Eigen::VectorX<T>& after) {
    const Eigen::VectorX<T> uncertainty = uncertainties(), speed = logs_.rms(&SmoothRun::v);
    const Eigen::VectorX<T> least = 1e-3 * unknowns_.scales().torque;
    for (int k = 0; k < file_.dof(); ++k) {
      const bool is_poor = speed[k] < logs_.small_move(k) / 5 ||
                           uncertainty[k] > std::max(1.5 * after[k], 10 * least[k]);
      result.coordinates.push_back({before[k], after[k], uncertainty[k], is_poor});
      if (is_poor) {
        result.warnings.push_back(
            text("'", file_.coordinate_name(k),
                 "' was poorly excited, so the fit may not hold for other motions of it"));
      }
    }
    result.improved = after.cwiseMax(least).cwiseQuotient(before.cwiseMax(least)).mean() < 0.9;
    if (!result.improved)
      result.warnings.emplace_back("the fit is no better than the model that was given");
  }

  const Model<>& file_;
  const IdentifyOptions& options_;
  SmoothLogs<T> logs_;
  Unknowns<T> unknowns_;
  Eigen::VectorX<T> x_ = unknowns_.prior.centre();
  Eigen::VectorX<T> noise_ = 0.1 * unknowns_.scales().torque;
  std::optional<Equations<T>> equations_;
};

}  // namespace linkwork::detail
