// Between two cores of which at least one is iterated, by branch and bound over their pieces.
#pragma once

#include <linkwork/geometry/detail/convex_distance.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

/// The most pairs of parts that one search opens. Those that are left then stand for their pieces.
inline constexpr int max_opened_pairs = 1 << 15;

/// What a caller needs to know of a distance, radii included.
struct Interest {
  double below = infinity;  // Of a greater one, only that it is at least this.
  double range = 0;         // A mesh is more than its hull up to here, or up to its own range.
};

/// Calls `visit(a, b, probe)` for the two pairs that opening one of a and b gives, each probed
/// along n. The one that seems nearer goes first.
LINKWORK_INLINE void open_pair(const Part& a, const Part& b, const Vec3<double>& n,
                               const auto& visit) {
  const bool opens_a = a.opens_before(b);
  const Vec3<double> kept = opens_a ? b.support(-n) : a.support(n);
  const auto half = [&](int i) LINKWORK_LAMBDA { return opens_a ? a.child(i) : b.child(i); };
  const auto probe = [&](int i) LINKWORK_LAMBDA {
    return opens_a ? Probe{n, half(i).support(n), kept} : Probe{n, kept, half(i).support(-n)};
  };
  const Array<Probe, 2> probes{probe(0), probe(1)};
  const int first =
      probes[0].gap() - half(0).radius() <= probes[1].gap() - half(1).radius() ? 0 : 1;
  for (const int i : {first, 1 - first})
    visit(opens_a ? half(i) : a, opens_a ? b : half(i), probes[i]);
}

/// A guess at the normal between two cores.
inline Vec3<double> likely_normal(const AnyCore& a, const AnyCore& b) {
  const auto* box = std::get_if<BoxCore>(&b);
  const SegmentCore spine = spine_of(a);
  return unit_or(box != nullptr ? nearest(spine, *box).gap : nearest(spine, spine_of(b)).gap,
                 unit_z);
}

class PieceSearch {
 public:
  /// Finds the nearest leaves if they are nearer than `below`, and otherwise gives that distance.
  /// Roots that are further apart than `range` stand for their leaves.
  static Contact run(const Part& a, const Part& b, double below, double range, double precision) {
    PieceSearch search(below, precision);
    search.refine(a, b, Probe::along(likely_normal(a.core(), b.core()), a, b), range);
    return search.best_;
  }

 private:
  static constexpr double rough_share = 0.3;

  PieceSearch(double below, double precision)
      : best_{below, zero3, unit_z, infinity}, precision_(precision) {}

  /// A pair that will be opened needs only a rough normal, by which to put its halves in order.
  void refine(const Part& a, const Part& b, const Probe& probe, double range) {
    const bool are_leaves = a.is_leaf() && b.is_leaf();
    const double too_near = are_leaves ? -infinity : std::min(best_.distance, range);
    const Contact found =
        convex_contact(a, b, probe, {precision_, best_.distance, too_near, rough_share});
    if (!(found.distance < best_.distance)) return;
    if (are_leaves || found.distance > range) {
      best_ = found;
    } else if (opened_++ >= max_opened_pairs) {
      best_ = found;
      best_.doubt = infinity;
    } else {
      open_pair(a, b, found.normal,
                [&](const Part& x, const Part& y, const Probe& next)
                    LINKWORK_LAMBDA { refine(x, y, next, infinity); });
    }
  }

  Contact best_;
  double precision_;
  int opened_ = 0;
};

inline double range_of(const AnyCore& core) {
  const auto* placed = std::get_if<TreeCore>(&core);
  return placed != nullptr ? placed->tree->range : 0;
}

/// The most that rounding adds to a bound on the distance of two solids.
inline double iteration_rounding(const Solid<AnyCore>& a, const Solid<AnyCore>& b) {
  return 4 * double_epsilon * (a.size + b.size);
}

/// Between the cores of two valid solids. The distance is never more than the true one.
inline Contact iterated_contact(const Solid<AnyCore>& a, const Solid<AnyCore>& b,
                                const Interest& interest) {
  const double radii = a.radius + b.radius, rounding = iteration_rounding(a, b);
  const double range = std::max({interest.range, range_of(a.core), range_of(b.core)});
  const bool swap = is_half_space(a.core);
  Contact result = PieceSearch::run(Part(swap ? b.core : a.core), Part(swap ? a.core : b.core),
                                    interest.below + radii + rounding, range + radii, rounding);
  if (swap) result = result.reversed();
  result.distance -= rounding;
  if (!swap && !is_half_space(b.core)) result.distance = std::max(result.distance, 0.0);
  return result;
}

}  // namespace linkwork::detail::inline LINKWORK_ISA
