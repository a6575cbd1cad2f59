// A robot's springs as they are stored, their checks and law, and the walk over them in a cycle.
#pragma once

#include <linkwork/actuation/detail/owner.hpp>
#include <linkwork/actuation/spring.hpp>
#include <linkwork/model/detail/validation.hpp>

namespace linkwork::detail {

struct SpringSet {
  Owner owner;
  std::vector<Spring> list;
};

constexpr void check_spring(std::string_view coordinate, const Spring& spring) {
  const Check check{"spring on", coordinate};
  check.not_negative("rate", spring.rate);
  check.finite("free position", spring.free_position);
  check.positive("travel", spring.travel);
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

/// The deflection at which the spring gives `torque`. Refuses a preload that it cannot take.
inline double checked_preload(const Spring& spring, double torque, double position) {
  const std::string name = text(spring.coordinate);
  const Check check{"spring on coordinate", name};
  check.positive_finite("rate", spring.rate);
  check.finite("preload", torque);
  check.finite("position", position);
  if (is_slack(spring.push, torque)) {
    check.refuse("a preload of ", torque, " is against the way it pushes");
  }
  const double deflection = torque / spring.rate;
  if (!(std::abs(deflection) <= spring.travel)) {
    check.refuse("a preload of ", torque, " takes a deflection of ", std::abs(deflection),
                 ", but the travel is ", spring.travel);
  }
  return deflection;
}

/// Starts from zeros, and calls `add(entry, spring, position)` for each spring's coordinate.
template <class M, class Q>
LINKWORK_INLINE JointVector<M, Q> over_springs(const M& model, const Q& q, const auto& springs,
                                               auto add) {
  const SpringSet& set = Access::tables(springs);
  auto result = sized<JointVector<M, Q>>(model.dof());
  if (accepts(model, q) && (set.owner.is(model) || set.list.empty())) {
    result.setZero();
    const auto positions = in(model, q);
    for (const Spring& spring : set.list) {
      add(result[spring.coordinate], spring, positions.data()[spring.coordinate]);
    }
  } else {
    fill_with_nan(result);
  }
  return result;
}

}  // namespace linkwork::detail
