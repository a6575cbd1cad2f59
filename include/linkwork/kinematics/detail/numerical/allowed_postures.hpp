// The postures within a model's limits, as a search for one frame's pose sees them.
//
// They form a polytope: a range for each coordinate, cut by a slab for each limited joint that
// follows several coordinates. A joint that follows only one narrows that coordinate's range.
// A coordinate that does not move the frame has its start as its whole range.
#pragma once

#include <algorithm>
#include <cmath>
#include <linkwork/model/detail/tables.hpp>
#include <numbers>
#include <span>
#include <tuple>
#include <utility>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class T, int MaxDof, int MaxJoints>
class AllowedPostures {
 public:
  static constexpr int max_dof = MaxDof;
  static constexpr int max_slabs = MaxJoints;
  static constexpr T pi = std::numbers::pi_v<T>;
  static constexpr T turn = 2 * pi;

  struct Range {
    T lower, upper;
    T unit;         // what counts as much as a radian
    bool moves;     // it moves the frame
    bool periodic;  // a whole turn of it leaves every link where it was

    T clamp(T u) const { return std::max(lower, std::min(u, upper)); }
  };

  struct Slab {
    const Term<Parameter<T>>*first, *last;
    T offset, lower, upper;

    auto terms() const { return std::span(first, last); }

    T rate(const T* du) const {
      T sum = 0;
      for (const auto& term : terms()) sum += T(term.ratio) * du[term.coordinate];
      return sum;
    }
    T position(const T* u) const { return offset + rate(u); }

    /// A bound on the rounding of position(u), in whatever order it is summed.
    T rounding(const T* u) const {
      T size = std::abs(offset);
      for (const auto& term : terms()) size += std::abs(T(term.ratio) * u[term.coordinate]);
      return T(last - first + 2) * std::numeric_limits<T>::epsilon() * size;
    }

    /// The distance to the upper or the lower limit, or zero where rounding hides it.
    T room(const T* u, bool upwards) const {
      const T gap = upwards ? upper - position(u) : position(u) - lower;
      return gap > 8 * rounding(u) ? gap : 0;
    }
  };

  AllowedPostures(const auto& tables, const auto& frame, const T* start) : dof_(tables.dof) {
    for (int k = 0; k < dof_; ++k) ranges_[k] = {start[k], start[k], 1, false, true};
    auto joint = [&](int i) {
      const auto& row = tables.links[i];
      const auto [lower, upper] = rounded_inwards(tables.joint_rows[i].limits);
      return Slab{tables.terms.data() + row.first_term, tables.terms.data() + row.end_term,
                  T(row.offset), lower, upper};
    };
    const auto length = [](const Vec3<T>& p) { return std::sqrt(dot(p, p)); };
    T size = frame.link == ground ? 0 : length(frame.X_LF.p), travel = 0;
    for (int i = frame.link; i != ground; i = tables.links[i].parent) {
      const auto& link = tables.links[i];
      if (link.parent != ground) size += length(link.rest.p);
      for (const auto& term : joint(i).terms()) {
        if (term.ratio == 0) continue;
        Range& r = ranges_[term.coordinate];
        std::tie(r.lower, r.upper) =
            rounded_inwards(tables.coordinate_rows[term.coordinate].limits);
        r.moves = true;
        if (!link.slides) continue;
        r.unit = 0;  // to be set below
        if (is_finite(r.upper - r.lower)) travel += std::abs(T(term.ratio)) * (r.upper - r.lower);
      }
    }
    length_unit_ = unit_for(20 * size > travel ? size : travel);
    for (int k = 0; k < dof_; ++k) {
      if (ranges_[k].unit == 0) ranges_[k].unit = length_unit_;
    }
    for (int i = 0; i < tables.joints; ++i) add_joint(joint(i), tables.links[i].slides);
  }

  /// The length that counts as much as a radian [m].
  T length_unit() const { return length_unit_; }
  int dof() const { return dof_; }
  int slab_count() const { return slab_count_; }
  const Range& range(int k) const { return ranges_[k]; }
  const Slab& slab(int s) const { return slabs_[s]; }

  /// Brings each coordinate into its range by whole turns, where that is possible.
  void unwind(T* u) const {
    for (int k = 0; k < dof_; ++k) {
      const Range& r = ranges_[k];
      const T gap = r.clamp(u[k]) - u[k];
      if (gap == 0 || !r.periodic) continue;
      const T shifted = u[k] + std::copysign(std::ceil(std::abs(gap) / turn), gap) * turn;
      if (r.clamp(shifted) == shifted) u[k] = shifted;
    }
  }

  /// Moves u to an allowed posture nearby, or returns false.
  ///
  /// This is the relaxation method for linear inequalities. The first pass projects onto each
  /// broken limit; later ones reflect in it, which gets out of a narrow corner far sooner.
  bool confine(T* u) const {
    constexpr int max_passes = 1000;
    if (contradictory_) return false;
    for (int pass = 0; pass < max_passes; ++pass) {
      const T overshoot = pass < 2 ? 0 : 1;
      for (int k = 0; k < dof_; ++k) u[k] = ranges_[k].clamp(u[k]);
      bool inside = true;
      for (int s = 0; s < slab_count_; ++s) {
        inside = meet(slabs_[s], overshoot, u) && inside;
      }
      if (inside) return true;
    }
    return false;
  }

 private:
  /// The power of ten in which a size is from 0.5 to 5, so that it is the metre for most arms.
  /// A size that is only rounding, as in a bare wrist, gives no unit to go by.
  static T unit_for(T size) {
    if (!(size > T(1e-12)) || (size >= T(0.5) && size < 5)) return 1;
    return std::pow(T(10), std::floor(std::log10(2 * size)));
  }

  /// The widest range of T within the limits, or if none fits, the T nearest them.
  static std::pair<T, T> rounded_inwards(const Limits& limits) {
    constexpr T infinity = std::numeric_limits<T>::infinity();
    T lower = T(limits.lower), upper = T(limits.upper);
    if (lower < limits.lower) lower = std::nextafter(lower, infinity);
    if (upper > limits.upper) upper = std::nextafter(upper, -infinity);
    if (lower > upper) lower = upper = T(limits.lower);
    return {lower, upper};
  }

  void add_joint(const Slab& joint, bool slides) {
    for (const auto& term : joint.terms()) {
      if (slides || (term.ratio != 1 && term.ratio != std::trunc(term.ratio))) {
        ranges_[term.coordinate].periodic = false;
      }
    }
    if (!is_finite(joint.lower) && !is_finite(joint.upper)) return;
    const auto moves = [&](const auto& term) {
      return term.ratio != 0 && ranges_[term.coordinate].moves;
    };
    if (joint.terms().empty()) {
      contradictory_ = contradictory_ || joint.offset < joint.lower || joint.offset > joint.upper;
    } else if (std::ranges::none_of(joint.terms(), moves)) {
      return;
    } else if (joint.terms().size() == 1) {
      narrow(ranges_[joint.first->coordinate], joint);
    } else {
      slabs_[slab_count_++] = joint;
    }
  }

  void narrow(Range& r, const Slab& joint) {
    const T ratio = T(joint.first->ratio);
    const bool exact = std::abs(ratio) == 1 && joint.offset == 0;
    auto rounding = [&](T limit) -> T {
      if (exact || !is_finite(limit)) return 0;
      return 4 * std::numeric_limits<T>::epsilon() * (std::abs(limit) + std::abs(joint.offset));
    };
    T lower = (joint.lower + rounding(joint.lower) - joint.offset) / ratio;
    T upper = (joint.upper - rounding(joint.upper) - joint.offset) / ratio;
    if (ratio < 0) std::swap(lower, upper);
    lower = std::max(lower, r.lower);
    upper = std::min(upper, r.upper);
    if (lower > upper) {  // A locked joint, if only rounding crossed them.
      const T allowance = 2 * (rounding(joint.lower) + rounding(joint.upper)) / std::abs(ratio) +
                          std::numeric_limits<T>::epsilon() * std::abs(upper);
      contradictory_ = contradictory_ || lower - upper > allowance;
      lower = upper = r.clamp((lower + upper) / 2);
    }
    r.lower = lower;
    r.upper = upper;
  }

  /// Returns true if u is in the slab, and otherwise moves it there.
  bool meet(const Slab& slab, T overshoot, T* u) const {
    const T position = slab.position(u), rounding = slab.rounding(u);
    const T half_width = (slab.upper - slab.lower) / 2;
    const T margin = half_width > 4 * rounding ? rounding : -rounding;  // A locked joint has none.
    const T below = slab.lower - position, above = position - slab.upper;
    const T excess = std::max(below, above);
    if (excess <= -margin) return true;

    const T depth = std::min(3 * rounding + overshoot * std::max(excess, T(0)), half_width);
    const T shift = below > above ? excess + depth : -(excess + depth);
    auto share = [&](const auto& term) -> T {
      const Range& r = ranges_[term.coordinate];
      const T ratio = T(term.ratio), u_k = u[term.coordinate];
      const bool has_room = (shift > 0) == (ratio > 0) ? u_k < r.upper : u_k > r.lower;
      return has_room ? ratio : 0;
    };
    T square = 0;
    for (const auto& term : slab.terms()) square += share(term) * share(term);
    if (square == 0) return false;
    for (const auto& term : slab.terms()) u[term.coordinate] += shift * share(term) / square;
    return false;
  }

  int dof_;
  T length_unit_;
  int slab_count_ = 0;
  bool contradictory_ = false;
  Array<Range, MaxDof> ranges_;
  Array<Slab, MaxJoints> slabs_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
