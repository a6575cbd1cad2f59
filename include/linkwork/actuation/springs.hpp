// A robot's springs, and their torque, energy and stiffness in a cycle.
#pragma once

#include <linkwork/actuation/spring.hpp>
#include <linkwork/model/arguments.hpp>
#include <numeric>
#include <vector>

namespace linkwork {

/// Checked springs. They serve their model, and its Static, casts and payloads. A coordinate may
/// have any number, and their effects add.
class Springs {
 public:
  /// None.
  Springs() = default;

  /// Throws Error for an unknown coordinate, a negative or non-finite rate, a non-finite free
  /// position, or a travel that is not positive.
  template <AnyModel M>
  Springs(const M& model, std::vector<Spring> springs) : springs_(std::move(springs)) {
    for (const Spring& spring : springs_) {
      detail::check_spring(model.coordinate_name(spring.coordinate), spring);
    }
  }

  [[nodiscard]] auto begin() const noexcept { return springs_.begin(); }
  [[nodiscard]] auto end() const noexcept { return springs_.end(); }

 private:
  std::vector<Spring> springs_;
};

namespace detail {

/// Starts from zeros, and calls `add(entry, spring, position)` for each spring's coordinate.
template <class M, class Q>
LINKWORK_INLINE JointVector<M, Q> over_springs(const M& model, const Q& q, const Springs& springs,
                                               auto add) {
  auto result = sized<JointVector<M, Q>>(model.dof());
  bool valid = accepts(model, q);
  if (valid) {
    result.setZero();
    const auto positions = in(model, q);
    for (const Spring& spring : springs) {
      const int i = spring.coordinate;
      valid = valid && i < model.dof();
      if (valid) add(result[i], spring, positions.data()[i]);
    }
  }
  if (!valid) fill_with_nan(result);
  return result;
}

}  // namespace detail
}  // namespace linkwork

// Each call is O(n + springs). A wrong size, or a spring on a coordinate that the model lacks,
// gives NaN. So does a position that is not finite, on a coordinate that has a spring.
namespace linkwork::inline LINKWORK_ISA {

/// What the springs apply to the robot [N m]. Subtract it from inverse_dynamics for the motors'
/// share, and add it to the torque given to forward_dynamics.
template <AnyModel M, VectorFor<M> Q>
[[nodiscard]] JointVector<M, Q> spring_torque(const M& model, const Q& q,
                                              const Springs& springs) noexcept {
  return detail::over_springs(model, q, springs, []<class S>(S& tau, const Spring& s, const S& u) {
    tau += detail::as<detail::Parameter<S>>(s.rate) * detail::deflection(s, u);
  });
}

/// The energy that the springs store [J]. Its slope is minus spring_torque.
template <AnyModel M, VectorFor<M> Q>
[[nodiscard]] typename Q::Scalar spring_energy(const M& model, const Q& q,
                                               const Springs& springs) noexcept {
  const auto add = []<class S>(S& energy, const Spring& s, const S& u) {
    const S delta = detail::deflection(s, u);
    energy += detail::as<detail::Parameter<S>>(s.rate / 2) * delta * delta;
  };
  const auto energies = detail::over_springs(model, q, springs, add);
  return std::accumulate(energies.begin(), energies.end(), typename Q::Scalar(0));
}

/// Minus the slope of spring_torque on each coordinate [N m/rad]. A one-way spring counts as
/// engaged at its free position.
template <AnyModel M, VectorFor<M> Q>
[[nodiscard]] JointVector<M, Q> spring_stiffness(const M& model, const Q& q,
                                                 const Springs& springs) noexcept {
  return detail::over_springs(model, q, springs, []<class S>(S& k, const Spring& s, const S& u) {
    using P = detail::Parameter<S>;
    const S offset = detail::as<P>(s.free_position) - detail::finite_or_nan(u);
    if (!detail::is_slack(s.push, offset))
      k += detail::as<P>(s.rate) + P{0} * offset;  // Keeps NaN.
  });
}

/// How far each coordinate is past the travel of a spring [rad], or zero. Nothing enforces it.
template <AnyModel M, VectorFor<M> Q>
[[nodiscard]] JointVector<M, Q> spring_overtravel(const M& model, const Q& q,
                                                  const Springs& springs) noexcept {
  return detail::over_springs(model, q, springs, []<class S>(S& most, const Spring& s, const S& u) {
    const S excess = detail::overtravel(s, u);
    if (!(excess <= most)) most = excess;
  });
}

}  // namespace linkwork::inline LINKWORK_ISA
