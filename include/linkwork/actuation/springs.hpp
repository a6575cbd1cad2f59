// A robot's springs, and their torque, energy and stiffness in a cycle.
#pragma once

#include <linkwork/actuation/detail/spring_set.hpp>
#include <numeric>
#include <vector>

namespace linkwork {

/// The checked springs of one robot. A coordinate may have any number, and their effects add.
/// They serve every model with the same names and tree of joints, such as a copy, a cast or a
/// Static. With any other, set-up throws Error and a cycle gives NaN.
class Springs {
 public:
  /// No springs, which serves every model.
  Springs() = default;

  /// Takes springs for a model's coordinates. Throws Error for an unknown coordinate, a negative or
  /// non-finite rate, a non-finite free position, or a travel that is not positive.
  template <AnyModel M>
  Springs(const M& model, std::vector<Spring> springs)
      : set_{detail::Owner::of(model), std::move(springs)} {
    for (const Spring& spring : set_.list) {
      detail::check_spring(model.coordinate_name(spring.coordinate), spring);
    }
  }

  /// Copies springs. Moving copies too, so that the source keeps its springs.
  Springs(const Springs&) = default;

  /// Replaces these springs with a copy of others, which are unchanged even if moved from.
  Springs& operator=(const Springs&) = default;

  /// An iterator to the first spring, in the order given.
  [[nodiscard]] std::vector<Spring>::const_iterator begin() const& noexcept {
    return set_.list.begin();
  }

  /// Does not compile, because the iterator would outlive temporary springs.
  void begin() const&& = delete;

  /// An iterator past the last spring.
  [[nodiscard]] std::vector<Spring>::const_iterator end() const& noexcept {
    return set_.list.end();
  }

  /// Does not compile, because the iterator would outlive temporary springs.
  void end() const&& = delete;

 private:
  friend detail::Access;
  const detail::SpringSet& tables() const { return set_; }

  detail::SpringSet set_;
};

/// The torque that one spring applies with its coordinate at `position` [N m]. NaN unless the
/// position is finite. Beyond the travel the same law goes on. O(1).
[[nodiscard]] inline double spring_torque(const Spring& spring, double position) noexcept {
  return spring.rate * detail::deflection(spring, position);
}

/// The spring with its free position moved so that it applies `torque` [N m] at `position` [rad].
/// Throws Error if it has no rate, pushes the other way, or would pass its travel.
[[nodiscard]] inline Spring with_preload(Spring spring, double torque, double position) {
  spring.free_position = position + detail::checked_preload(spring, torque, position);
  return spring;
}

/// What the springs apply to the robot at q [N m]. Subtract it from inverse_dynamics for the
/// motors' share, and add it to the torque given to forward_dynamics. NaN for a wrong size, the
/// springs of another robot, or a position that is not finite where there is a spring.
/// O(n + springs).
template <AnyModel M, VectorFor<M> Q>
[[nodiscard]] LINKWORK_INLINE JointVector<M, Q> spring_torque(const M& model, const Q& q,
                                                              const Springs& springs) noexcept {
  return detail::over_springs(model, q, springs, []<class S>(S& tau, const Spring& s, const S& u) {
    tau += detail::as<detail::Parameter<S>>(s.rate) * detail::deflection(s, u);
  });
}

/// The energy that the springs store at q [J]. Its slope is minus spring_torque. NaN for a wrong
/// size, the springs of another robot, or a position that is not finite where there is a spring.
/// O(n + springs).
template <AnyModel M, VectorFor<M> Q>
[[nodiscard]] LINKWORK_INLINE typename Q::Scalar spring_energy(const M& model, const Q& q,
                                                               const Springs& springs) noexcept {
  const auto add = []<class S>(S& energy, const Spring& s, const S& u) {
    const S delta = detail::deflection(s, u);
    energy += detail::as<detail::Parameter<S>>(s.rate / 2) * delta * delta;
  };
  const auto energies = detail::over_springs(model, q, springs, add);
  return std::accumulate(energies.begin(), energies.end(), typename Q::Scalar(0));
}

/// The springs' stiffness [N m/rad] on each coordinate at q, which is minus the slope of
/// spring_torque. A one-way spring counts as engaged at its free position. NaN for a wrong size,
/// the springs of another robot, or a position that is not finite where there is a spring. O(n +
/// springs).
template <AnyModel M, VectorFor<M> Q>
[[nodiscard]] LINKWORK_INLINE JointVector<M, Q> spring_stiffness(const M& model, const Q& q,
                                                                 const Springs& springs) noexcept {
  return detail::over_springs(model, q, springs, []<class S>(S& k, const Spring& s, const S& u) {
    using P = detail::Parameter<S>;
    const S offset = detail::as<P>(s.free_position) - detail::finite_or_nan(u);
    if (!detail::is_slack(s.push, offset))
      k += detail::as<P>(s.rate) + P{0} * offset;  // Keeps NaN.
  });
}

/// How far each coordinate is past the travel of a spring [rad], or zero. No call enforces the
/// travel. NaN for a wrong size, the springs of another robot, or a position that is not finite
/// where there is a spring. O(n + springs).
template <AnyModel M, VectorFor<M> Q>
[[nodiscard]] LINKWORK_INLINE JointVector<M, Q> spring_overtravel(const M& model, const Q& q,
                                                                  const Springs& springs) noexcept {
  return detail::over_springs(model, q, springs, []<class S>(S& most, const Spring& s, const S& u) {
    const S excess = detail::overtravel(s, u);
    if (!(excess <= most)) most = excess;
  });
}

}  // namespace linkwork
