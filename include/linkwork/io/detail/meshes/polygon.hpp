// Cuts a polygon into triangles, by clipping ears. assimp's own step fills in notches whose corners
// lie in line, as those of machined parts do, and drops the rest of a polygon that has no ear.
#pragma once

#include <algorithm>
#include <array>
#include <linkwork/math/detail/eigen.hpp>
#include <vector>

namespace linkwork::detail {

class EarClipper {
 public:
  explicit EarClipper(const std::vector<Eigen::Vector3d>& corners) {
    const std::size_t count = corners.size();
    Eigen::Vector3d normal = Eigen::Vector3d::Zero();
    for (std::size_t i = 2; i < count; ++i)
      normal += (corners[i - 1] - corners[0]).cross(corners[i] - corners[0]);

    // Seen along the axis that is nearest the normal, so that the corners run anticlockwise.
    Eigen::Index axis = 0;
    normal.cwiseAbs().maxCoeff(&axis);
    for (std::size_t i = 0; const Eigen::Vector3d& p : corners) {
      ring_.push_back({p[(axis + 1) % 3], std::copysign(1.0, normal[axis]) * p[(axis + 2) % 3],
                       (i + count - 1) % count, (i + 1) % count});
      ++i;
    }
    for (std::size_t i = 0; i < count; ++i) {
      if (!is_convex(i)) dents_.push_back(i);
    }
  }

  /// Each as three of the corners' numbers. Where a polygon crosses itself and has no ear, any
  /// corner is clipped. The triangles then cover more than the polygon, but never less.
  std::vector<std::array<std::size_t, 3>> triangles() && {
    std::vector<std::array<std::size_t, 3>> result;
    std::size_t tip = 1;
    for (std::size_t left = ring_.size(); left >= 3; --left) {
      for (std::size_t tried = 0; tried < left && !is_ear(tip); ++tried) tip = ring_[tip].next;
      const std::size_t before = ring_[tip].before, next = ring_[tip].next;
      result.push_back({before, tip, next});
      ring_[before].next = next;
      ring_[next].before = before;
      std::erase(dents_, tip);
      tip = next;
    }
    return result;
  }

 private:
  struct Corner {
    double x, y;
    std::size_t before, next;
  };

  /// Positive if the way from a through b to c turns left.
  static double turn(const Corner& a, const Corner& b, const Corner& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  }

  bool is_convex(std::size_t i) const {
    return turn(ring_[ring_[i].before], ring_[i], ring_[ring_[i].next]) > 0;
  }

  bool is_ear(std::size_t tip) const {
    const Corner &b = ring_[tip], &a = ring_[b.before], &c = ring_[b.next];
    const auto is_in_the_way = [&](std::size_t dent) {
      const Corner& p = ring_[dent];
      const auto is_at = [&](const Corner& q) { return p.x == q.x && p.y == q.y; };
      return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && !is_at(a) &&
             !is_at(b) && !is_at(c);
    };
    const double area = turn(a, b, c);
    return area == 0 || (area > 0 && std::ranges::none_of(dents_, is_in_the_way));
  }

  std::vector<Corner> ring_;
  std::vector<std::size_t> dents_;  // Only a corner that is not convex can lie in an ear.
};

}  // namespace linkwork::detail
