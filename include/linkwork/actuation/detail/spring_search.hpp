// The search behind design_spring, in the terms of spring_cost.hpp.
//
// While the same samples engage the spring, its torques are linear in (k, c), so their cost has one
// minimum there. The travel limit is convex, also where it shrinks with the wire. Two nested golden
// sections solve such a piece. A two-way spring is one piece. A one-way spring has one between each
// two sampled positions, and branch and bound discards most of them unsolved.
//
// Gear losses with an accelerating rotor can give the RMS torque several minima in one piece. A
// second branch and bound, over boxes of (k, c), then looks for a better one.
#pragma once

#include <linkwork/actuation/compensator.hpp>
#include <linkwork/actuation/detail/golden_section.hpp>
#include <linkwork/actuation/detail/spring_cost.hpp>
#include <queue>

namespace linkwork::detail {

class SpringSearch {
 public:
  /// `travel_at` gives the travel for a rate. It must not rise with the rate.
  SpringSearch(const AxisDuty& axis, SpringPush push, SpringObjective objective, double max_rate,
               std::function<double(double)> travel_at)
      : cost_{axis, push, objective, std::move(travel_at)}, max_rate_(max_rate) {
    const std::vector<double> positions = axis.positions();
    const Interval range = cost_.positions = {positions.front(), positions.back()};
    cost_.reference = push == SpringPush::positive   ? range.low
                      : push == SpringPush::negative ? range.high
                                                     : range.middle();
    const double travel = cost_.travel(0);
    if (travel == 0 || (push == SpringPush::both && range.width() > 2 * travel)) {
      fail("spring on '", axis.name, "': a travel of ", cost_.travel_at(0),
           " cannot cover the duty, from ", range.low, " to ", range.high);
    }

    // A spring that gives more than one unit of torque at any sample raises the peak.
    const double peak = size_axis(axis, {}).peak_torque;
    axis.for_each_demand([&](const Demand& demand) {
      const double reversed = (peak + std::abs(demand.rotor)) / axis.drive.efficiency;
      raise_to(cost_.unit, std::abs(demand.load) + reversed);
      kinked_ |=
          objective == SpringObjective::rms && axis.drive.efficiency < 1 && demand.rotor != 0;
    });

    // Where samples are dense, several share a piece.
    edges_ = {push == SpringPush::positive ? 0 : -travel};
    const double last = push == SpringPush::negative ? 0 : travel;
    const std::size_t stride = 1 + positions.size() / 1000;
    for (std::size_t i = 0; push != SpringPush::both && i < positions.size(); i += stride) {
      const double edge = positions[i] - cost_.reference;
      if (edges_.back() < edge && edge < last) edges_.push_back(edge);
    }
    edges_.push_back(last);
  }

  /// The best rate and free position. The rate is zero if no spring helps.
  Spring run() {
    const Spring none{.free_position = cost_.reference};
    if (cost_.unit == 0 || !is_finite(cost_.unit)) return none;
    least_ = cost_({}, {});

    // The least RMS torque may take a higher peak, in a short part of the duty.
    for (int round = 0; round < 8; ++round, cost_.strongest *= 16) {
      branch(0, edges_.size() - 1);
      if (kinked_) search_boxes();
      const double strength =
          std::abs(c_) + (cost_.push == SpringPush::both ? k_ * cost_.positions.width() / 2 : 0);
      if (cost_.objective == SpringObjective::peak || strength < 0.99 * cost_.strongest) break;
    }

    const auto [peak, rms] = cost_.torques({k_, k_}, {c_, c_});
    const auto [bare_peak, bare_rms] = cost_.torques({}, {});
    const double left =
        cost_.objective == SpringObjective::peak ? peak / bare_peak : rms / bare_rms;
    if (k_ == 0 || left > 1 - 1e-10) return none;
    return {.rate = std::min(k_ * cost_.unit, max_rate_),
            .free_position = cost_.reference + c_ / k_};
  }

 private:
  static constexpr double tie = 1e-14;  // Costs that differ by less differ by rounding.

  /// The allowed values of c at the rate k whose free position, less u0, is in `free`.
  Interval torques_at(double k, Interval free) const {
    return cost_.allowed({k, k}).within({k * free.low, k * free.high});
  }

  /// The rates that leave some free position in `free`. The duty's own torques bound them, so the
  /// search needs no max_rate.
  Interval rates(Interval free) const {
    const double width = cost_.positions.width(), travel = cost_.travel(0);
    const double length = width > 0 ? std::min(width, travel) : travel;
    const auto fits = [&](double k) { return torques_at(k, free).width() >= 0; };
    Interval limit{0, std::min(max_rate_ / cost_.unit, 1e9 * cost_.strongest / length)};
    if (fits(limit.high)) return limit;
    for (int step = 0; step < 100; ++step) {
      const double middle = limit.middle();
      (fits(middle) ? limit.low : limit.high) = middle;
    }
    return {0, limit.low};
  }

  static Minimum best_rate(Interval k, const std::function<double(double)>& cost) {
    return golden_section(k.low, k.high, 1e-10, 100, tie, cost);
  }

  bool improves(double value) const { return value < least_ - tie; }

  /// Keeps the spring if it is the best so far.
  void offer(double k, double c, double value) {
    if (improves(value)) std::tie(k_, c_, least_) = std::tuple{k, c, value};
  }

  /// Offers the minimum over the rates k and, for each, over the values `c_at(rate)`.
  void descend(Interval k, const std::function<Interval(double)>& c_at) {
    const bool smooth = cost_.objective == SpringObjective::rms && !kinked_;
    const int steps = smooth ? 50 : 75;  // A corner takes more steps to find to rounding.
    const auto best_torque = [&](double rate) {
      const Interval c = c_at(rate);
      return golden_section(c.low, c.high, 0, steps, 0, [&](double x) {
        return cost_({rate, rate}, {x, x});
      });
    };
    const Minimum rate = best_rate(k, [&](double x) { return best_torque(x).value; });
    offer(rate.at, best_torque(rate.at).at, rate.value);
  }

  /// Searches the pieces between two edges, the more promising half first.
  void branch(std::size_t first, std::size_t last) {
    if (last == first + 1) {
      const Interval free{edges_[first], edges_[last]};
      return descend(rates(free), [&](double k) { return torques_at(k, free); });
    }
    const auto bound = [&](Interval free) {
      return best_rate(rates(free),
                       [&](double k) {
                         return cost_({k, k}, torques_at(k, free));
                       })
          .value;
    };
    const std::size_t middle = (first + last) / 2;
    const double below = bound({edges_[first], edges_[middle]});
    const double above = bound({edges_[middle], edges_[last]});
    if (below <= above && improves(below)) branch(first, middle);
    if (improves(above)) branch(middle, last);
    if (below > above && improves(below)) branch(first, middle);
  }

  /// How far from u0 a spring of the rate k can be engaged, which turns a change of k into torque.
  double lever(double k, double c) const {
    const double width = cost_.positions.width();
    return cost_.push == SpringPush::both ? width / 2 : k * width > c ? c / k : width;
  }

  /// Halves boxes of springs, the most promising first, until none can be 1% better than the best.
  void search_boxes() {
    struct Box {
      Interval k, c;
      double bound;
      bool operator<(const Box& other) const { return bound > other.bound; }
    };
    std::priority_queue<Box> boxes;
    const auto add = [&](Interval k, Interval c) {
      c = c.within(cost_.allowed(k));
      if (c.width() >= 0) boxes.push({k, c, cost_(k, c)});
    };
    const Interval all = rates({edges_.front(), edges_.back()});
    add(all, cost_.allowed(all));
    const double start = least_;
    for (int count = 0; count < 20'000 && !boxes.empty() && boxes.top().bound < 0.99 * least_;
         ++count) {
      const auto [k, c, bound] = boxes.top();
      boxes.pop();
      const double rate = k.middle(), torque = allowed_near(rate, {c.middle(), c.middle()}).low;
      offer(rate, torque, cost_({rate, rate}, {torque, torque}));
      if (k.width() * lever(k.low, std::max(-c.low, c.high)) > c.width()) {
        add({k.low, rate}, c);
        add({rate, k.high}, c);
      } else {
        add(k, {c.low, c.middle()});
        add(k, {c.middle(), c.high});
      }
    }

    // A box's centre is only near a minimum. Descend to it, in ever smaller neighbourhoods.
    for (int round = 0; round < 4 && least_ < start; ++round) {
      const double dc = std::ldexp(least_, -2 * round), length = lever(k_, std::abs(c_));
      const Interval k = length > 0 ? all.within({k_ - dc / length, k_ + dc / length}) : all;
      descend(k, [&](double rate) { return allowed_near(rate, {c_ - dc, c_ + dc}); });
    }
  }

  /// The allowed values of c at the rate k that are in `wanted`, or else the nearest one.
  Interval allowed_near(double k, Interval wanted) const {
    const Interval c = cost_.allowed({k, k});
    const auto nearest = [&](double x) { return std::max(c.low, std::min(x, c.high)); };
    return {nearest(wanted.low), nearest(wanted.high)};
  }

  SpringCost cost_;
  double max_rate_;
  bool kinked_ = false;               ///< Whether a piece can have several minima.
  std::vector<double> edges_;         ///< Of the pieces, as free positions less u0.
  double k_ = 0, c_ = 0, least_ = 0;  ///< The best spring so far, and its cost.
};

inline Spring design_spring_kernel(const AxisDuty& axis, const SpringGoal& goal) {
  const Check check{"spring on", axis.name};
  check.positive("max_rate", goal.max_rate);
  check.positive("travel", goal.travel);

  double stiffest = std::numeric_limits<double>::infinity();
  if (goal.compensator) {
    Compensator thickest = *goal.compensator;
    check_groove(thickest);
    Coil& coil = thickest.coil;
    coil.wire_diameter =
        (1 - 1e-9) *
        std::min(coil.mean_diameter, thickest.free_arc * thickest.radius / coil.total_turns);
    stiffest = compensator_rate(thickest);
  } else {
    check.finite("without a compensator, max_rate", goal.max_rate);
    check.finite("without a compensator, travel", goal.travel);
  }
  const auto travel_at = [&](double rate) {
    if (!goal.compensator) return goal.travel;
    const Compensator& c = *goal.compensator;
    return std::min(goal.travel, travel_with(c, wire_for(c, rate)));
  };

  // Trying without max_rate first keeps one that does not bind from having any effect at all.
  const auto search = [&](double max_rate) {
    return SpringSearch(axis, goal.push, goal.objective, max_rate, travel_at).run();
  };
  Spring best = search(stiffest);
  if (best.rate > goal.max_rate) best = search(goal.max_rate);
  return {goal.coordinate, best.rate, best.free_position, goal.push, travel_at(best.rate)};
}

}  // namespace linkwork::detail
