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

/// Calls `visit(a, b)` for the two pairs that opening one of a and b gives.
LINKWORK_INLINE void open_pair(const Part& a, const Part& b, const auto& visit) {
  const bool first = a.opens_before(b);
  for (int i = 0; i < 2; ++i) visit(first ? a.child(i) : a, first ? b : b.child(i));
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
    const Contact roots = search.measure(a, b, likely_normal(a.core(), b.core()), range);
    if (roots.distance > range && roots.distance < below) return roots;
    search.refine({a, b, roots});
    return search.best_;
  }

 private:
  struct Pair {
    Part a, b;
    Contact contact;
  };

  PieceSearch(double below, double precision)
      : best_{below, zero3, unit_z, infinity}, precision_(precision) {}

  /// A pair that will be opened needs only a rough distance, by which to put it in order.
  Contact measure(const Part& a, const Part& b, const Vec3<double>& n, double range) const {
    const double near = a.is_leaf() && b.is_leaf() ? -infinity : std::min(best_.distance, range);
    return convex_contact(a, b, n, {precision_, best_.distance, near, a.radius() + b.radius()});
  }

  void refine(const Pair& pair) {
    if (!(pair.contact.distance < best_.distance)) return;
    if (pair.a.is_leaf() && pair.b.is_leaf()) {
      best_ = pair.contact;
    } else if (opened_++ >= max_opened_pairs) {
      best_ = pair.contact;
      best_.doubt = infinity;
    } else {
      Array<Pair, 2> halves{pair, pair};
      Pair* next = halves.data();
      open_pair(pair.a, pair.b, [&](const Part& a, const Part& b) LINKWORK_LAMBDA {
        *next++ = {a, b, measure(a, b, pair.contact.normal, infinity)};
      });
      const int first = halves[0].contact.distance <= halves[1].contact.distance ? 0 : 1;
      refine(halves[first]);
      refine(halves[1 - first]);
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
