// A robot's springs as they are stored, and the walk over them in a cycle.
#pragma once

#include <linkwork/actuation/detail/owner.hpp>
#include <linkwork/actuation/detail/spring_law.hpp>

namespace linkwork::detail {

struct SpringSet {
  Owner owner;
  std::vector<Spring> list;
};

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
