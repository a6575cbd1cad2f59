// The postures within a model's limits, as a search for one frame's pose sees them.
//
// They form a polytope: a range for each coordinate, cut by a slab for each limited joint that
// follows several coordinates. A joint that follows only one narrows that coordinate's range.
#pragma once

#include <algorithm>
#include <cmath>
#include <linkwork/model/tables.hpp>
#include <numbers>
#include <span>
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

  AllowedPostures(const auto& tables, int link) : dof_(tables.dof) {
    for (int k = 0; k < dof_; ++k) {
      const auto [lower, upper] = rounded_inwards(tables.coordinate_rows[k].limits);
      ranges_[k] = {lower, upper, false, true};
    }
    auto joint = [&](int i) {
      const auto& row = tables.links[i];
      const auto [lower, upper] = rounded_inwards(tables.joint_rows[i].limits);
      return Slab{tables.terms.data() + row.first_term, tables.terms.data() + row.end_term,
                  T(row.offset), lower, upper};
    };
    for (int i = 0; i < tables.joints; ++i) add_joint(joint(i), tables.links[i].slides);
    for (int i = link; i != ground; i = tables.links[i].parent) {
      for (const auto& term : joint(i).terms()) ranges_[term.coordinate].moves = true;
    }
  }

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

  /// Moves u to an allowed posture nearby, or returns false. Unless `use_all`, slabs are met with
  /// only the coordinates that move the frame.
  ///
  /// This is the relaxation method for linear inequalities. The first pass projects onto each
  /// broken limit; later ones reflect in it, which gets out of a narrow corner far sooner.
  bool confine(T* u, bool use_all = false) const {
    constexpr int max_passes = 1000;
    if (contradictory_) return false;
    for (int pass = 0; pass < max_passes; ++pass) {
      const T overshoot = pass < 2 ? 0 : 1;
      for (int k = 0; k < dof_; ++k) u[k] = ranges_[k].clamp(u[k]);
      bool inside = true;
      for (int s = 0; s < slab_count_; ++s) {
        inside = meet(slabs_[s], overshoot, use_all, u) && inside;
      }
      if (inside) return true;
    }
    return false;
  }

 private:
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
    if (std::isinf(joint.lower) && std::isinf(joint.upper)) return;
    if (joint.terms().empty()) {
      contradictory_ = contradictory_ || joint.offset < joint.lower || joint.offset > joint.upper;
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
      if (exact || std::isinf(limit)) return 0;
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
  bool meet(const Slab& slab, T overshoot, bool use_all, T* u) const {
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
      return has_room && (r.moves || use_all) ? ratio : 0;
    };
    T square = 0;
    for (const auto& term : slab.terms()) square += share(term) * share(term);
    if (square == 0) return false;
    for (const auto& term : slab.terms()) u[term.coordinate] += shift * share(term) / square;
    return false;
  }

  int dof_;
  int slab_count_ = 0;
  bool contradictory_ = false;
  Array<Range, MaxDof> ranges_;
  Array<Slab, MaxJoints> slabs_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
