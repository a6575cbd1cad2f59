// The equations A x = tau of all states, kept as sums of squares so that memory does not grow.
//
// Both sides are averaged over overlapping windows. That leaves the equations true, and takes out
// what the filter treats differently on the two sides, such as the step of dry friction. The
// windows fall into a few folds of consecutive time, so that each fold can judge a fit of the
// others.
#pragma once

#include <functional>
#include <linkwork/identification/detail/smooth_logs.hpp>

namespace linkwork::detail {

/// x . H x - 2 g . x + c
struct Squares {
  Eigen::MatrixXd H;
  Eigen::VectorXd g;
};

template <class T = double>
class Equations {
 public:
  static constexpr int folds = 5, no_fold = -1;

  /// Writes [A, tau] of a state, and for each row how much it counts.
  using Source =
      std::function<void(const SmoothRun&, Eigen::Index, Eigen::MatrixX<T>&, Eigen::VectorX<T>&)>;

  /// `columns[k]` are the unknowns that row k can depend on. A window's error that is far above
  /// `noise`, for the unknowns `guess`, counts only linearly. Infinite noise turns that off.
  Equations(const SmoothLogs<T>& logs, std::vector<std::vector<int>> columns, const Source& source,
            const Eigen::VectorX<T>& guess, const Eigen::VectorX<T>& noise)
      : unknowns_(static_cast<int>(guess.size())) {
    for (std::vector<int>& own : columns) {
      own.push_back(unknowns_);
      const Eigen::MatrixX<T> zero = Eigen::MatrixX<T>::Zero(std::ssize(own), std::ssize(own));
      rows_.push_back({std::move(own), std::vector(folds, zero), {}});
    }
    Eigen::Index total = 0, done = 0;
    for (const SmoothRun& run : logs.runs()) total += run.q.cols();

    // Each state is in the falling half of one window and the rising half of the next.
    Eigen::MatrixX<T> state = Eigen::MatrixX<T>::Zero(noise.size(), unknowns_ + 1);
    Eigen::VectorX<T> counts(noise.size());
    for (const SmoothRun& run : logs.runs()) {
      const int half = run.per_period;
      Window falling{0 * state, Eigen::VectorX<T>::Zero(noise.size())}, rising = falling;
      for (Eigen::Index i = 0; i < run.q.cols(); ++i, ++done) {
        source(run, i, state, counts);
        const double share = (static_cast<double>(i % half) + 0.5) / half;
        falling.add((1 - share) / half, counts, state);
        rising.add(share / half, counts, state);
        if ((i + 1) % half != 0) continue;
        add(falling, static_cast<std::size_t>(folds * done / total), guess, noise);
        std::swap(falling, rising);
        rising.sum.setZero();
        rising.weights.setZero();
      }
    }
  }

  /// Of all rows, each in units of its noise, and all folds but one.
  Squares squares(const Eigen::VectorX<T>& noise, int left_out = no_fold) const {
    Eigen::MatrixX<T> all = Eigen::MatrixX<T>::Zero(unknowns_ + 1, unknowns_ + 1);
    for (Eigen::Index k = 0; const Row& row : rows_) {
      const double weight = 1 / (noise[k] * noise[k]);
      for (int fold = 0; const Eigen::MatrixX<T>& sum : row.sums) {
        if (fold++ == left_out) continue;
        for (Eigen::Index j = 0; j < sum.cols(); ++j) {
          for (Eigen::Index i = 0; i < sum.rows(); ++i)
            all(row.column(i), row.column(j)) += weight * sum(i, j);
        }
      }
      ++k;
    }
    return {all.topLeftCorner(unknowns_, unknowns_), all.col(unknowns_).head(unknowns_)};
  }

  /// Each row's RMS error, where `x_for(fold)` gives the unknowns to judge on that fold.
  Eigen::VectorX<T> errors(const auto& x_for) const {
    Eigen::VectorX<T> sum = Eigen::VectorX<T>::Zero(std::ssize(rows_));
    for (int fold = 0; fold < folds; ++fold) {
      const Eigen::VectorX<T> x = x_for(fold);
      for (Eigen::Index k = 0; const Row& row : rows_) {
        const Eigen::VectorX<T> own = row.own_part(x);
        sum[k++] += own.dot(row.sums[static_cast<std::size_t>(fold)] * own) / row.weight;
      }
    }
    return sum.cwiseMax(0).cwiseSqrt();
  }

 private:
  struct Window {
    Eigen::MatrixX<T> sum;
    Eigen::VectorX<T> weights;

    void add(double share, const Eigen::VectorX<T>& counts, const Eigen::MatrixX<T>& state) {
      sum.noalias() += (share * counts).asDiagonal() * state;
      weights += share * counts;
    }
  };

  struct Row {
    std::vector<int> columns;  // and last that of tau
    std::vector<Eigen::MatrixX<T>> sums;
    double weight = std::numeric_limits<double>::min();

    int column(Eigen::Index i) const { return columns[static_cast<std::size_t>(i)]; }

    /// Times [A, tau] it gives the error.
    Eigen::VectorX<T> own_part(const Eigen::VectorX<T>& x) const {
      Eigen::VectorX<T> own = Eigen::VectorX<T>::Constant(std::ssize(columns), -1);
      for (Eigen::Index i = 0; i + 1 < own.size(); ++i) own[i] = x[column(i)];
      return own;
    }
  };

  void add(const Window& window, std::size_t fold, const Eigen::VectorX<T>& guess,
           const Eigen::VectorX<T>& noise) {
    for (Eigen::Index k = 0; k < noise.size(); ++k) {
      Row& row = rows_[static_cast<std::size_t>(k)];
      if (!(window.weights[k] > 0)) continue;
      Eigen::VectorX<T> mean(std::ssize(row.columns));
      for (Eigen::Index i = 0; i < mean.size(); ++i)
        mean[i] = window.sum(k, row.column(i)) / window.weights[k];
      const double surprise = std::abs(mean.dot(row.own_part(guess))) / (2 * noise[k]);
      const double weight = window.weights[k] / std::max(surprise, 1.0);
      row.sums[fold].noalias() += weight * mean * mean.transpose();
      row.weight += weight;
    }
  }

  int unknowns_;
  std::vector<Row> rows_;
};

}  // namespace linkwork::detail
