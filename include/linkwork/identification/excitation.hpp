// Designs a motion that is worth recording for identify. This is set-up.
#pragma once

#include <linkwork/collision/monitor.hpp>
#include <linkwork/identification/detail/excitation.hpp>

namespace linkwork {

/// A smooth periodic motion, from rest to rest, whose log leaves the torque as certain as a seeded
/// search can make it. It keeps the limits of position, speed and acceleration, but knows nothing
/// of collisions or of the drives' torque. Throws Error for a bad option, or a start outside the
/// limits.
template <AnyModel M>
[[nodiscard]] Excitation design_excitation(const M& model, const ExcitationOptions& options = {}) {
  const Model<> robot = Builder(model).build();
  return detail::ExcitationSearch<>(robot, options, {}).run();
}

/// A motion as design_excitation gives it, of which the monitor has certified every step from one
/// sample to the next. It also throws Error if no motion near the start is clear.
template <AnyModel M, int MaxJoints>
[[nodiscard]] Excitation design_excitation(const M& model, const Monitor<MaxJoints>& monitor,
                                           const ExcitationOptions& options = {}) {
  const Model<> robot = Builder(model).build();
  const auto is_clear = [&](const Eigen::VectorXd& from, const Eigen::VectorXd& to) {
    return monitor.certify(from, to, {.duration = options.period}).clear();
  };
  return detail::ExcitationSearch<>(robot, options, is_clear).run();
}

}  // namespace linkwork
