// A linear spring on one coordinate. For a prismatic coordinate, read m for rad and N for N m.
#pragma once

#include <limits>
#include <linkwork/actuation/checks.hpp>

namespace linkwork {

/// The sign of the torque that a spring can give. A one-way spring is slack on the other side.
enum class SpringPush {
  both,
  positive,  ///< Engaged below its free position.
  negative   ///< Engaged above its free position.
};

/// While engaged, it applies rate * (free_position - q) to its coordinate.
struct Spring {
  int coordinate = 0;        ///< The index in q.
  double rate = 0;           ///< [N m/rad]
  double free_position = 0;  ///< Where it gives no torque [rad]. This sets the preload.
  SpringPush push = SpringPush::both;
  double travel = std::numeric_limits<double>::infinity();  ///< The largest deflection [rad].
};

namespace detail {

constexpr void check_spring(std::string_view coordinate, const Spring& spring) {
  const Check check{"spring on", coordinate};
  check.not_negative("rate", spring.rate);
  check.finite("free position", spring.free_position);
  check_positive(check, "travel", spring.travel);
}

/// Whether the spring is loose at `offset` = free_position - q. False for NaN.
template <class S>
constexpr bool is_slack(SpringPush push, const S& offset) {
  return (push == SpringPush::positive && offset < 0) ||
         (push == SpringPush::negative && offset > 0);
}

/// The deflection, with the sign of the torque. NaN unless q is finite.
template <class S>
LINKWORK_INLINE S deflection(const Spring& spring, const S& q) {
  const S offset = as<Parameter<S>>(spring.free_position) - finite_or_nan(q);
  return is_slack(spring.push, offset) ? as<S>(0.0) : offset;
}

/// How far the deflection exceeds the travel, or zero.
template <class S>
LINKWORK_INLINE S overtravel(const Spring& spring, const S& q) {
  using std::abs;
  const S excess = abs(deflection(spring, q)) - as<Parameter<S>>(spring.travel);
  return excess < 0 ? as<S>(0.0) : excess;
}

}  // namespace detail

/// The torque that one spring applies with its coordinate at `position` [N m]. NaN unless the
/// position is finite. Beyond the travel the same law goes on. O(1).
[[nodiscard]] inline double spring_torque(const Spring& spring, double position) noexcept {
  return spring.rate * detail::deflection(spring, position);
}

/// The spring with its free position moved so that it applies `torque` [N m] at `position` [rad].
/// Throws Error if it has no rate, pushes the other way, or would pass its travel.
[[nodiscard]] inline Spring with_preload(Spring spring, double torque, double position) {
  const std::string name = detail::text(spring.coordinate);
  const detail::Check check{"spring on coordinate", name};
  detail::check_positive_finite(check, "rate", spring.rate);
  check.finite("preload", torque);
  check.finite("position", position);
  if (detail::is_slack(spring.push, torque)) {
    check.refuse("a preload of ", torque, " is against the way it pushes");
  }
  const double deflection = torque / spring.rate;
  if (!(std::abs(deflection) <= spring.travel)) {
    check.refuse("a preload of ", torque, " takes a deflection of ", std::abs(deflection),
                 ", but the travel is ", spring.travel);
  }
  spring.free_position = position + deflection;
  return spring;
}

}  // namespace linkwork
