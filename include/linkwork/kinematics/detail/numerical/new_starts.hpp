// Where a search goes on from when it is stuck. Each way changes only coordinates that move the
// frame, and leaves it to the caller to confine the result.
#pragma once

#include <cstdint>
#include <linkwork/kinematics/detail/numerical/allowed_postures.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class T, int MaxDof, int MaxJoints>
class NewStarts {
  using Allowed = AllowedPostures<T, MaxDof, MaxJoints>;

 public:
  NewStarts(const Allowed& allowed, std::uint64_t seed) : allowed_(allowed), state_(seed) {}

  /// Takes whatever rests on a limit round to the far side of its forbidden arc, if that arc is the
  /// shorter part of the circle. Each goes once per attempt. Returns whether any went.
  bool go_round(T* u) {
    bool any = false;
    auto cross_arc = [&](int k, T width, T direction) {
      const auto& range = allowed_.range(k);
      if (!range.moves || !range.periodic || gone_round_[k] || width < Allowed::pi) return false;
      u[k] += direction * std::min(width, Allowed::turn);
      any = gone_round_[k] = true;
      return true;
    };
    for (int s = 0; s < allowed_.slab_count(); ++s) {
      const auto& slab = allowed_.slab(s);
      const bool at_lower = slab.room(u, false) == 0;
      if (!at_lower && slab.room(u, true) > 0) continue;
      const T width = slab.upper - slab.lower;
      for (const auto& term : slab.terms()) {
        const int k = term.coordinate;
        const T direction = (at_lower ? 1 : -1) / T(term.ratio);
        const T beyond = u[k] + direction * std::min(width, Allowed::turn);
        if (allowed_.range(k).clamp(beyond) == beyond && cross_arc(k, width, direction)) break;
      }
    }
    for (int k = 0; k < allowed_.dof(); ++k) {
      const auto& range = allowed_.range(k);
      if (u[k] != range.lower && u[k] != range.upper) continue;
      cross_arc(k, range.upper - range.lower, u[k] == range.lower ? 1 : -1);
    }
    return any;
  }

  /// Steps off a saddle, such as a stretched arm that has to bend, by 0.05 to 0.1 units in each
  /// coordinate. It does so once per attempt, and returns whether it did.
  bool nudge(T* u) {
    if (nudged_) return false;
    for (int k = 0; k < allowed_.dof(); ++k) {
      const auto& range = allowed_.range(k);
      if (!range.moves) continue;
      const T draw = (uniform() - T(0.5)) / 10;
      const T shift = range.unit * (draw + std::copysign(T(0.05), draw));
      u[k] += range.clamp(u[k] + shift) == u[k] ? -shift : shift;
    }
    return nudged_ = true;
  }

  /// Begins a new attempt, uniformly within the ranges. One that is practically unbounded, or that
  /// repeats itself, is cut to a width of 2 pi units around `start`.
  void restart(const T* start, T* u) {
    constexpr T widest = 1000;
    for (int k = 0; k < allowed_.dof(); ++k) {
      const auto& range = allowed_.range(k);
      T lower = range.lower, width = range.upper - range.lower;
      if (width > (range.periodic ? Allowed::turn : widest * range.unit)) {
        width = Allowed::turn * range.unit;
        lower = std::max(lower, std::min(start[k] - width / 2, range.upper - width));
      }
      u[k] = range.moves ? lower + width * uniform() : start[k];
      gone_round_[k] = false;
    }
    nudged_ = false;
  }

 private:
  /// In [0, 1), by SplitMix64, so a seed gives the same numbers everywhere.
  T uniform() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return T((z ^ (z >> 31)) >> 40) / T(1 << 24);
  }

  const Allowed& allowed_;
  std::uint64_t state_;
  bool nudged_ = false;
  Array<bool, MaxDof> gone_round_{};
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
