// One damped least-squares step that keeps within the limits. It goes as far as the first limit in
// its way, holds that limit, and spends the freedom that is left on the error that is left. The
// damping acts on each coordinate in its own unit.
#pragma once

#include <linkwork/kinematics/detail/numerical/allowed_postures.hpp>
#include <linkwork/kinematics/detail/numerical/damped_least_squares.hpp>

namespace linkwork::detail::inline LINKWORK_ISA {

template <class T, int MaxDof, int MaxJoints>
class LimitedStep {
 public:
  explicit LimitedStep(const AllowedPostures<T, MaxDof, MaxJoints>& allowed) : allowed_(allowed) {}

  /// Moves u so as to reduce |J du - e|. Returns whether it met a limit.
  bool take(const T* J, Array<T, 6> e, T lambda, T* u) {
    const int n = allowed_.dof();
    for (int k = 0; k < n; ++k) free_[k] = allowed_.range(k).moves;
    held_count_ = 0;

    Array<T, 6 * MaxDof> J_free;
    Array<T, MaxDof> du;
    for (int pass = 0; pass < n; ++pass) {
      for (int k = 0; k < n; ++k) {
        const T scale = free_[k] ? allowed_.range(k).unit : 0;
        for (int i = 0; i < 6; ++i) J_free[6 * k + i] = scale * J[6 * k + i];
      }
      find_normals();
      for (int i = 0; i < 6; ++i) project(&J_free[i], 6);
      damped_least_squares(J_free.data(), n, e.data(), lambda, du.data());
      project(du.data(), 1);  // again, since a nearly singular solve magnifies rounding
      for (int k = 0; k < n; ++k) du[k] *= allowed_.range(k).unit;

      const Stop stop = first_stop(u, du.data());
      for (int k = 0; k < n; ++k) {
        u[k] += stop.fraction * du[k];
        for (int i = 0; i < 6; ++i) e[i] -= J[6 * k + i] * (stop.fraction * du[k]);
      }
      if (stop.index < 0) return pass > 0;
      if (stop.index < n) {
        const auto& range = allowed_.range(stop.index);
        u[stop.index] = du[stop.index] > 0 ? range.upper : range.lower;
        free_[stop.index] = false;
      } else {
        if (held_count_ == max_held) break;
        held_[held_count_++] = stop.index - n;
      }
    }
    return n > 0;
  }

 private:
  /// A step ends early when it meets more slabs than this, which keeps the stack linear in n.
  static constexpr int max_held = std::min(MaxDof, 16);

  struct Stop {
    T fraction = 1;  // of the step
    T speed = 0;     // towards the limit, which decides between those already reached
    int index = -1;  // a coordinate, or the number of coordinates plus a slab
  };

  Stop first_stop(const T* u, const T* du) const {
    Stop stop;
    auto consider = [&](int index, T room, T speed, T unit) {
      if (!(speed > room) || speed == 0) return;
      const T fraction = std::max(room, T(0)) / speed;
      speed /= unit;
      if (fraction < stop.fraction || (fraction == stop.fraction && speed > stop.speed)) {
        stop = {fraction, speed, index};
      }
    };
    const int n = allowed_.dof();
    for (int k = 0; k < n; ++k) {
      const auto& range = allowed_.range(k);
      const T room = du[k] > 0 ? range.upper - u[k] : u[k] - range.lower;
      consider(k, room, std::abs(du[k]), range.unit);
    }
    for (int s = 0; s < allowed_.slab_count(); ++s) {
      if (std::count(held_.data(), held_.data() + held_count_, s) > 0) continue;
      const auto& slab = allowed_.slab(s);
      T square = 0;
      for (const auto& term : slab.terms()) {
        const T normal = T(term.ratio) * allowed_.range(term.coordinate).unit;
        square += normal * normal;
      }
      const T rate = slab.rate(du);
      if (std::abs(rate) <= slab.rounding(du)) continue;
      consider(n + s, slab.room(u, rate > 0), std::abs(rate), std::sqrt(square));
    }
    return stop;
  }

  /// An orthonormal basis of the held slabs' normals, among the free coordinates.
  void find_normals() {
    const int n = allowed_.dof();
    normal_count_ = 0;
    for (int h = 0; h < held_count_; ++h) {
      T* const normal = normals_[normal_count_].data();
      auto square = [&] {
        T sum = 0;
        for (int k = 0; k < n; ++k) sum += normal[k] * normal[k];
        return sum;
      };
      std::fill_n(normal, n, T(0));
      for (const auto& term : allowed_.slab(held_[h]).terms()) {
        if (free_[term.coordinate])
          normal[term.coordinate] = T(term.ratio) * allowed_.range(term.coordinate).unit;
      }
      const T before = square();
      project(normal, 1);
      const T after = square();
      if (after <= std::numeric_limits<T>::epsilon() * before) continue;
      for (int k = 0; k < n; ++k) normal[k] /= std::sqrt(after);
      ++normal_count_;
    }
  }

  /// Removes from x its parts along those normals.
  void project(T* x, int stride) const {
    for (int h = 0; h < normal_count_; ++h) {
      T along = 0;
      for (int k = 0; k < allowed_.dof(); ++k) along += normals_[h][k] * x[k * stride];
      for (int k = 0; k < allowed_.dof(); ++k) x[k * stride] -= along * normals_[h][k];
    }
  }

  const AllowedPostures<T, MaxDof, MaxJoints>& allowed_;
  int held_count_ = 0;
  int normal_count_ = 0;
  Array<bool, MaxDof> free_;
  Array<int, max_held> held_;
  Array<Array<T, MaxDof>, max_held> normals_;
};

}  // namespace linkwork::detail::inline LINKWORK_ISA
