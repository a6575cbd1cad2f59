// All pairs within a range, the nearest first.
#pragma once

#include <linkwork/collision/detail/broad_phase.hpp>
#include <linkwork/collision/detail/gradient.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// Returns the number of pairs, or -1 for invalid input.
template <int MaxJoints>
int near_pairs_kernel(const Watch<MaxJoints>& watch, const double* q, double range,
                      std::span<NearPair<MaxJoints>> pairs) {
  const WatchList& list = watch.list;
  const std::optional<Allowance> allowance = allowance_at(watch, q, watch.model_epsilon);
  if (!allowance || is_nan(range) || range < 0) {
    std::ranges::fill(pairs, NearPair<MaxJoints>{});
    return -1;
  }

  // Those found so far are a heap with the furthest on top. They get their gradients at the end.
  const auto is_nearer = [](const NearPair<MaxJoints>& a, const NearPair<MaxJoints>& b) {
    return a.distance != b.distance ? a.distance < b.distance : a.pair < b.pair;
  };
  std::size_t count = 0;
  const auto kept = [&] { return pairs.first(std::min(count, pairs.size())); };
  const Snapshot snapshot(watch, q);
  const auto measure = [&](WatchedPair pair, double /*bound*/) {
    const double rounding = allowance->of(list, pair);
    const Contact cores = snapshot.contact_of(pair, rounding, range + 2 * rounding);
    const Separation<> gap = snapshot.separation(pair, cores);
    if (!(gap.distance <= range)) return;
    const NearPair<MaxJoints> found{
        pair, gap.distance, gap.on_first, gap.on_second,
        to_eigen<double>(snapshot.is_apart(pair, cores, rounding) ? cores.normal
                                                                  : Vec3<double>(zero3))};
    if (++count > pairs.size()) {
      if (pairs.empty() || !is_nearer(found, pairs.front())) return;
      std::ranges::pop_heap(pairs, is_nearer);
    }
    kept().back() = found;
    std::ranges::push_heap(kept(), is_nearer);
  };
  for_each_pair_within(
      list, snapshot, [&](int /*group*/) { return range; },
      [&](const WatchedShape& shape) { return allowance->of_moving(shape); },
      [](const Drift&) { return 0.0; }, measure);

  std::ranges::sort_heap(kept(), is_nearer);
  for (NearPair<MaxJoints>& found : kept()) {
    found.gradient.resize(watch.model.dof());
    const Vec3<double> point = to_vec3<double>(found.on_moving);
    gradient_along(watch, snapshot, found.pair, point, point, to_vec3<double>(found.normal),
                   found.gradient.data());
    watch.trim(found.gradient);
  }
  return static_cast<int>(count);
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
