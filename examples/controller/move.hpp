// A straight move in the coordinates, whose speed is chosen anew in each cycle.
#pragma once

#include <algorithm>
#include <cmath>

#include "controller/hardware.hpp"

namespace control {

inline constexpr double max_speed = 1;         // [rad/s]
inline constexpr double max_acceleration = 4;  // [rad/s^2]

struct Setpoint {
  Joints q, v, a;
};

/// Lengths and speeds are those of the coordinate that goes furthest.
class Move {
 public:
  Move(const Joints& from, const Joints& to) noexcept
      : goal_(to), direction_(to - from), left_(direction_.cwiseAbs().maxCoeff()) {
    if (left_ > 0) direction_ /= left_;
  }

  Joints position() const noexcept { return goal_ - left_ * direction_; }
  bool arrived() const noexcept { return left_ <= 0 && speed_ == 0; }

  /// The velocity that it would take next if nothing were in the way.
  Joints wanted_velocity() const noexcept { return wanted_speed() * direction_; }

  /// This cycle's setpoint, on the way to `scale` times the wanted velocity.
  Setpoint advance(double scale) noexcept {
    const double next = std::max({scale * wanted_speed(), speed_ - step, 0.0});
    Setpoint now{position(), speed_ * direction_, (next - speed_) / period * direction_};
    left_ -= (speed_ + next) / 2 * period;
    speed_ = next;
    return now;
  }

 private:
  static constexpr double step = max_acceleration * period;

  /// As fast as the limits allow, and slow enough to stop at the goal.
  double wanted_speed() const noexcept {
    const double room = std::max(left_ - speed_ * period, 0.0);
    return std::min({speed_ + step, max_speed, std::sqrt(2 * max_acceleration * room)});
  }

  Joints goal_, direction_;
  double left_;
  double speed_ = 0;
};

}  // namespace control
