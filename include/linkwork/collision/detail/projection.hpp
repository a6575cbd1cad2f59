// The point that is nearest to a given one within some half-spaces, by the dual method of Goldfarb
// and Idnani (1983). It takes the half-spaces one at a time, as they turn out to be violated.
#pragma once

#include <linkwork/geometry/detail/cores.hpp>
#include <numeric>

namespace linkwork::detail {

template <int MaxSize>
class Projection {
 public:
  Projection(const double* start, int size) : size_(size) { std::copy_n(start, size, x_.data()); }

  const double* point() const { return x_.data(); }

  /// By how much the point violates row . x <= bound.
  double excess(const double* row, double bound) const { return product(row, point()) - bound; }

  /// Moves the point onto a half-space that it violates, and lets go of those that then no longer
  /// hold it back. Returns false if the half-spaces have no point in common.
  bool enforce(const double* row, double bound) {
    for (double weight = 0;;) {  // Each round but the last lets go of one.
      // row = z + Q d, where z is normal to the active rows, and Q d is the sum of r times each.
      Array<double, MaxSize> z, d, r;
      std::copy_n(row, size_, z.data());
      for (int i = 0; i < active_; ++i) add(z.data(), -(d[i] = product(Q(i), z.data())), Q(i));
      for (int i = active_; i-- > 0;) {
        r[i] = d[i];
        for (int j = i + 1; j < active_; ++j) r[i] -= R(j)[i] * r[j];
        r[i] /= R(i)[i];
      }

      const double square = product(z.data(), z.data());
      const bool is_new = active_ < size_ && square > 1e-16 * product(row, row);
      double step = is_new ? excess(row, bound) / square : infinity;
      int released = -1;
      for (int i = 0; i < active_; ++i) {
        if (r[i] > 0 && weights_[i] / r[i] < step) step = weights_[i] / r[released = i];
      }
      if (!(step < infinity)) return false;

      if (is_new) add(x_.data(), -step, z.data());
      for (int i = 0; i < active_; ++i) weights_[i] = std::max(weights_[i] - step * r[i], 0.0);
      weight += step;
      if (released >= 0) {
        release(released);
        continue;
      }
      d[active_] = std::sqrt(square);
      for (int k = 0; k < size_; ++k) Q(active_)[k] = z[k] / d[active_];
      std::copy_n(d.data(), active_ + 1, R(active_));
      weights_[active_++] = weight;
      return true;
    }
  }

 private:
  // The active rows are the columns of Q R, where Q is orthonormal and R is upper triangular.
  double* Q(int column) { return &q_[column * size_]; }
  double* R(int column) { return &r_[column * (column + 1) / 2]; }

  double product(const double* a, const double* b) const {
    return std::inner_product(a, a + size_, b, 0.0);
  }
  void add(double* sum, double factor, const double* a) const {
    for (int k = 0; k < size_; ++k) sum[k] += factor * a[k];
  }

  /// Each later column moves up by one, and a plane rotation removes its entry below the diagonal.
  void release(int column) {
    --active_;
    for (int i = column; i < active_; ++i) {
      const double* const next = R(i + 1);
      const double length = std::sqrt(next[i] * next[i] + next[i + 1] * next[i + 1]);
      const auto rotate = [c = next[i] / length, s = next[i + 1] / length](double& a, double& b) {
        const double first = c * a + s * b;
        b = c * b - s * a;
        a = first;
      };
      for (int j = i + 1; j <= active_; ++j) rotate(R(j)[i], R(j)[i + 1]);
      for (int k = 0; k < size_; ++k) rotate(Q(i)[k], Q(i + 1)[k]);
      std::copy_n(next, i + 1, R(i));
      weights_[i] = weights_[i + 1];
    }
  }

  int size_, active_ = 0;
  Array<double, MaxSize> x_, weights_;  // The start less x is the weighted sum of the active rows.
  Array<double, MaxSize * MaxSize> q_;
  Array<double, MaxSize*(MaxSize + 1) / 2> r_;
};

}  // namespace linkwork::detail
