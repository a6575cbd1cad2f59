// The search behind design_spring.
//
// While the same samples engage the spring, its torques are linear in (rate, rate * free position),
// so their cost is convex there. So is the travel limit, also where it shrinks with the wire. Two
// nested golden sections solve such a piece. A two-way spring is one piece. A one-way spring has
// one between each two sampled positions, and branch and bound discards most of them unsolved.
// Gear losses on an accelerating rotor put small kinks in the cost, which can bend that convexity.
#pragma once

#include <algorithm>
#include <functional>
#include <linkwork/actuation/demand.hpp>
#include <linkwork/actuation/spring.hpp>

namespace linkwork::detail {

struct Minimum {
  double at = 0;
  double value = 0;
};

/// The minimum of a convex function on [low, high], to `tolerance` times its distance from `low`,
/// or else as far as `steps` go. A tie goes to the lower argument.
inline Minimum golden_section(double low, double high, double tolerance, int steps,
                              const std::function<double(double)>& f) {
  constexpr double shrink = std::numbers::phi - 1;
  const auto probe = [&](double x) { return Minimum{x, f(x)}; };
  double a = low, b = high;
  Minimum left = probe(b - shrink * (b - a)), right = probe(a + shrink * (b - a));
  for (int step = 0; step < steps && b - a > tolerance * (b - low); ++step) {
    if (left.value <= right.value) {
      b = right.at;
      right = left;
      left = probe(b - shrink * (b - a));
    } else {
      a = left.at;
      left = right;
      right = probe(a + shrink * (b - a));
    }
  }
  Minimum best = probe(low);
  for (const Minimum& other : {left, right, probe(high)}) {
    if (other.value < best.value) best = other;
  }
  return best;
}

class SpringSearch {
 public:
  /// `travel_at` gives the travel for a rate. It must not rise with the rate.
  SpringSearch(const AxisDuty& axis, SpringPush push, bool peak, double max_rate,
               std::function<double(double)> travel_at)
      : demands_(axis.demands),
        efficiency_(axis.drive.efficiency),
        push_(push),
        peak_(peak),
        max_rate_(max_rate),
        travel_at_(std::move(travel_at)) {
    for (const Demand& demand : demands_) edges_.push_back(demand.position);
    std::sort(edges_.begin(), edges_.end());
    edges_.erase(std::unique(edges_.begin(), edges_.end()), edges_.end());
    lowest_ = edges_.front();
    highest_ = edges_.back();
    if (push == SpringPush::both && highest_ - lowest_ > 2 * travel_at_(0)) {
      fail("spring on '", axis.name, "': a travel of ", travel_at_(0),
           " each way cannot cover the duty, from ", lowest_, " to ", highest_);
    }
  }

  /// The best rate and free position. The rate is zero if no spring helps.
  Spring run() {
    const double travel = travel_at_(0);
    best_.free_position = push_ == SpringPush::positive   ? lowest_
                          : push_ == SpringPush::negative ? highest_
                                                          : (lowest_ + highest_) / 2;
    least_ = cost(0, lowest_, lowest_);

    const double first = push_ == SpringPush::positive ? lowest_ : highest_ - travel;
    const double last = push_ == SpringPush::negative ? highest_ : lowest_ + travel;
    std::erase_if(edges_,
                  [&](double u) { return push_ == SpringPush::both || u <= first || u >= last; });
    edges_.insert(edges_.begin(), first);
    edges_.push_back(last);
    branch(0, edges_.size() - 1);
    return best_;
  }

 private:
  /// The peak, or the integral of the square, if each sample could choose its own free position in
  /// [low, high]. That is the true cost for low = high, and otherwise a lower bound.
  double cost(double rate, double low, double high) const {
    double total = 0;
    for (const Demand& demand : demands_) {
      const auto torque = [&](double free_position) {
        const double offset = free_position - demand.position;
        return motor_torque(demand, efficiency_, is_slack(push_, offset) ? 0 : rate * offset);
      };
      const double tau =
          low == high ? std::abs(torque(low)) : std::max({0.0, torque(high), -torque(low)});
      total = peak_ ? std::max(total, tau) : total + tau * tau * demand.time;
    }
    return total;
  }

  /// The free positions in [low, high] that keep a spring of this rate within its travel.
  std::pair<double, double> allowed(double rate, double low, double high) const {
    const double travel = travel_at_(rate);
    return {push_ == SpringPush::positive ? low : std::max(low, highest_ - travel),
            push_ == SpringPush::negative ? high : std::min(high, lowest_ + travel)};
  }

  /// The largest rate that leaves some free position in [low, high].
  double stiffest(double low, double high) const {
    const auto fits = [&](double rate) {
      const auto [from, to] = allowed(rate, low, high);
      return from <= to;
    };
    if (fits(max_rate_)) return max_rate_;
    double good = 0, bad = max_rate_;
    for (int step = 0; step < 100; ++step) {
      const double middle = (good + bad) / 2;
      (fits(middle) ? good : bad) = middle;
    }
    return good;
  }

  double bound(std::size_t first, std::size_t last) const {
    const double low = edges_[first], high = edges_[last];
    return golden_section(0, stiffest(low, high), 1e-10, 100,
                          [&](double rate) { return cost(rate, low, high); })
        .value;
  }

  bool improves(double value) const { return value < least_ * (1 - 1e-10); }

  void solve_piece(double low, double high) {
    const auto best_position = [&](double rate) {
      const auto [from, to] = allowed(rate, low, high);
      return golden_section(from, to, 1e-10, 50, [&](double x) { return cost(rate, x, x); });
    };
    const Minimum rate = golden_section(0, stiffest(low, high), 1e-10, 100,
                                        [&](double k) { return best_position(k).value; });
    if (!improves(rate.value)) return;
    least_ = rate.value;
    best_ = {.rate = rate.at, .free_position = best_position(rate.at).at};
  }

  /// Searches the pieces between two edges, the more promising half first.
  void branch(std::size_t first, std::size_t last) {
    if (last == first + 1) return solve_piece(edges_[first], edges_[last]);
    const std::size_t middle = (first + last) / 2;
    const double below = bound(first, middle), above = bound(middle, last);
    if (below <= above && improves(below)) branch(first, middle);
    if (improves(above)) branch(middle, last);
    if (below > above && improves(below)) branch(first, middle);
  }

  const std::vector<Demand>& demands_;
  double efficiency_;
  SpringPush push_;
  bool peak_;
  double max_rate_;
  std::function<double(double)> travel_at_;
  std::vector<double> edges_;  ///< Of the pieces, as free positions.
  double lowest_ = 0, highest_ = 0;
  Spring best_;
  double least_ = 0;
};

}  // namespace linkwork::detail
