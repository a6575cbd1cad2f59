// The point of a segment, triangle or tetrahedron that is nearest to the origin.
#pragma once

#include <linkwork/geometry/detail/directions.hpp>

namespace linkwork::detail {

/// Up to four gaps, each from a point of one convex solid to a point of another. Any weighted mean
/// of them is a gap between the solids too, so its length is an upper bound on their distance.
class Simplex {
 public:
  /// Adds a gap that starts at `point`, and keeps only those that make up the shortest mean.
  void add(const Vec3<double>& point, const Vec3<double>& gap) {
    const int newest = count_;
    points_[newest] = point;
    gaps_[newest] = gap;
    nearest_ = newest == 0   ? vertex(0)
               : newest == 1 ? edge(0, 1)
               : newest == 2 ? face(0, 1, 2)
                             : tetrahedron();
    count_ = 0;
    for (int i = 0; i <= newest; ++i) {
      if (!(nearest_.weights[i] > 0)) continue;
      nearest_.weights[count_] = nearest_.weights[i];
      points_[count_] = points_[i];
      gaps_[count_++] = gaps_[i];
    }
  }

  /// Whether the origin lies within four gaps, so that the solids meet. No more can be added.
  bool is_full() const { return count_ == 4; }

  /// The length of the shortest mean.
  double length() const { return std::sqrt(nearest_.square); }

  /// Along the shortest mean. Being made of cross products, it is normal to the edge or face even
  /// where the mean is too short to have an accurate direction.
  const Vec3<double>& direction() const { return nearest_.direction; }

  /// Where the shortest mean starts.
  Vec3<double> point() const {
    Vec3<double> sum = zero3;
    for (int i = 0; i < count_; ++i) sum = sum + nearest_.weights[i] * points_[i];
    return sum;
  }

 private:
  struct Mean {
    Array<double, 4> weights;
    Vec3<double> direction;
    double square;
  };

  static double square_of(const Vec3<double>& a) { return dot(a, a); }
  static const Mean& shorter(const Mean& a, const Mean& b) { return a.square < b.square ? a : b; }

  // The last index of each is that of the newest gap, which is always part of the shortest mean.

  Mean vertex(int i) const {
    Mean mean{{}, gaps_[i], square_of(gaps_[i])};
    mean.weights[i] = 1;
    return mean;
  }

  Mean edge(int i, int j) const {
    const Vec3<double>& b = gaps_[j];
    const Vec3<double> along = gaps_[i] - b;
    const double t = -dot(b, along) / (square_of(along) + tiny_divisor);
    if (!(t > 0)) return vertex(j);
    if (!(t < 1)) return vertex(i);
    Mean mean{{}, cross(along, cross(b, along)), square_of(b + t * along)};
    mean.weights[i] = t;
    mean.weights[j] = 1 - t;
    return mean;
  }

  /// The weights are the areas that the origin's projection makes with the opposite edges.
  Mean face(int i, int j, int k) const {
    const Vec3<double>&a = gaps_[i], &b = gaps_[j], &c = gaps_[k];
    const Vec3<double> n = cross(a - c, b - c);
    const double of_a = dot(n, cross(b, c - b));
    const double of_b = dot(n, cross(c, a - c));
    const double of_c = dot(n, cross(a, b - a));
    if (of_a > 0 && of_b > 0 && of_c > 0) {
      Mean mean{{}, std::copysign(1.0, dot(n, c)) * n, 0};
      const double sum = of_a + of_b + of_c;
      mean.weights[i] = of_a / sum;
      mean.weights[j] = of_b / sum;
      mean.weights[k] = of_c / sum;
      mean.square = square_of(mean.weights[i] * a + mean.weights[j] * b + mean.weights[k] * c);
      return mean;
    }
    if ((of_a > 0) == (of_b > 0)) return shorter(edge(i, k), edge(j, k));
    return edge(of_a > 0 ? i : j, k);
  }

  /// The weights are the volumes that the origin makes with the opposite faces.
  Mean tetrahedron() const {
    const auto volume = [&](int i, int j, int k) {
      return dot(gaps_[k], cross(gaps_[i] - gaps_[k], gaps_[j] - gaps_[k]));
    };
    const Array<double, 4> w{volume(1, 2, 3), volume(2, 0, 3), volume(0, 1, 3), volume(1, 0, 2)};
    const double sum = w[0] + w[1] + w[2] + w[3];
    const auto is_within = [&](int i) { return w[i] * std::copysign(1.0, sum) > 0; };
    const bool within_three = is_within(0) && is_within(1) && is_within(2);
    Mean best = vertex(3);
    best.square = infinity;
    if (within_three && is_within(3)) {
      Vec3<double> mean = zero3;
      for (int i = 0; i < 4; ++i) mean = mean + (best.weights[i] = w[i] / sum) * gaps_[i];
      best.square = square_of(mean);
    }

    // A flat one has no sure signs, so any face may be nearer than that mean.
    const bool is_flat = std::abs(sum) <= 1e-9 * sum_of_magnitudes({w[0], w[1], w[2]});
    for (int i = 0; i < 3; ++i) {
      if (is_flat || within_three || !is_within(i))
        best = shorter(face(i == 0 ? 1 : 0, i == 2 ? 1 : 2, 3), best);
    }
    return best;
  }

  Array<Vec3<double>, 4> points_, gaps_;
  int count_ = 0;
  Mean nearest_{};
};

}  // namespace linkwork::detail
